"""A Chinese table is offered the club rules, once."""

import pytest

from narrator.game.rules import RULE_SETS
from narrator.saving.folder import latest_game, saved_games
from narrator.saving.session import peek
from narrator.settings.remembered import club_answer, remembered_values
from narrator.table.evening import Evening
from narrator.table.events import Unclear
from tests.support.table import Table

CHINESE = {"language": "zh", "players": 9}
OFFER = "setup.offer_club"


def in_person(**settings):
    for game in saved_games():
        game.unlink()
    table = Table(**settings)
    table.evening = Evening(table.room, table.sources, is_scripted=False)
    return table.until("deal.box")


def played_by():
    return next(
        name for name, rules in RULE_SETS.items() if rules == peek(latest_game()).setup.rules
    )


@pytest.mark.parametrize("settings", [CHINESE, {"board": "狼王守卫"}], ids=str)
@pytest.mark.parametrize(("keys", "rules"), [("1#", "club"), ("0#", "classic"), ("#", "classic")])
def test_it_is_offered_once_and_the_answer_holds(settings, keys, rules):
    first = in_person(**settings).on(OFFER, keys).play()
    assert (first.said.count(OFFER), first.said.count("setup.plan"), played_by()) == (1, 1, rules)
    later = in_person(**settings).play()
    assert (later.said.count(OFFER), played_by()) == (0, rules)
    assert ("setup.club" in later.said) == (rules == "club")
    assert not remembered_values(), "the first release would discard a file that names club"


def test_it_says_what_the_rules_mean_and_takes_a_spoken_yes():
    table = in_person(**CHINESE)
    table.on(OFFER, lambda: table.speak("是")).play()
    assert all(word in table.text for word in ("屠边", "暗牌", "自爆")) and played_by() == "club"


@pytest.mark.parametrize("noise", [None, Unclear()])
def test_silence_is_a_no(noise):
    table = in_person(**CHINESE).on(OFFER, noise).play()
    assert table.time_of("setup.plan") - table.time_of(OFFER) < 25
    assert (played_by(), club_answer()) == ("classic", False)


@pytest.mark.parametrize(
    "settings",
    [
        {"players": 9},
        {"board": "wolf_king_guard"},
        {"board": "盗贼丘比特", "language": "zh"},
        {**CHINESE, "rules": "classic"},
        {**CHINESE, "win": "all"},
    ],
    ids=str,
)
def test_it_is_not_offered_to_other_tables(settings):
    assert OFFER not in in_person(**settings).play().said
    assert club_answer() is None


def test_a_script_is_neither_asked_nor_bound_by_the_answer():
    assert OFFER not in Table(**CHINESE).until("deal.box").play().said
    in_person(**CHINESE).on(OFFER, "1#").play()
    Table(**CHINESE).until("deal.box").play()
    assert played_by() == "classic"


def test_another_rule_set_from_the_menu_takes_the_yes_back():
    table = in_person(**CHINESE).on(OFFER, "1#").on("setup.ready", "*")
    table.on("menu.list", "3#", "2#", "0#").play()
    assert played_by() == "extended"
    assert OFFER not in in_person(**CHINESE).play().said
    assert played_by() == "classic"
