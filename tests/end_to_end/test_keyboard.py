"""The real program on a machine with no sound, played by keys."""

import os
import re
from contextlib import closing

import pytest

from tests.support.console import TerminalSession
from tests.support.lines import pattern, seats_in
from tests.support.phone_client import PhoneClient
from tests.support.soundcard import wait_until

pytestmark = pytest.mark.realtime

ROLES = ["werewolf", "villager", "seer", "werewolf", "villager", "villager"]
DEAL = f"--deal={','.join(ROLES)}"
SHORT = {"night_turns": "quick", "sheriff": "false"}
SECRETS = ("role", "wolves.pack", "seer.result.wolf", "chosen", "confirmed", "tally")
CTRL_C = "\x03"


@pytest.fixture(autouse=True)
def no_sound(tmp_path, monkeypatch):
    """No card, even on a developer's laptop, and no model."""
    (tmp_path / "alsa.conf").touch()
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    monkeypatch.setenv("NARRATOR_VOSK_MODEL", str(tmp_path / "no-model"))
    monkeypatch.setenv("NARRATOR_VOICE", "espeak")


def kill_two(console):
    assert seats_in(console.secret("wolves.pack")) == [1, 4]
    console.type("02\r")


def check_four(console):
    console.expect("seer.check")
    console.secret("prompt.seat")
    console.type("04\r")
    assert seats_in(console.secret("seer.result.wolf")) == [4]


def reach_the_vote(console):
    assert seats_in(console.expect("dawn.dead")) == [2]
    console.answer("ask.last_words")
    for _ in range(5):
        console.answer("ask.speech")
    console.expect("vote.result")


def exile_five(console):
    console.type("Player 5\r")
    assert seats_in(console.answer("read_back.vote.leader", "yes")) == [5]
    if wait_until(lambda: console.upcoming("hearing.too_soon", "end.parity"))[0] != "end.parity":
        console.type("yes\r")  # The first came before the read-back was over.
        console.expect("end.parity")
    console.answer("setup.after", "0")
    assert console.wait() == 0
    assert console.is_restored


def assert_no_secret_is_left(console):
    for line in SECRETS:
        assert not pattern(line, "private").search(console.scrollback)


@pytest.mark.parametrize(
    ("flags", "missing"),
    [([], ["speaker", "microphone", "model"]), (["--plain"], ["portaudio", "model"])],
    ids=["no devices", "plain, with no PortAudio"],
)
def test_what_is_missing_is_said_once_and_keys_play_the_game(tmp_path, monkeypatch, flags, missing):
    if "portaudio" in missing:
        (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with TerminalSession("play", DEAL, *flags, env=dict(os.environ), **SHORT) as console:
        wait_for_faults(console, missing)
        console.answer("setup.ready")
        assert list(console.take_roles().values()) == ROLES
        kill_two(console)
        check_four(console)
        reach_the_vote(console)
        exile_five(console)
        parts = ("portaudio", "speaker", "microphone", "model", "speech_engine")
        said = {part: console.times_said(f"fault.{part}") for part in parts}
        assert said == {part: int(part in missing) for part in parts}
        assert_no_secret_is_left(console)
        assert ("█" in console.raw or "Day 1" in console.raw) == (not flags)


def wait_for_faults(console, parts):
    wait_until(lambda: all(console.times_said(f"fault.{part}") for part in parts), "the faults")


@pytest.mark.parametrize("ending", ["Ctrl-C", "kill -9"])
def test_a_game_stopped_by_night_and_by_day_goes_on_at_the_same_question(ending):
    def stop(console):
        if ending == "Ctrl-C":
            console.type(CTRL_C)
            assert console.wait() == 0
            assert "narrator resume" in console.scrollback
            assert console.is_restored
        else:
            console.kill()
        assert_no_secret_is_left(console)

    text_only = {"speaker": "none", "microphone": "none"}
    with TerminalSession("play", DEAL, **text_only, **SHORT) as console:
        console.answer("setup.ready")
        assert list(console.take_roles().values()) == ROLES
        kill_two(console)
        console.expect("seer.check")
        console.secret("prompt.seat")
        console.type("05")  # never confirmed
        console.secret("chosen")
        stop(console)

    with TerminalSession("resume", **text_only) as console:
        check_four(console)
        assert not pattern("wolves.pack", "private").search(console.text)
        reach_the_vote(console)
        stop(console)

    with TerminalSession("resume", **text_only) as console:
        console.expect("vote.result")
        assert not console.times_said("ask.speech")
        exile_five(console)


def test_phones_are_started_from_the_set_up_and_give_a_name():
    settings = {"speaker": "none", "microphone": "none", "host": "127.0.0.1", "port": 0}
    with TerminalSession("play", "--players=12", **settings) as console:
        console.answer("setup.offer_phones", "1")
        console.expect("setup.ready")
        address, code = re.search(r"(http://127\S+)/#(\d+)", console.scrollback).groups()
        assert "█" in console.scrollback  # the QR code
        with closing(PhoneClient(address).join(code, 12)) as phone:
            phone.send("name", name="Anna")
            assert console.expect("phones.named") == "Welcome, Anna, seat 12."
            assert phone.latest("view")["seats"][11]["name"] == "Anna"
