"""Boards, roles and house rules are too many to read out, so their menus have groups."""

import pytest

from narrator.bots.simulated_devices import speaking_seconds
from narrator.game.rules import SETTINGS
from narrator.roles import ROLES
from narrator.roles.boards import BOARDS, FIRST_BOARDS
from narrator.settings.dealer import rules_for
from narrator.table.dialogue.long_menus import MOST_READ_OUT
from narrator.table.dialogue.menus import GAME_MENU, QUESTION_MENU
from tests.support.table import Table

LONGEST_SECONDS = 45
MANDARIN_CHARACTERS_A_SECOND = 4
# These 40 cards bring as many house rules into play as one deck can.
CROWD = {
    "players": 40,
    "rules": "club",
    "roles": "wolf_king,white_wolf_king,invisible_wolf,ghost_rider,lady_wolf,gargoyle,werewolf,"
    + ",".join(role.id for role in ROLES.values() if role.side == "god")
    + ",thief,feral_child",
}


def changing(*steps, **settings):
    """Says no to "Are you ready?", and then keys each number or says each phrase."""
    table = Table(**settings).on("setup.ready", "0#")
    for step in steps:
        table.on(
            "menu.list", f"{step}#" if isinstance(step, int) else lambda s=step: table.speak(s)
        )
    return table.until("deal.box")


def menus(table):
    return [entry[3] for entry in table.heard if entry[1:3] == ("say", "menu.list")]


def opening(*groups):
    return [key for group in groups for key in (group, 0)]


@pytest.fixture
def many_boards(tmp_path, monkeypatch):
    boards = (f'[boards.mine_{n}]\nroles = "werewolf"\nplayers = 5\n' for n in range(1, 41))
    (file := tmp_path / "table.toml").write_text("".join(boards))
    monkeypatch.setenv("NARRATOR_CONFIG", str(file))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_item_is_read_out_and_no_menu_is_too_long_to_hear(language):
    boards = changing(6, *opening(41, 42, 43, 44), 0, players=12, language=language).play()
    roles = changing(4, *opening(1, 2, 3, 4, 5, 6), 0, players=6, language=language).play()
    rules = changing(7, *opening(41, 42, 43, 44, 45), 0, **CROWD, language=language).play()
    removing = changing(5, "more" if language == "en" else "更多", 0, **CROWD, language=language)
    settings = changing(13, 8, 0, 0, players=6, language=language)
    playing = Table(**CROWD, language=language).on("ask.sheriff.candidates", "*")
    keys = GAME_MENU.index("questions") + 1, QUESTION_MENU.index("about") + 1
    playing.on("menu.list", *(f"{key}#" for key in keys)).until("menu.list", 3)
    term = boards.room.script.term
    assert all(term(f"board.{board}") in "".join(menus(boards)) for board in BOARDS)
    absent = {role for role in ROLES if term(f"role.{role}") not in "".join(menus(roles))}
    assert absent <= {"seer", "villager"}
    assert all(term(f"setting.{key}") in "".join(menus(rules)) for key in SETTINGS)
    for table in (boards, roles, rules, removing.play(), settings.play(), playing.play()):
        for menu in menus(table):
            in_mandarin = len(menu) / MANDARIN_CHARACTERS_A_SECOND
            assert (in_mandarin if language == "zh" else speaking_seconds(menu)) < LONGEST_SECONDS


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("item", "kind"), [(6, "board"), (4, "role")])
def test_every_name_is_understood_at_once_and_as_itself(language, item, kind):
    table, parsers = changing(item, players=6, language=language), []
    table.on("menu.list", lambda: (parsers.append(table.ears.grammar.parser), table.press("0#")))
    table.play()
    [parser] = parsers
    ids = BOARDS if kind == "board" else ROLES.keys() - {"seer", "villager"}
    names = [table.room.script.term(f"{kind}.{each}") for each in ids]
    words = [parser.typed(name).answer.word for name in names]
    assert len(set(words)) == len(names) and all(word.startswith("item_") for word in words)


@pytest.mark.parametrize(
    ("language", "steps", "board"),
    [
        ("en", (7,), "wolf_king_guard"),
        ("en", (44, 27), "treasure_master"),
        ("en", ("let's play the pied piper",), "pied_piper"),
        ("en", ("small tables", "bear witch and hunter"), "bear_witch_hunter"),
        ("zh", ("梦魇 摄 梦 人",), "nightmare_dreamweaver"),
    ],
)
def test_a_board_is_picked_by_number_group_or_name(language, steps, board):
    assert changing(6, *steps, players=6, language=language).play().room.config.board == board


def test_a_hosts_boards_keep_their_numbers_however_many_they_are(many_boards):
    first = len(FIRST_BOARDS) + 2
    assert changing(6, first, players=6).play().room.config.board == "mine_1"
    table = changing(6, "your own boards", "more", "more", first + 39, players=6).play()
    assert table.room.config.board == "mine_40"
    assert max(menu.count("players") for menu in menus(table)) == MOST_READ_OUT


def test_a_house_rule_keeps_its_number_and_can_be_named():
    assert rules_for(changing(7, 10, 2, players=6).play().room.config).tie == "nobody"
    table = changing(7, "what follows a tie", 2, players=6).play()
    assert rules_for(table.room.config).tie == "nobody"


def test_a_draw_takes_any_number_up_to_its_limit():
    table = changing(7, 39, 2, players=6).on("menu.how_many", "100#")
    assert table.on("refused.not_an_answer", "99#").play().room.config.house == {"draw_after": 99}
    assert changing(7, 39, 1, players=6, draw_after=7).play().room.config.house == {"draw_after": 0}


def test_the_club_rules_are_on_the_menu_of_rule_sets():
    assert changing(13, 3, 4, 0, players=6).play().room.config.rules == "club"


def test_a_hosts_own_role_is_in_its_sides_group_and_can_be_named(tmp_path, monkeypatch):
    (file := tmp_path / "table.toml").write_text(
        '[role.baker]\nname = "Baker"\nside = "villager"\nabout = "The Baker only bakes."\n'
    )
    monkeypatch.setenv("NARRATOR_CONFIG", str(file))
    table = changing(4, 5, "baker", 0, players=6).play()
    assert "Baker" in menus(table)[2] and "baker" in table.room.config.roles
