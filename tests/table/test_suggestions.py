"""A livelier deck, on request."""

import shlex

import pytest
from click.testing import CliRunner

from narrator.cli.roles import command
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, RULE_SETS
from narrator.roles.boards import default_cards
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.settings.dealer import setup_for
from narrator.settings.layers import from_assignments, load_config
from narrator.settings.schema import Config
from narrator.settings.suggestions import LEVELS, suggest
from narrator.table.events import SettingSet
from narrator.table.setup.stations import Stations
from narrator.table.setup.suggesting import suggestion_for, take_suggestion
from tests.support.hosted import HostedTable
from tests.support.table import Table


@pytest.mark.parametrize("rules", [None, *RULE_SETS])
def test_every_suggestion_is_a_legal_deal_and_livelier_than_the_default(rules):
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        for level in LEVELS:
            made = suggest(Config(rules=rules), players, level)
            config = Config(players=players, roles=made.cards, rules=rules or made.rule_set)
            assert len(setup_for(config).roles) == players
            assert len(set(made.cards)) >= len(set(default_cards(players))) - (players < 12)
            assert made.cards.count("villager") <= max(4, players // 3)


@pytest.mark.parametrize("outputs", [(), ("pulses",)])
@pytest.mark.parametrize("players", [4, 12, 40])
@pytest.mark.parametrize("rules", [{}, {"rules": "extended"}], ids=str)
def test_a_suggestion_suits_a_station_without_words(outputs, players, rules):
    table = Table(outputs=outputs, console=False, players=players, **rules)
    table.room.screens.players = players
    for level in LEVELS:
        take_suggestion(table.room, made := suggestion_for(table.room, level))
        assert Stations(table.evening._conversation).fit(made.cards)
        assert len(set(made.cards)) > 2


@pytest.mark.parametrize(
    ("language", "request_", "level", "yes"),
    [("en", "suggest a deck", "regulars", "yes"), ("zh", "推荐 板子", "老 玩家", "是")],
)
def test_a_deck_is_asked_for_and_taken_aloud(language, request_, level, yes):
    table = Table(players=20, language=language)
    for line, phrase in (("setup.ready", request_), ("menu.list", level), ("suggest.deck", yes)):
        table.on(line, lambda phrase=phrase: table.speak(phrase))
    table.until("deal.box").play()
    dealt = peek(latest_game()).setup
    assert sorted(dealt.roles) == sorted(suggest(Config(), 20, "regulars").cards)
    assert dealt.rules == RULE_SETS["classic"]


def keyed(*keys, **settings):
    table = Table(**settings).on("setup.ready", "0#").on("menu.list", "14#", *keys)
    return table.until("deal.box")


def test_a_no_changes_nothing():
    keyed("3#", "0#", players=12).on("suggest.club_deck", "0#").play()
    dealt = peek(latest_game()).setup
    assert (sorted(dealt.roles), dealt.rules) == (sorted(default_cards(12)), RULE_SETS["classic"])


def test_a_clubs_deck_brings_the_club_rules_unless_others_were_named():
    keyed("3#", board="盗宝大师").on("suggest.club_deck", "1#").play()
    assert peek(latest_game()).setup.rules == RULE_SETS["club"]
    keyed("3#", players=12, rules="extended").on("suggest.deck", "1#").play()
    dealt = peek(latest_game()).setup
    assert "nightmare" in dealt.roles and dealt.rules == RULE_SETS["extended"]


def test_the_hosts_page_takes_a_suggestion_and_its_rules_go_with_it():
    table, shown = HostedTable(players=12), []

    def look():
        form = table.phones.host_view.form
        shown.append((form.board.value, form.settings[0].value))

    club, beginners = (SettingSet("board", f"for {level}") for level in ("club", "beginners"))
    table.at("setup.ready", club, look, beginners, look).until("deal.box").play()
    assert shown == [("for club", "club"), ("for beginners", "classic")]


def test_the_command_prints_decks_that_can_be_played():
    printed = CliRunner().invoke(command, ["--suggest", "２０"]).output.splitlines()
    for level, line in zip(LEVELS, printed[1::2], strict=True):
        words = shlex.split(line)[2:]
        flags = (f"{flag[2:]}={value}" for flag, value in zip(words[::2], words[1::2], strict=True))
        dealt = setup_for(load_config(from_assignments(tuple(flags))))
        assert sorted(dealt.roles) == sorted(suggest(Config(), 20, level).cards)
    assert "4<=x<=40" in CliRunner().invoke(command, ["--suggest", "41"]).output
