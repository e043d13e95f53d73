"""Twin games, each pair apart in one hidden fact, sound the same from start to finish."""

from dataclasses import replace

import pytest

from narrator.game import deaths, night, record
from narrator.game.cues import Answer
from narrator.game.engine import Game, Setup
from narrator.game.rules import RULE_SETS
from narrator.roles import REGISTRY
from narrator.roles.boards import with_villagers
from tests.support import twins
from tests.support.random_games import random_setup
from tests.support.twins import check_twins, room, steered_twins

DECK = "werewolf wolf_king seer witch hunter merchant cupid bomb_man lady_wolf guard old_rogue"
USUAL = {"cupid.lovers": "13 14"}
TWINS = {
    "the Seer is dead": ({"wolves.kill": "3"}, {"wolves.kill": "3"}, (3, 12)),
    "every role is elsewhere": ({}, {}, (1, 12, 4, 13, 7, 14)),
    "the antidote is spent": ({"wolves.kill": "12", "witch.save": "yes"}, {}, ()),
    "the poison is spent": ({"witch.poison": "12"}, {"wolves.kill": "12"}, ()),
    "the Guard saved him": ({"wolves.kill": "12", "guard.protect": "12"}, {}, ()),
    "a check was given": ({"merchant.gift": "check 12", "gift.check": "1"}, {}, ()),
    "a gun was given": (
        {"merchant.gift": "gun 12", "2 wolves.kill": "12"},
        {"2 wolves.kill": "12"},
        (),
    ),
    "a gift met a wolf": ({"merchant.gift": "gun 1"}, {"wolves.kill": "6"}, ()),
    "the lovers are others": ({"cupid.lovers": "1 3"}, {}, ()),
    "somebody is charmed": ({"lady_wolf.charm": "12"}, {}, ()),
    "the Hunter held his fire": ({"exile.vote": "5"}, {"exile.vote": "5"}, (5, 12)),
    "the Hunter was poisoned": ({"witch.poison": "5"}, {"wolves.kill": "5"}, ()),
    "the Bomb Man kept his bomb": ({"exile.vote": "8"}, {"exile.vote": "8"}, (8, 12)),
}


def heard(choices, swaps=(), rules="extended", deck=DECK):
    """Three rounds. A choice is for the first unless its key starts with 2."""
    roles = list(with_villagers(tuple(deck.split()), 14))
    for one, other in zip(swaps[::2], swaps[1::2], strict=True):
        roles[one - 1], roles[other - 1] = roles[other - 1], roles[one - 1]

    def player(game):
        ask, number = game.ask, game.state.night
        key = ask.id if number == 1 else f"{number} {ask.id}"
        return Answer.of((USUAL | choices).get(key) or ask.words[-1])

    return list(
        room(Game(REGISTRY, Setup(tuple(roles), RULE_SETS[rules], 1)), player, last_night=3)
    )


def sound_alike(fact):
    first, second, swaps = TWINS[fact]
    return heard(first) == heard(second, swaps)


@pytest.mark.parametrize("fact", TWINS)
def test_the_room_cannot_tell_that(fact):
    assert sound_alike(fact)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"wolves.kill": "12"}, {"dreamweaver.dream": "11"}),  # The dream saved him.
        ({"2 dreamweaver.dream": "12"}, {"2 wolves.kill": "12"}),  # The dream killed him.
        ({"exile.vote": "2"}, {"exile.vote": "2", "dreamweaver.dream": "11"}),  # He is dead.
    ],
)
def test_the_room_cannot_tell_what_a_dream_did(first, second):
    dreams = {"dreamweaver.dream": "12", "2 dreamweaver.dream": "13", "3 dreamweaver.dream": "14"}
    deck, swaps = "werewolf dreamweaver seer", (2, 10)
    assert heard(dreams | first, deck=deck) == heard(dreams | second, swaps, deck=deck)


@pytest.mark.parametrize("role", ["hunter", "wolf_king"])
def test_with_roles_revealed_the_room_cannot_tell_poison_from_a_bite(role):
    table = {"rules": "classic", "deck": f"werewolf witch {role}"}
    assert heard({"witch.poison": "3"}, **table) == heard({"wolves.kill": "3"}, **table)


def skip_the_dead(monkeypatch):
    called = night.is_called
    monkeypatch.setattr(night, "is_called", lambda *turn: called(*turn) and night.wakers(*turn))


def ask_only_the_armed(monkeypatch):
    in_secret = deaths.ask_in_secret

    def ask(question, able):
        return (yield from in_secret(question, able)) if able else Answer("pass")

    monkeypatch.setattr(deaths, "ask_in_secret", ask)


def tell_whose_secret_turn_it_is(monkeypatch):
    def leaky_record(game):
        return replace(record.public_record(game), asked_of=game.ask.to if game.ask else ())

    monkeypatch.setattr(twins, "public_record", leaky_record)


@pytest.mark.parametrize(
    ("leak", "fact"),
    [
        (skip_the_dead, "the Seer is dead"),
        (ask_only_the_armed, "the Hunter held his fire"),
        (tell_whose_secret_turn_it_is, "every role is elsewhere"),
    ],
)
def test_a_leak_is_noticed_by_the_named_twins_and_by_the_random_ones(monkeypatch, leak, fact):
    leak(monkeypatch)
    assert not sound_alike(fact)
    with pytest.raises(AssertionError, match="the room can tell"):
        for seed in range(50):
            check_twins(*steered_twins(random_setup(seed, {"reveal_roles": False})))
