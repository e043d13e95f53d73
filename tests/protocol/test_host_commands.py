"""`narrator roles`, `narrator simulate`, and the docs that share their source."""

import re
from pathlib import Path

import pytest

from narrator.bench.engine import measure_engine
from narrator.bots.simulation import wilson_interval
from narrator.game.rules import RULE_SETS, SETTINGS
from narrator.reference import with_current_tables
from narrator.roles import ROLES
from narrator.roles.boards import BOARDS
from narrator.script.pack import languages
from tests.support.command import narrator

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("language", languages())
def test_roles_explains_everything(language):
    words = set(re.findall("[a-z_]+", narrator("roles", "--language", language).out))
    assert words >= {*ROLES, *BOARDS, *RULE_SETS, *SETTINGS}


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Wolf King", "bite"),
        ("狼王守卫", "3 Werewolves, the Wolf King"),
        ("tournament", "witch_self_save=never"),
        ("tie", "tie=nobody"),
        ("volume", "0.1"),
        ("预言家 --language zh", "seer"),
    ],
)
def test_roles_explains_one_thing(name, told):
    assert told in narrator("roles", *name.split()).out


def test_roles_suggests_the_nearest_name():
    assert "'gargoyle'" in narrator("roles", "gargoil").complaint


def test_roles_reads_back_a_hosts_board():
    told = narrator("roles", "friday", "--config", ROOT / "tests/fixtures/config-v1.toml").out
    assert "10 players" in told and "extended" in told and "witch_self_save=first_night" in told


@pytest.mark.parametrize("name", ["rules.md", "settings.md"])
def test_the_docs_tables_are_current(name):
    page = (ROOT / "docs" / name).read_text("utf-8")
    assert "<!-- table: " in page
    assert page == with_current_tables(page), f"run: python -m narrator.reference docs/{name}"


def test_simulate_accounts_for_every_game_and_repeats_with_a_seed():
    arguments = ("simulate", "--board", "预女猎丘", "--games", 40, "--seed", 1)
    report = narrator(*arguments).out
    wins = dict(re.findall(r"^(good|wolves|lovers) +(\d+)", report, re.MULTILINE))
    assert len(wins) == 3 and sum(map(int, wins.values())) == 40
    assert int(wins["good"]) and int(wins["wolves"]) and "Bots are not people" in report
    assert narrator(*arguments).out == report
    assert "--games" in narrator("simulate", "--players", 9, "--games", 0).complaint


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_wilson_intervals(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_the_benchmark_measures_every_figure():
    assert all(figure > 0 for figure in vars(measure_engine(games=3, repeats=1)).values())
