import errno
import os

import pytest

from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.table.events import Heard
from tests.support.acts import named_causes
from tests.support.day import DEAL, after, day, dusk, says
from tests.support.table import Table, scripted


def test_a_misheard_result_is_read_back_and_does_not_count():
    table = day()
    table.on("vote.result", *says(table, "player seven", "number two"))
    dusk(table.on("read_back.vote.leader", *says(table, "no", "yes")))
    assert "Player 7. Is that right?" in table.text
    assert sorted(table.state.causes) == [2, 10]


def test_two_close_seats_are_asked_about():
    table = day().on("vote.result", Heard("9", "5"))
    dusk(table.on("hearing.which", *says(table, "nine")))
    assert "Was that player 5, or player 9?" in table.text
    assert 9 in table.state.causes


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("10#", "dead"),
        ("11#", "no_such_seat"),
        ("x#", "not_understood"),
        ("7" * 999 + "#", "too_long"),
    ],
)
def test_a_bad_answer_is_refused_with_its_reason(keys, reason):
    table = dusk(day().on("vote.result", keys).on(f"refused.{reason}", "2#"))
    assert 2 in table.state.causes
    assert ("sound", "refused") in [entry[1:] for entry in table.heard]


def test_a_tie_by_voice_and_by_keys_leads_to_a_runoff():
    spoken = day()
    spoken.on("vote.result", *says(spoken, "tie")).on("vote.who_tied", *says(spoken, "two"))
    spoken.on("list.more", *says(spoken, "nine", "moderator undo", "done"))
    spoken.on("list.dropped", *says(spoken, "seven"))
    for table in (spoken, day().on("vote.result", "0702#")):
        assert "We vote again, between players 2 and 7." in dusk(table).text


def test_a_roll_call_is_taken_on_request_and_its_count_read_out_once():
    table = day(scripted(wolves_kill=[10], exile_vote=[2, 2, 2, 7, 7, "pass"]))
    dusk(table.on("vote.result", *says(table, "roll call")))
    assert table.said.count("ask.exile.vote") == 9
    assert table.text.count("Player 2 has 3 votes, from players 1, 2 and 3.") == 1
    assert table.said.index("read_back.vote.tally") < table.said.index("exile.chosen")


def test_a_count_that_is_disowned_is_taken_again():
    table = day(scripted(wolves_kill=[10], exile_vote=[2] * 9 + [7] * 9), voting="roll_call")
    assert sorted(dusk(table.on("read_back.vote.tally", "0#")).state.causes) == [7, 10]


@pytest.mark.parametrize(
    "settings", [{"blind": True}, {"deal": DEAL.replace("knight", "bomb_man")}]
)
def test_a_blind_table_or_a_bomb_needs_a_roll_call(settings):
    assert "vote.result" not in dusk(day(**settings)).said


def test_own_pads_vote_at_once_and_unheard():
    table = day().give_pads(10)
    table.on(
        "vote.own_stations", lambda: [table.press("2#", f"pad:{n}", n) for n in range(9, 0, -1)]
    )
    assert after(dusk(table), "vote.own_stations", 2) == ["vote.tally", "exile.chosen"]


def test_a_restart_loses_no_hidden_ballot():
    table = day().give_pads(3)
    table.on("vote.own_stations", lambda: (table.press("2#", "pad:3"), table.press("c", after=1)))
    table.until("status.day").play()
    again = Table(scripted()).until("night.later").resume(latest_game())
    assert "Player 2 has 1 vote, from player 3." in again.text


def test_a_speech_is_warned_and_ended_by_its_timer():
    table = day(speech_seconds=60).on("ask.speech", "").until("ask.speech", 2).play()
    assert after(table, "ask.speech", 3) == ["timer.warning", "timer.up", "ask.speech"]
    assert 60 < table.time_of("timer.up") - table.time_of("ask.speech") < 66


def test_a_pause_stops_the_timer_and_more_time_adds_to_it():
    table = day(speech_seconds=60)
    table.on("ask.speech", *says(table, "moderator pause")).on("speech.go_on", "", "")
    table.on(
        "command.paused", lambda: table.clock.post(lambda: table.speak("moderator resume"), 500)
    )
    table.on("timer.warning", *says(table, "moderator more time")).until("timer.up").play()
    assert 590 < table.time_of("timer.up") - table.time_of("ask.speech") < 610


def test_with_timers_off_and_in_any_vote_the_moderator_waits():
    table = day(timers=False)
    table.on("ask.speech", lambda: table.press("#", after=9000))
    dusk(table.on("vote.result", lambda: table.press("2#", after=9000)))
    assert not [line for line in table.said if line.startswith("timer.")]


def test_during_a_speech_no_lone_word_is_listened_for():
    table, grammars = day(), []
    table.on(
        "ask.speech", lambda: (grammars.append(table.ears.grammar), table.speak("moderator done"))
    )
    table.until("ask.speech", 2).play()
    assert not grammars[0].answers
    assert all(phrase.startswith("moderator ") for phrase in grammars[0].addressed)


def test_a_self_destruct_stops_the_speech_and_is_confirmed_by_key():
    table, listening = day(), []
    table.on("ask.speech", *says(table, "moderator player three self destructs"))
    table.on("claim.explode", lambda: (listening.append(table.ears.grammar), table.press("1#")))
    assert named_causes(dusk(table).state.causes)[3] == ("self_destruct",)
    assert listening == [None]
    assert not {"timer.up", "vote.result"} & set(table.said)


def test_a_claim_that_is_not_confirmed_costs_nothing():
    table = day().on("ask.speech", "*").on("menu.list", "13#").on("menu.which_seat", "7#")
    assert sorted(dusk(table.on("claim.explode", "0#")).state.causes) == [10]


def test_only_a_claimants_own_pad_confirms():
    table = day().give_pads(3)
    table.on("ask.speech", *says(table, "moderator player three self destructs"))
    table.on("refused.own_station", lambda: table.press("1#", "pad:3"))
    assert 3 in dusk(table).state.causes
    assert "refused.own_station" in table.said


def test_the_knight_duels_by_voice():
    table = day().on("ask.speech", *[None] * 5)
    table.on("ask.speech", *says(table, "moderator duel")).on(
        "ask.duel.target", *says(table, "two")
    )
    assert named_causes(dusk(table).state.causes)[2] == ("duel",)


def test_undo_is_announced_and_stops_at_the_dawn():
    table = day(night_last_words="first_night").on("ask.last_words", "d", None)
    dusk(table.on("ask.speech", None, "d"))
    assert "refused.no_undo" in table.said
    assert "I have taken back the last answer.\nPlayer 1, please." in table.text


def test_a_second_warning_eliminates_once_it_is_confirmed_by_key():
    table = day()
    table.on("ask.speech", *says(table, "moderator warn player nine"), "*")
    dusk(table.on("menu.list", "9#", "4#").on("menu.which_seat", "9#"))
    assert named_causes(table.state.causes)[9] == ("discipline",)


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("status", "9 are alive: players 1, 2, 3, 4, 5, 6, 7, 8 and 9."),
        ("roles", "The Knight may duel once"),
        ("help", "You can call me"),
        ("no gestures", "No gestures or signals, please."),
        ("remove nine", "Player 9 has left the game."),
    ],
)
def test_commands_by_voice(phrase, text):
    table = day()
    assert text in dusk(table.on("vote.result", *says(table, f"moderator {phrase}"))).text


def test_repeat_goes_further_back_on_request():
    table = day()
    table.on("ask.speech", *says(table, "moderator repeat", "moderator earlier"))
    said = dusk(table).said
    assert (said.count("discussion.clockwise"), said.count("dawn.dead")) == (2, 2)


def test_a_key_cuts_a_line_short():
    table = day()
    table.on("setup.ready", lambda: (table.press("#"), table.press("#", after=1)))
    table.until("deal.box").play()
    assert table.time_of("deal.box") - table.time_of("opening.rules") == pytest.approx(1)


def test_a_player_can_hear_his_role_again_but_only_openly():
    table = day().on("ask.speech", "*").on("menu.list", "11#").on("menu.which_seat", "4#")
    table.until("vote.result").play()
    assert table.outputs["screen"].lines[-3].text.startswith("You are the Seer.")
    assert "Everyone but player 4, look away" in table.text


def test_a_full_disk_is_announced_by_day_and_loses_nothing(monkeypatch):
    table, write = day(), os.write

    def full(descriptor, content):
        write(descriptor, content[:5])
        raise OSError(errno.ENOSPC, "No space left on device")

    table.on("wolves.wake", lambda: monkeypatch.setattr(os, "write", full))
    table.on("ask.speech", lambda: (monkeypatch.setattr(os, "write", write), table.press("#")))
    table.until("vote.result").play()
    assert table.said.index("dawn.wake") < table.said.index("fault.disk")
    assert "mended.disk" in table.said
    assert named_causes(peek(latest_game()).game().state.causes) == {10: ("wolves",)}


def test_status_speaks_of_a_revealed_idiot_as_alive():
    table = day(scripted(wolves_kill=[10], exile_vote=[6]), DEAL.replace("knight", "idiot"))
    table.on("vote.result", None, "c").until("status.voteless").play()
    assert table.text.splitlines()[-3:-1] == ["Player 10 was a Villager.", "Player 6 is the Idiot."]
