"""The real program on the virtual sound card, with its loudspeaker echoing into its microphone."""

import pytest

from tests.support.console import TerminalSession
from tests.support.lines import seats_in, terse_pack
from tests.support.models import vosk_model
from tests.support.overhearing import overhear
from tests.support.players import NOT_HEARD, Players

pytestmark = pytest.mark.realtime

# Vosk transcribes the recorded game, and at a faster rate it mishears words and could miss a leak.
SETTINGS = {"voice": "espeak", "rate": 1.3, "verbosity": "brief", "night_turns": "quick"}
SETTINGS |= {"discussion": "both"}
QUESTIONS = (
    *("setup.players", "setup.so_many", "setup.ready", "setup.after"),
    *("vote.result", "read_back.", "status.sheriff"),
)
# The other lines are cut to a word.
IN_FULL = (
    *(*QUESTIONS, *NOT_HEARD, "ask.", "station.call", "night.", "seer.check", "dawn.dead"),
    *("timer.", "exile.chosen", "end.parity", "stop.goodbye", "deal.box"),
    *("wolves.kill", "election.won"),
)


def play_the_night(console, card):
    """By keys. Returns the two Villagers who will die."""
    roles = console.take_roles()
    seats = {role: [seat for seat in roles if roles[seat] == role] for role in roles.values()}
    victim, checked, _ = seats["villager"]
    console.expect("wolves.kill")
    assert seats_in(console.secret("wolves.pack")) == seats["werewolf"]
    assert not card.microphone_is_open()
    console.type(f"0{victim}\r")
    console.expect("seer.check")
    console.secret("prompt.seat")
    console.type(f"0{checked}\r")
    assert seats_in(console.secret("seer.result.good")) == [checked]
    return victim, checked


def test_a_whole_game_with_every_answer_of_the_day_spoken_as_a_sentence(card, tmp_path):
    speaker = card.record("speaker")
    settings = SETTINGS | {"vosk_model": vosk_model()}
    settings["pack"] = terse_pack(tmp_path / "terse", keep=IN_FULL)
    with TerminalSession("play", "--seed=1", env=card.env, **settings) as console:
        players = Players(console, card)
        console.expect("setup.players")
        assert seats_in(players.say("we have six players", "setup.so_many")[1]) == [6]
        players.say("yes, that's right", "setup.ready")
        players.say("we are ready", "deal.box")
        victim, exiled = play_the_night(console, card)

        assert seats_in(console.expect("dawn.dead")) == [victim]
        console.expect("ask.last_words")
        players.say("good luck everyone, I'm done", "ask.sheriff.candidates")
        sheriff, rival = [seat for seat in range(1, 7) if seat not in (victim, exiled)][-2:]
        assert seats_in(players.say(f"only player {sheriff}", "election.won")[1]) == [sheriff]
        console.expect("ask.sheriff.direction")
        players.say("go left", "ask.sheriff.start")
        players.say(f"start from player {rival}", "ask.speech")

        assert seats_in(players.say("moderator, who is the sheriff?", "status.sheriff")[1]) == [
            sheriff
        ]
        while players.say("that's all from me", "ask.speech", "ask.discussion")[0] == "ask.speech":
            pass
        players.say("moderator, let's vote", "vote.result")
        assert console.times_said("ask.speech") == 5 and not console.times_said("timer.up")
        _, read_back = players.say(f"I think it's player {rival}", "read_back.vote.leader")
        assert seats_in(read_back) == [rival]
        _, read_back = players.say(f"no, it should be player {exiled}", "read_back.vote.leader")
        assert seats_in(read_back) == [exiled]
        players.say("yes, that's right", "exile.chosen")
        assert "the wolves win" in console.expect("end.parity")

        assert console.expect("setup.after").endswith("done?")  # which is one of its answers
        players.keep_silent(speaker)
        players.say("we are done", "stop.goodbye")
        assert console.wait() == 0

    captions = [row for row in console.scrollback.splitlines() if row.endswith((".", "?", "!"))]
    words, secrets = overhear(speaker.samples(), captions)
    expected = ("how many are playing", "night falls on the village", "the wolves win")
    for phrase in expected:
        assert f" {phrase} " in f" {words} ", words
    # The last word must be played before the exit. By itself it is easily misheard, as "the by".
    assert words.partition("thank you for playing ")[2].endswith(("by", "bye")), words
    assert not secrets, words
