"""The named boards: their names, their cards and the rules that they bring."""

from collections import Counter

import pytest

from narrator.game.rules import RULE_SETS
from narrator.roles.boards import BOARDS, FIRST_BOARDS
from narrator.script.pack import load_script
from narrator.settings.dealer import board_named, rules_for, setup_for
from narrator.settings.layers import from_assignments, load_config

# By Chinese name: the seats, the plain wolves, the plain villagers and the other cards.
CLUB_BOARDS = {
    "预女猎白混": (12, 4, 3, "seer witch hunter idiot half_blood"),
    "机械狼通灵师": (12, 3, 4, "mechanical_wolf psychic witch hunter guard"),
    "狼王摄梦人": (12, 3, 4, "wolf_king seer witch hunter dreamweaver"),
    "噩梦之影": (12, 3, 4, "nightmare seer witch hunter dreamweaver"),
    "梦魇摄梦人": (12, 3, 4, "nightmare seer witch hunter dreamweaver"),
    "血月猎魔": (12, 3, 4, "blood_moon seer witch idiot demon_hunter"),
    "盗贼丘比特": (12, 3, 5, "seer witch hunter idiot cupid thief"),
    "永序之轮": (12, 3, 4, "eclipse_consort seer witch guard order_prince"),
    "纯白夜影": (12, 3, 4, "wolf_witch pure_maiden witch hunter guard"),
    "假面舞会": (12, 3, 4, "masque seer witch idiot dancer"),
    "咒狐乌鸦": (12, 2, 4, "wolf_king seer witch hunter crow cursed_fox"),
    "盗宝大师": (
        12,
        3,
        5,
        "wolf_king treasure_master psychic poisoner hunter dreamweaver masked_man",
    ),
    "噩梦之影守卫": (12, 3, 4, "nightmare seer witch hunter guard"),
    "孤独少女": (12, 4, 3, "seer witch hunter guard half_blood"),
    "吹笛者": (12, 4, 3, "seer witch hunter guard pied_piper"),
    "预女猎白": (10, 3, 3, "seer witch hunter idiot"),
    "预女白": (9, 3, 3, "seer witch idiot"),
    "熊局": (9, 3, 3, "bear witch hunter"),
    "隐狼": (12, 3, 4, "invisible_wolf seer witch hunter idiot"),
}
OWN_RULES = {"咒狐乌鸦": {"badge_lost_after": 1}, "盗宝大师": {"first_night_kill": False}}


def configured(**settings):
    return load_config(from_assignments(tuple(f"{k}={v}" for k, v in settings.items())))


@pytest.mark.parametrize("name", CLUB_BOARDS)
def test_a_club_board_has_its_cards_and_its_rules(name):
    seats, wolves, villagers, others = CLUB_BOARDS[name]
    setup = setup_for(configured(board=name, players=seats))
    assert Counter(setup.cards) == Counter(others.split(), werewolf=wolves, villager=villagers)
    assert len(setup.roles) == seats
    assert setup.rules == RULE_SETS["club"].changed(OWN_RULES.get(name, {}))


def test_every_name_of_every_board_finds_it():
    term = load_script("en").term
    for board in BOARDS.values():
        for name in (board.id, board.chinese, *board.aliases, term(f"board.{board.id}").upper()):
            config = configured(board=name)
            assert board_named(config.board, config) is board


def test_the_first_boards_are_still_played_by_the_classic_rules():
    for board in FIRST_BOARDS.values():
        for size in board.sizes:
            assert rules_for(configured(board=board.chinese, players=size)) == RULE_SETS["classic"]


def test_rules_that_are_named_beat_the_boards():
    rules = rules_for(configured(board="盗宝大师", rules="extended"))
    assert rules == RULE_SETS["extended"].changed({"first_night_kill": False})
    assert rules_for(configured(board="盗宝大师", first_night_kill="yes")) == RULE_SETS["club"]
