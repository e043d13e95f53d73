"""Twin games that differ in who is feared, sealed, spare, wounded or charmed."""

from dataclasses import replace

import pytest

from narrator.game import exile, night
from narrator.game.cues import Answer, Say
from narrator.game.engine import Game, Setup
from narrator.game.night_preview import stand_in
from narrator.game.rules import RULE_SETS
from narrator.roles import REGISTRY
from tests.support.twins import room

SEATS = 12
FEARS = "nightmare werewolf seer witch hunter guard"
SEALS = "eclipse_consort werewolf seer witch guard"
BLOOD_MOON = "blood_moon werewolf seer witch hunter"
THIEF = "thief werewolf werewolf witch"
TREASURE = "treasure_master werewolf hunter"
MASKED = "werewolf witch masked_man village_elder"
PIPER = "werewolf pied_piper seer"

# A game is its seated cards, its spare ones after a slash, and its choices.
TWINS = {
    "the Seer is feared": ((FEARS, {"nightmare.fear": "3"}), (FEARS, {"seer.check": "1"})),
    "the pack is feared": ((FEARS, {"nightmare.fear": "2"}), (FEARS, {})),
    "the dying Hunter is feared": (
        (FEARS, {"nightmare.fear": "5", "wolves.kill": "5"}),
        (FEARS, {"wolves.kill": "5"}),
    ),
    "a check was turned back, and the seal is spent": (
        (SEALS, {"eclipse_consort.seal": "2", "seer.check": "2"}),
        (SEALS, {"seer.check": "2"}),
    ),
    "a poison was turned back": (
        (SEALS, {"eclipse_consort.seal": "2", "witch.poison": "2"}),
        (SEALS, {"wolves.kill": "4"}),
    ),
    "the sealed gods sit elsewhere": (
        (BLOOD_MOON, {"speech": "explode 1"}),
        (
            "blood_moon werewolf villager villager villager seer witch hunter",
            {"speech": "explode 1"},
        ),
    ),
    "the Seer is spare": (
        (f"{THIEF} / seer villager", {}),
        (f"{THIEF} seer / villager villager", {}),
    ),
    "the Thief became a wolf": (
        (f"{THIEF} / seer werewolf", {"thief.take": "werewolf"}),
        (f"{THIEF} / seer werewolf", {"thief.take": "seer"}),
    ),
    "the Prince is spare": (
        (f"{THIEF} / order_prince villager", {"exile.vote": "12"}),
        (f"{THIEF} order_prince / villager villager", {"exile.vote": "12"}),
    ),
    "another god is spare": (
        (f"{TREASURE} seer / werewolf poisoner villager", {"treasure_master.card": "poisoner"}),
        (f"{TREASURE} poisoner / werewolf seer villager", {"treasure_master.card": "seer"}),
    ),
    "the Mechanical Wolf has a gun": (
        ("mechanical_wolf werewolf hunter", {"mechanical_wolf.learn": "3", "exile.vote": "1"}),
        ("mechanical_wolf werewolf hunter", {"exile.vote": "1"}),
    ),
    "the Elder has lost a life": ((MASKED, {"wolves.kill": "4"}), (MASKED, {})),
    "the village has lost its powers": (
        (MASKED, {"exile.vote": "4"}),
        ("werewolf witch masked_man villager village_elder", {"exile.vote": "4"}),
    ),
    "others are charmed": ((PIPER, {"pied_piper.charm": "11 12"}), (PIPER, {})),
    "the Piper is dead": (
        (PIPER, {"wolves.kill": "2"}),
        ("werewolf villager seer pied_piper", {"wolves.kill": "2"}),
    ),
    "somebody danced in a mask": (
        ("werewolf masque dancer", {"2 dancer.dance": "2 5 6", "2 masque.mask": "2"}),
        ("werewolf masque dancer", {}),
    ),
    "the Half-blood follows a wolf": (
        ("werewolf half_blood", {"half_blood.model": "1"}),
        ("werewolf half_blood", {"half_blood.model": "5"}),
    ),
}


def heard(deal, choices, rules):
    """Three rounds. A choice is for the first unless its key starts with 2."""
    seated, _, spare = (part.split() for part in deal.partition("/"))
    roles = (*seated, *["villager"] * (SEATS - len(seated)))

    def player(game):
        ask, number = game.ask, game.state.night
        key = ask.id if number == 1 else f"{number} {ask.id}"
        return Answer.of(choices[key]) if key in choices else stand_in(ask)

    setup = Setup(roles, replace(rules, thief_must_take_wolf="both"), 1, spare=tuple(spare))
    return list(room(Game(REGISTRY, setup), player, last_night=3))


def sound_alike(fact, rules="club"):
    first, second = (heard(*twin, RULE_SETS[rules]) for twin in TWINS[fact])
    assert len(first) > 100
    return first == second


@pytest.mark.parametrize("fact", TWINS)
def test_the_room_cannot_tell_that(fact):
    assert sound_alike(fact)


@pytest.mark.parametrize(
    "fact",
    [
        *("the Seer is feared", "the pack is feared", "the dying Hunter is feared"),
        *("the Seer is spare", "the Prince is spare", "another god is spare"),
        *("the Mechanical Wolf has a gun", "the Elder has lost a life", "others are charmed"),
    ],
)
def test_with_roles_revealed_the_room_still_cannot_tell_that(fact):
    assert sound_alike(fact, "classic")


@pytest.mark.parametrize("rules", ["classic", "club"])
@pytest.mark.parametrize("blow", ["wolves.kill", "witch.poison"])
def test_a_wound_is_hidden_until_his_speech_has_ended(rules, blow):
    wounded, unhurt = (heard(MASKED, choices, RULE_SETS[rules]) for choices in ({blow: "3"}, {}))
    told = next(at for at, cue in enumerate(wounded) if type(cue) is Say and "wounded" in cue.id)
    speech = max(at for at, cue in enumerate(wounded[:told]) if type(cue) is tuple)
    assert (wounded[speech][0].id, wounded[speech][0].to) == ("speech", (3,))
    assert wounded[: speech + 1] == unhurt[: speech + 1]


def test_skipping_the_turn_of_a_spare_card_is_noticed(monkeypatch):
    called = night.is_called
    monkeypatch.setattr(night, "is_called", lambda *turn: called(*turn) and night.wakers(*turn))
    assert not sound_alike("the Seer is spare")


def test_pausing_only_for_a_seated_prince_is_noticed(monkeypatch):
    on_offer = exile._objection_on_offer
    monkeypatch.setattr(
        exile,
        "_objection_on_offer",
        lambda state: state.holders("order_prince") and on_offer(state),
    )
    assert not sound_alike("the Prince is spare")
