"""Parts that break in the middle of a game on the box, and come back."""

import errno
import os
import signal
from pathlib import Path

import pytest

from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from tests.support.acts import last_act
from tests.support.lines import seats_in
from tests.support.models import vosk_model
from tests.support.overhearing import is_quiet, next_secret, overhear
from tests.support.players import say_until
from tests.support.soundcard import wait_until
from tests.support.table import Table, scripted

pytestmark = pytest.mark.realtime

DEAL = "seer,werewolf,villager,werewolf,villager,villager"


def fill_the_disk(monkeypatch):
    write, home = os.write, os.environ["NARRATOR_HOME"]

    def refusing(descriptor, content):
        if str(Path(f"/proc/self/fd/{descriptor}").readlink()).startswith(home):
            write(descriptor, content[:5])  # a disk fills in the middle of a record
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(descriptor, content)

    monkeypatch.setattr(os, "write", refusing)


def speech_engine_pid():
    """Among this process's own children."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            if parent == os.getpid() and b"synthesiser" in (process / "cmdline").read_bytes():
                return int(process.name)
        except OSError:  # it has just ended
            continue
    return None


def saved_state():
    return peek(latest_game()).game().state


def test_at_night_the_earpiece_and_a_pad_are_pulled_and_the_disk_fills(box, monkeypatch):
    card, pad = box.card, box.pads.plug()
    speaker, earpiece = card.record("speaker"), card.record("earpiece")
    box.start(f"--deal={DEAL}", earpiece="earpiece", rate=1.5)
    box.answer("setup.ready")
    for seat in range(1, 7):
        box.answer("station.call", seat)

    # PulseAudio moves a stream whose device has gone to the default one, which is the loudspeaker.
    box.sit_out("wolves.kill")
    since = earpiece.seconds
    wait_until(lambda: not is_quiet(earpiece.samples(since)), "the start of the secret")
    card.unplug("earpiece")
    box.hear("fault.earpiece")
    box.hear("station.lost")
    card.plug("earpiece")
    earpiece = card.record("earpiece")
    box.hear("mended.earpiece")
    box.hear("wolves.kill")
    assert next_secret(earpiece, 0) == ("pack", 2, 4)

    box.press("05#", pad)
    pad.unplug()
    box.hear("fault.number_pad")
    pad = box.pads.plug(socket=2)
    pad.wait_until_taken()
    box.hear("turn.again")

    box.sit_out("seer.check")
    assert "mended.number_pad" in box.said
    with monkeypatch.context() as disk:
        fill_the_disk(disk)
        since = earpiece.seconds
        box.press("04#", pad)
        assert next_secret(earpiece, since) == ("checked", 4, "wolf")
        box.sit_out("ask.last_words")
        assert box.said.index("fault.disk") > box.said.index("dawn.wake"), "it told of the Seer"
        assert not last_act(saved_state(), "check")
    assert box.seats_of("dawn.dead") == [5], "the pack's pick was lost with the pad"

    box.press("#", pad)
    box.hear("mended.disk")
    assert last_act(saved_state(), "check") and 5 not in saved_state().alive
    words, secrets = overhear(speaker.samples(), [line.text for line in box.lines])
    assert "night falls on the village" in words and not secrets


def test_by_day_a_key_sticks_the_voice_dies_playback_stalls_and_the_microphone_is_pulled(box):
    card = box.card
    Table(scripted(wolves_kill=5), deal=DEAL, sheriff=False).until("ask.speech", 3).play()
    box.start(microphone="microphone", vosk_model=vosk_model())
    box.answer("setup.resume", "1")  # as after a power cut
    speakers = [box.hear("ask.speech")]

    box.pins.hold("a")  # "repeat", which answers nothing
    box.hear("fault.stuck_key")
    box.hear("speech.go_on")
    box.press("#")
    speakers.append(box.hear("ask.speech"))
    box.pins.hold("")
    box.hear("mended.stuck_key")
    box.hear("speech.go_on")

    os.kill(engine := wait_until(speech_engine_pid, "the engine"), signal.SIGKILL)
    box.hear("fault.speech_engine")
    box.hear("mended.speech_engine")
    box.hear("speech.go_on")
    assert speech_engine_pid() not in (engine, None)

    with card.stalled("speaker"):
        box.press("#")
        box.hear("fault.speaker")
    speaker = card.record("speaker")
    box.hear("mended.speaker")
    speakers.append(box.hear("ask.speech", "speech.go_on"))
    assert not is_quiet(speaker.samples())
    assert len({seats_in(line.text)[0] for line in speakers}) == 3

    box.press("#")
    box.hear("vote.result")
    box.press("3")
    card.unplug("microphone")
    box.hear("fault.microphone")
    box.hear("vote.result")
    box.press("#")
    box.hear("read_back.vote.leader")
    assert box.seats_of("read_back.vote.leader") == [3]
    card.plug("microphone")
    box.hear("mended.microphone")
    box.hear("read_back.vote.leader")
    say_until(card, "yes", lambda: "exile.chosen" in box.said)
    box.hear("end.parity")


def test_a_night_turn_waits_for_the_only_keypad(box):
    box.start("--players=6")
    box.enrol()
    box.sit_out("deal.wake")
    box.pins.broken = True
    box.hear("fault.keypad")
    for _ in range(40):
        box.sit_out_one_wait()
    assert box.said[-1] == "fault.keypad", "a turn ran out with no keys to answer it"
    box.pins.broken = False
    box.hear("mended.keypad")
    box.hear("turn.again")
