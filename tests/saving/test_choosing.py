"""Listing and choosing saved games on the command line."""

import errno
import os
import subprocess
from pathlib import Path

import pytest

from narrator.common import paths
from narrator.saving.folder import latest_game, saved_games
from tests.support.command import narrator, play, start
from tests.support.console import TerminalSession
from tests.support.saved_games import (
    ANSWERS,
    NAMES,
    TEXT_ONLY,
    damage_line,
    finished_game,
    interrupted_game,
    line_of_answer,
)
from tests.support.soundcard import wait_until

SILENT = [f"--set={key}={value}" for key, value in TEXT_ONLY.items()]


def piped(*arguments, typed=""):
    with start(*arguments, *SILENT, stderr=subprocess.PIPE) as process:
        return process.communicate(typed, timeout=60)


def shows(console, text):
    wait_until(lambda: text in console.text)


def test_the_list_has_the_unfinished_games_by_number():
    assert narrator("resume", "--list").out == "There is no unfinished game.\n"
    interrupted_game(names=NAMES)
    finished_game(names="")
    damaged = interrupted_game(players=9, names="")
    interrupted_game("deal.box", names="")
    damage_line(interrupted_game(names=""), 1)
    damage_line(damaged, line_of_answer(damaged, 1))
    ran = narrator("resume", "--list")
    assert ran.out.splitlines() == [
        "   1  day 1, with 6 players, including Anna, Boris and Cleo",
        "   3  night 1, with 9 players (damaged)",
        "   4  the deal, with 6 players",
    ]
    assert "game-0005.jsonl: line 1 is damaged" in ran.err
    assert "第一天，六个人" in narrator("resume", "--list", "--language", "zh").out


def test_the_list_tells_nothing_of_how_far_a_night_has_gone():
    for answers in (0, 1, 3):
        play(typed=ANSWERS[:answers])
    assert len({line[4:] for line in narrator("resume", "--list").out.splitlines()}) == 1


def test_a_number_chooses_and_a_script_gets_the_latest_game():
    first, second = play(typed=ANSWERS[:5]).lines[-1], play().lines[-1]
    assert narrator("resume", "--json", 1).lines[-1] == first != second
    assert narrator("resume", "--json").lines[-1] == second
    assert "It is night 1." in piped("resume")[0]


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (["7"], "--list"),
        (["9" * 5000], "NUMBER"),
        (["1", "--journal", "x"], "not both"),
        (["--list", "--json"], "--list takes no"),
    ],
)
def test_a_bad_choice_gets_one_line(arguments, mend):
    play()
    assert mend in narrator("resume", *arguments).complaint


def test_a_program_is_told_of_the_buried_game_only_on_standard_error(tmp_path):
    first, second = play(), play()
    assert (second.out, first.err) == (first.out, "")
    assert second.err.endswith(
        "night 1, with 9 players. To go back to it, run: narrator resume 1\n"
    )
    assert play("--journal", tmp_path / "apart.jsonl").err == ""
    assert "3" in narrator("play", "--json", "--players", 3).complaint


def test_piped_input_meets_no_new_question():
    interrupted_game()
    out, err = piped("play", "--players", 9, typed="1\n")
    assert "narrator resume 1" in err and "unfinished" not in out
    assert "Now for your secret roles." in out and len(saved_games()) == 2


def test_a_person_reaches_either_game_after_two_crashes():
    interrupted_game()
    with TerminalSession("play", "--players=9", **TEXT_ONLY) as console:
        shows(console, "It has 6 players, and stopped at day 1.")
        console.type("0\r")
        console.expect("setup.ready")
        console.type("\r")
        console.expect("deal.box")
    for typed, sign in (("1\r", "6 are alive"), ("2\r", "9 are alive"), ("x\r\r", "9 are alive")):
        with TerminalSession("resume", **TEXT_ONLY) as console:
            shows(console, "2  the deal, with 9 players")
            console.type(typed)
            shows(console, sign)


def test_a_person_is_offered_the_copy():
    game = interrupted_game()
    damage_line(game, line_of_answer(game, 1))
    for typed, sign in (("n\r", "--recover"), ("y\r", "the last point that I could read")):
        assert latest_game() == game
        with TerminalSession("resume", **TEXT_ONLY) as console:
            shows(console, "I can go on from night 1 in a copy")
            console.type(typed)
            shows(console, sign)
    assert latest_game() != game


@pytest.mark.parametrize(
    "command",
    [
        *("play --journal", "play --json --players 6 --journal", "resume --journal"),
        *("resume --json --recover --journal", "recap --journal", "recap", "scores"),
    ],
)
def test_a_name_that_is_too_long_gets_one_line(command, tmp_path):
    assert "too long" in narrator(*command.split(), tmp_path / ("x" * 300)).complaint


def test_an_unreadable_folder_is_not_taken_for_an_empty_one(monkeypatch, tmp_path):
    play()
    folder, iterdir = latest_game().parent, Path.iterdir

    def refuse(path):
        if path == folder:
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refuse)
    for command in ("resume", "resume --list", "recap", "scores", "play --json --players 6"):
        assert "Permission denied" in narrator(*command.split()).complaint
    assert play("--journal", tmp_path / "apart.jsonl").status == 0


def test_a_file_in_the_place_of_the_games_folder_is_not_called_a_saved_game():
    paths.home().mkdir()
    (paths.home() / "games").touch()
    assert "games: is a file, not a folder" in play().complaint
