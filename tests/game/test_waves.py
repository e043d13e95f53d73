import pytest

from narrator.game.cues import LineKind
from narrator.game.engine import Game, Setup
from narrator.game.rules import RULE_SETS
from narrator.game.waves import waves_tonight
from narrator.roles import REGISTRY


def waves(cards, rules="classic"):
    roles = (*cards.split(), *["villager"] * 6)
    game = Game(REGISTRY, Setup(roles, RULE_SETS[rules], 1))
    while getattr(game.next(), "kind", None) is not LineKind.WAKE:
        pass
    return waves_tonight(game)


def named(found):
    return " | ".join(
        " ".join([*(turn.news_line for turn in wave.news), *(t.line_prefix for t in wave.turns)])
        for wave in found
    )


@pytest.mark.parametrize(
    ("cards", "rules", "expected"),
    [
        ("werewolf seer guard", "classic", "guard wolves seer"),
        ("werewolf seer witch hunter", "classic", "wolves seer | witch"),
        ("werewolf seer witch hunter", "extended", "wolves seer | witch | hunter"),
        ("werewolf seer magician", "classic", "magician wolves | seer"),
        ("werewolf seer cupid", "classic", "cupid | cupid.news wolves seer"),
        ("werewolf witch merchant", "classic", "merchant wolves | merchant.news witch gift"),
    ],
)
def test_a_turn_waits_only_for_what_its_players_are_shown(cards, rules, expected):
    assert named(waves(cards, rules)) == expected


def test_a_wave_has_as_many_slots_as_its_busiest_card_has_questions():
    first, second = waves("werewolf lady_wolf seer witch")
    assert [slot["lady_wolf"].id for slot in first.slots] == ["wolves.kill", "lady_wolf.charm"]
    assert [set(slot) for slot in first.slots] == [{"werewolf", "lady_wolf", "seer"}, {"lady_wolf"}]
    assert [slot["witch"].yes_no for slot in second.slots] == [True, False]


def test_the_waves_do_not_depend_on_who_holds_which_card():
    cards = "werewolf seer witch merchant elder_wolf lil_wolf magician"
    assert waves(cards) == waves(" ".join(reversed(cards.split())))
