"""No command passes a user's control characters on to the terminal."""

import json
from pathlib import Path

import pytest

from narrator.common import paths
from narrator.script.pack import load_script
from tests.support.command import narrator

CODES = "\x1b]0;title\x07\x9b2J\u202e"
MARKED = f"mine{CODES}"
FINISHED = Path(__file__).parents[1] / "fixtures" / "journal-v1-finished.jsonl"


@pytest.fixture(autouse=True)
def marked_files(monkeypatch):
    text, home = json.dumps(MARKED), paths.home()
    terms = "\n".join(f"{key} = {text}" for key in ("role.seer", "a_role.seer"))
    files = {
        "config.toml": f'[boards.{text}]\nroles = "wolf, seer, 3 villager"',
        "pack/terms.toml": f"[terms]\n{terms}",
        f"voices/{MARKED}.toml": 'language = "en"\nengine = "espeak"\nvoice = "en"',
        "games/game-0001.jsonl": FINISHED.read_text(),
    }
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(content)
    monkeypatch.chdir(home)


@pytest.mark.parametrize(
    "command",
    [
        "roles",
        "roles {}",
        "roles seer --pack pack",
        "recap --pack pack",
        "recap --names {}",
        "scores {}",
        "voices",
        "script new {}",
        "simulate --board {} --players 9",
    ],
)
def test_the_text_is_printed_without_its_codes(command):
    ran = narrator(*(word.format(MARKED) for word in command.split()))
    printed = (ran.out + ran.err).replace("\n", "")
    assert "mine" in printed.lower() and printed.isprintable()


def test_a_warning_about_a_damaged_game(monkeypatch):
    (games := paths.home() / MARKED / "games").mkdir(parents=True)
    (games / "game-0001.jsonl").write_text("damaged\n")
    monkeypatch.setenv("NARRATOR_HOME", str(games.parent))
    warning = narrator("scores").err.strip()
    assert "mine" in warning and warning.isprintable()


def test_a_path_in_the_line_that_says_how_to_resume():
    line = load_script("en").term("saved", command=f"narrator resume --journal {MARKED}")
    assert "mine" in line and line.isprintable()
