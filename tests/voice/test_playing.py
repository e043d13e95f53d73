"""The loudspeaker and the earpiece on the virtual sound card, with their faults."""

import os
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest

from narrator.common import paths
from narrator.devices.voice import earpiece as earpiece_module
from narrator.devices.voice import engine
from narrator.devices.voice.earpiece import open_earpiece
from narrator.devices.voice.loudspeaker import open_loudspeaker
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Fault, Mended, Spoken
from tests.support.models import piper_voice, transcribe
from tests.support.soundcard import RATE, SoundCard, wait_until

pytestmark = pytest.mark.realtime
WORDS = ["open your eyes", "close your eyes", "player seven", "player twelve"]
WAKE = PublicLine("wake", "Open your eyes.")
LONG = PublicLine("long", "This goes on and on. " * 40)


class Room:
    def __init__(self, card, stack):
        self.card, self._stack, self.events = card, stack, []

    def loudspeaker(self, voice="espeak", device="speaker"):
        opened = open_loudspeaker(self.events.append, language="en", voice=voice, device=device)
        return self._stack.enter_context(closing(opened))

    def earpiece(self, device="earpiece"):
        opened = open_earpiece(self.events.append, language="en", device=device)
        return self._stack.enter_context(closing(opened))

    def story(self, length):
        """The events so far, once there are this many."""
        wait_until(lambda: len(self.events) >= length, f"{length} events in {self.events}")
        return [f"{e.part} fault" if isinstance(e, Fault) else e for e in self.events]

    def hear(self, loudspeaker, line=WAKE):
        heard, before = self.card.record("speaker"), self.events.count(Spoken(line))
        loudspeaker.say(line)
        wait_until(lambda: self.events.count(Spoken(line)) > before, "the line")
        heard.wait(0.1)
        return transcribe(heard.samples(), phrases=WORDS)


@pytest.fixture
def room(monkeypatch):
    with SoundCard() as card, ExitStack() as stack:
        card.use(monkeypatch)
        yield Room(card, stack)


def until_sound(recorder):
    wait_until(lambda: recorder.samples().any(), "sound")


def until_quiet(recorder, seconds=0.7):
    until_sound(recorder)
    wait_until(lambda: not recorder.samples()[-int(seconds * RATE) :].any(), "quiet", 15)
    return recorder.samples()


def helpers(word):
    """This process's own helpers with that word in their command."""
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            own = f"PPid:\t{os.getpid()}\n" in status.read_text()
            if own and word in status.with_name("cmdline").read_text().split("\0"):
                found.append(int(status.parent.name))
        except OSError:
            continue
    return found


def test_a_line_is_heard_whole_before_spoken_and_hush_cuts_one_short(room, capfd):
    loudspeaker = room.loudspeaker()
    assert room.hear(loudspeaker) == "open your eyes"
    heard = room.card.record("speaker")
    loudspeaker.say(LONG)
    loudspeaker.say(WAKE)
    until_sound(heard)
    loudspeaker.hush()
    assert room.story(3) == [Spoken(WAKE), Spoken(LONG), Spoken(WAKE)]
    assert "eyes" not in transcribe(until_quiet(heard), phrases=[*WORDS, "this goes on and on"])
    with pytest.raises(TypeError):
        loudspeaker.say(PrivateLine("role", "You are the Seer."))
    with pytest.raises(TypeError):
        loudspeaker.prepare([PrivateLine("role", "You are the Seer.")])
    loudspeaker.close()
    assert helpers("speaker") + helpers("espeak") == []
    assert capfd.readouterr() == ("", "")


ONLY_48_KHZ = """
import sounddevice
def refusing(make):
    def open_stream(**options):
        if options["samplerate"] != 48000:
            raise sounddevice.PortAudioError("Invalid sample rate")
        return make(**options)
    return open_stream
sounddevice.RawOutputStream = refusing(sounddevice.RawOutputStream)
"""


def test_a_card_that_takes_only_48_khz_plays_at_the_right_pitch(room, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(ONLY_48_KHZ)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    loudspeaker, heard = room.loudspeaker(), room.card.record("speaker")
    loudspeaker.sound("listening")
    samples = until_quiet(heard, 0.3)
    assert np.abs(np.fft.rfft(samples, 30 * RATE)).argmax() / 30 == pytest.approx(1175, abs=15)
    assert room.story(0) == []


def test_a_pulled_speaker_frees_the_game_and_is_taken_back(room):
    loudspeaker, heard = room.loudspeaker(), room.card.record("speaker")
    loudspeaker.say(LONG)
    until_sound(heard)
    room.card.unplug("speaker")
    assert room.story(2) == ["speaker fault", Spoken(LONG)]
    loudspeaker.say(WAKE)
    assert (room.events[-1], loudspeaker.working) == (Spoken(WAKE), False)
    room.card.plug("speaker")
    assert room.story(4)[3:] == [Mended("speaker")]
    assert room.hear(loudspeaker) == "open your eyes"


def test_stalled_playback_is_noticed_and_recovered_from(room):
    loudspeaker, heard = room.loudspeaker(), room.card.record("speaker")
    loudspeaker.say(LONG)
    until_sound(heard)
    with room.card.stalled("speaker"):
        assert room.story(2) == ["speaker fault", Spoken(LONG)]
    assert room.story(3)[2:] == [Mended("speaker")]
    assert room.hear(loudspeaker) == "open your eyes"


def test_without_portaudio_the_game_goes_on(room, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    room.loudspeaker().say(LONG)
    assert room.story(2) == ["portaudio fault", Spoken(LONG)]


@pytest.mark.parametrize(("voice", "blow"), [("john", "SIGKILL"), ("espeak", "SIGSTOP")])
def test_a_dead_or_hung_engine_loses_no_line_and_is_restarted(room, monkeypatch, voice, blow):
    if voice == "john":
        piper_voice()
    monkeypatch.setitem(engine.RENDER_SECONDS, "espeak", 2)
    loudspeaker = room.loudspeaker(voice)
    loudspeaker.wait_prepared()
    [helper] = helpers(loudspeaker.profile.engine)
    os.kill(helper, getattr(signal, blow))
    assert room.hear(loudspeaker) == "open your eyes"
    assert set(room.story(3)) == {"speech_engine fault", Spoken(WAKE), Mended("speech_engine")}
    assert len(helpers("narrator.devices.voice.synthesiser")) == 1


def test_a_prepared_line_needs_no_engine_and_others_do_not_block(room, tmp_path, monkeypatch):
    with closing(room.loudspeaker()) as first:
        first.prepare([WAKE])
        first.wait_prepared()
    (tmp_path / "pyttsx3.py").write_text("raise OSError('no espeak')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    loudspeaker = room.loudspeaker()
    assert room.hear(loudspeaker) == "open your eyes"
    loudspeaker.say(LONG)
    assert set(room.story(3)) == {"speech_engine fault", Spoken(WAKE), Spoken(LONG)}
    assert not loudspeaker.working


def test_a_secret_goes_to_the_earpiece_alone_and_passing_lines_give_way(room):
    room.loudspeaker().wait_prepared()
    earpiece = room.earpiece()
    assert earpiece.settle()
    public, private = room.card.record("speaker"), room.card.record("earpiece")
    earpiece.show(PrivateLine("check", "Player 7."))
    earpiece.show(PrivateLine("echo", "Open your eyes.", passing=True))
    earpiece.show(PrivateLine("tally", "Player 12.", passing=True))
    assert transcribe(until_quiet(private, 1), phrases=WORDS) == "player seven player twelve"
    assert not public.samples().any()
    assert [file for file in paths.home().rglob("*") if file.is_file()] == []
    private = room.card.record("earpiece")
    earpiece.show(PrivateLine("long", LONG.text))
    until_sound(private)
    earpiece.clear()
    assert np.ptp(np.flatnonzero(until_quiet(private))) < 10 * RATE
    assert room.events == []


@pytest.mark.parametrize(("name", "speaking"), [("earpiece", True), ("card_earpiece", False)])
def test_a_pulled_earpiece_leaks_nothing_and_is_taken_back(room, name, speaking):
    room.loudspeaker()
    earpiece = room.earpiece(name)
    assert earpiece.settle()
    public, private = room.card.record("speaker"), room.card.record("earpiece")
    if speaking:
        earpiece.show(PrivateLine("long", LONG.text))
        until_sound(private)
    room.card.unplug("earpiece")
    assert room.story(1) == ["earpiece fault"]
    earpiece.show(PrivateLine("check", "Player 12."))
    room.card.plug("earpiece")
    assert room.story(2) == ["earpiece fault", Mended("earpiece")]
    private = room.card.record("earpiece")
    earpiece.show(PrivateLine("check", "Player 7."))
    assert transcribe(until_quiet(private), phrases=WORDS) == "player seven"
    assert not public.samples().any()


def test_an_earpiece_that_is_not_its_own_device_is_refused(room):
    public = room.card.record("speaker")
    room.loudspeaker(device=None)
    causes = {"speaker": "same device", "default": "any device", "x": "choose from"}
    for count, (name, cause) in enumerate(causes.items(), 1):
        room.earpiece(name).show(PrivateLine("check", "Player 7."))
        assert room.story(count) == ["earpiece fault"] * count
        assert cause in room.events[-1].detail
    public.wait(0.3)
    assert not public.samples().any()


def test_the_earpieces_dead_engine_is_noticed_in_silence(room, monkeypatch):
    monkeypatch.setattr(earpiece_module, "TRIAL_SECONDS", 0.2)
    assert room.earpiece().settle()
    with monkeypatch.context() as without:
        without.setenv("PATH", "")
        assert room.story(1) == ["earpiece fault"]
    assert room.story(2)[1] == Mended("earpiece")
