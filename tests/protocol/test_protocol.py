import subprocess
import sys

import pytest

from tests.support.command import DEAL, narrator, play

HEAVY = {"numpy", "vosk", "pyttsx3", "sounddevice", "soundfile", "piper", "gpiozero", "starlette"}


@pytest.mark.parametrize(
    "typed", ["9", " 09 ", "Player 9", "NINE", "number nine", "９", "9\r", "\ufeff9", "seat 9."]
)
def test_each_way_to_write_a_seat(typed):
    assert play(typed=[typed]).of_type("secret")[-1]["value"] == 9


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("10", "no such seat"),
        ("fifty", "no such seat"),
        ("-1", "not understand"),
        ("1.5", "not understand"),
        ("9" * 400, "not understand"),
        ("", "not understand"),
        ("banana", "not understand"),
        (b"\xff\x00\xfe", "not understand"),
        ("9 " * 1_000_000, "too long"),
        ("3 4", "one seat"),
        ("yes", "does not answer"),
        ("pass 3", "does not answer"),
        ("warn 3", "by day"),
        ("undo", "cannot be taken back"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_answer_is_refused_with_its_reason_and_asked_again(typed, reason):
    ran = play(typed=[typed])
    ask, refusal, again = ran.lines[-3:]
    assert reason in refusal["text"] and ask == again and ran.status == 0


def test_a_dead_seat_is_refused():
    ran = play(typed=["6", "no", "pass", "pass", "done", "6"])
    assert ran.lines[-2] == {"type": "refused", "text": "Player 6 is out of the game."}


def test_the_keypads_0_and_1():
    ran = play(typed=["6", "1", "0"])
    assert {"type": "event", "id": "dawn", "deaths": []} in ran.lines


@pytest.mark.parametrize("command", ["repeat", "earlier", "status", "roles", "help", "pause"])
def test_a_command_leaves_the_question_open_and_tells_no_secret(command):
    before, after = play(typed=["6"]).lines, play(typed=["6", command]).lines
    *said, ask = after[len(before) :]
    assert ask == before[-1]
    assert {line["type"] for line in said} == (set() if command == "pause" else {"say"})


def test_asking_for_ones_role_again_is_refused_with_a_reason():
    before, after = play(typed=["6"]).lines, play(typed=["6", "what is my role"]).lines
    refusal, ask = after[len(before) :]
    assert (refusal["type"], ask) == ("refused", before[-1])
    assert "tell secrets again" in refusal["text"]


def test_a_table_with_its_own_cards_is_called_again_until_the_seats_add_up():
    typed = ["done", "1 2", "2", "5 6", "3"]
    ran = narrator("play", "--json", "--deal", "cards", "--players", 6, typed=typed)
    assert "deal.mismatch" in [line["id"] for line in ran.of_type("say")]
    assert ran.lines[-1]["to"] == [5, 6]


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        ("--player 9", "--players"),
        ("--players 3", "4"),
        ("--players 41", "40"),
        ("--players many", "--players"),
        ("", "--players, --board or --deal"),
        ("--board wolf_king_gard", "'wolf_king_guard'"),
        ("--board 狼王守卫 --players 9", "seats 12"),
        ("--players 9 --rules clasic", "'classic'"),
        ("--players 9 --set wim=side", "'win'"),
        ("--players 9 --set win=sid", "'side'"),
        ("--players 9 --set win", "KEY=VALUE"),
        ("--players 9 --seed x", "--seed"),
        ("--players 9 --language xx", "en"),
        ("--players 9 --config missing.toml", "missing.toml"),
        ("--deal werewolf,sear,4villager", "'seer'"),
        ("--deal werewolf,seer", "4 to 40"),
        ("--deal seer,5villager", "at least one wolf"),
        ("--deal 3werewolf,3villager", "before the game starts"),
        ("--deal werewolf,2seer,3villager", "only one seer"),
        ("--deal elder_wolf,5villager", "add lil_wolf"),
        (f"--deal {DEAL} --players 8", "8 players"),
        (f"--deal {DEAL} --board ghost_rider", "--board and --deal both"),
    ],
)
def test_a_bad_option_exits_2_with_one_line_and_saves_nothing(arguments, mend, tmp_path):
    assert mend in narrator("play", "--json", *arguments.split()).complaint
    assert not list(tmp_path.rglob("*.jsonl"))


@pytest.mark.parametrize("arguments", [["--help"], ["play", "--json", "--players", "9"]])
def test_no_speech_library_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "narrator", *arguments]
    ran = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "click" in loaded and not loaded & HEAVY


@pytest.mark.parametrize("typed", ["kill 9", "Six, no, nine.", "let's go with player nine"])
def test_a_typed_sentence_is_an_answer(typed):
    assert play(typed=[typed]).of_type("secret")[-1]["value"] == 9


@pytest.mark.parametrize("typed", ["not 9", "anyone but nine", "let's defenestrate 9", "9 9"])
def test_a_refusal_or_a_guess_is_not(typed):
    ask, refusal, again = play(typed=[typed]).lines[-3:]
    assert refusal["type"] == "refused" and ask == again


def test_whose_turn_it_is_stays_secret_at_night():
    ask, said, again = play(typed=["whose turn is it?"]).lines[-3:]
    assert (said["id"], again) == ("whose_turn.secret", ask)


def test_quit_ends_the_run_as_closing_the_input_does():
    ran = play(typed=["QUIT", "9"])
    assert (ran.status, ran.lines[-1]["id"]) == (0, "wolves.kill")
