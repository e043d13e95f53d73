import itertools
import os
import random
import shutil
import subprocess
import sys
from contextlib import closing
from typing import get_args

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from narrator.cli.voices import command as voices
from narrator.common.errors import UserError
from narrator.devices.audio.samples import RATE
from narrator.devices.voice import profiles, sounds, text
from narrator.devices.voice.cache import SpeechCache
from narrator.devices.voice.processing import BEAT_SECONDS, stretched
from narrator.devices.voice.recording import Recording
from narrator.devices.voice.speech import Speech
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.ports import Sound
from tests.support.models import piper_voice, transcribe
from tests.support.needs import need


@pytest.fixture(autouse=True)
def espeak():
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")


def pieces(line):
    return [phrase.pieces for phrase in text.segments(line)]


def write_profile(name, content):
    profiles.own_folder().mkdir(parents=True, exist_ok=True)
    (profiles.own_folder() / name).write_bytes(content.encode())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("He has 1.5 votes. Player ７?", [("He has 1.5 votes.",), ("Player 7?",)]),
        ("Point! One… two… three!", [("Point!",), ("One", "two", "three!")]),
        ("天黑请闭眼。一……二……三！", [("天黑请闭眼。",), ("一", "二", "三！")]),
        ("[[h@l'oU]] <b>\x01100S\ud800", [("h@l'oU b 100S",)]),
        (" … . ", []),
    ],
)
def test_lines_are_cut_into_plain_pieces(line, expected):
    assert pieces(line) == expected


def test_cutting_loses_no_word_and_leaves_no_long_piece():
    chance = random.Random(1)
    words = ["wolf ", "17, ", "night. ", "狼人", "，", "… ", "x" * 70, "1.5 ", " "]
    for _ in range(200):
        line = "".join(chance.choices(words, k=chance.randrange(40)))
        cut = list(itertools.chain(*pieces(line)))
        assert [*filter(str.isalnum, "".join(cut))] == [*filter(str.isalnum, line)]
        assert all(len(piece) <= text.LONGEST_PIECE for piece in cut)


@pytest.mark.parametrize("rate", [0.5, 1.3, 2.5])
def test_speed_changes_length_but_not_pitch(rate):
    tone = np.sin(2 * np.pi * 200 * np.arange(RATE) / RATE).astype(np.float32)
    result = stretched(tone, rate)
    assert len(result) / RATE == pytest.approx(1 / rate, abs=0.02)
    assert np.abs(np.fft.rfft(result)).argmax() * RATE / len(result) == pytest.approx(200, abs=3)


def test_espeak_keeps_its_pace_when_the_setting_is_lost():
    program = """
import sys, pyttsx3
from narrator.devices.voice.synthesiser import load_espeak
render = load_espeak("en-us", "120")
before = render("Night falls on the village.")
pyttsx3.init().setProperty("rate", 200)
while pyttsx3.init().getProperty("rate") != 200:
    pass
print(len(render("Night falls on the village.")) / len(before), file=sys.stderr)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert float(result.stderr.split()[-1]) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("voice", ["john", "espeak"])
def test_each_engine_is_clear_even_and_keeps_the_beat(voice):
    if voice == "john":
        piper_voice()
    lines = ["open your eyes", "close your eyes", "who wants to speak", "one two three"]
    events = []
    with closing(Speech(events.append, "en", voice)) as speech:
        said = [speech.render(text.segments(line)[0], 1) for line in lines]
        count = speech.render(text.segments("One… two… three!")[0], 1)
    assert (speech.profile, events) == (profiles.named(voice), [])
    assert [transcribe(samples, RATE, lines) for samples in said] == lines
    for samples in said:
        assert 0.09 < samples.std() < 0.15
        assert samples[0] == samples[-1] == 0
        assert np.abs(samples).max() < 0.96
    sounding = np.flatnonzero(count)
    starts = sounding[1:][np.diff(sounding) > 0.15 * RATE] / RATE
    assert starts == pytest.approx([BEAT_SECONDS, 2 * BEAT_SECONDS], abs=0.05)


def test_piper_in_windows_gives_the_sound_of_the_whole_network():
    onnx = piper_voice()
    from narrator.devices.voice import piper_session

    phonemes = np.random.default_rng(1).integers(14, 40, (1, 120))
    no_noise = np.array([0, 1, 0], np.float32)
    inputs = {"input": phonemes, "input_lengths": np.array([120]), "scales": no_noise}
    session = piper_session.WindowedSession(onnx)
    [whole] = piper_session.open_session(str(onnx), onnx.parent).run(None, inputs)
    assert session._decoder
    assert whole.size > 2 * piper_session.WINDOW_FRAMES * 256
    np.testing.assert_allclose(session.run(None, inputs)[0], whole, atol=1e-4)


def test_the_sounds_differ_and_neither_they_nor_the_loop_click():
    made = [sounds.sound(name) for name in get_args(Sound)]
    pitches = sorted(np.abs(np.fft.rfft(s, 4 * RATE)).argmax() for s in made)
    assert all(high / low > 1.1 for low, high in itertools.pairwise(pitches))
    assert all(s[0] == s[-1] == 0 for s in made)
    loop = sounds.ambience()
    assert abs(loop[0] - loop[-1]) < 4 * np.diff(loop).std()


def test_the_cache_keeps_to_its_limit_and_drops_the_longest_unused(tmp_path):
    cache, samples = SpeechCache(tmp_path, limit_bytes=10_000), np.full(1000, 0.5, np.float32)
    for key in "abcd":
        cache.put(key, samples)
    for file in tmp_path.iterdir():
        os.utime(file, (1, 1))
    assert cache.get("a") == pytest.approx(samples, abs=1e-4)
    for key in "ef":
        cache.put(key, samples)
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 10_000
    assert all(cache.get(key) is not None for key in "aef")


def test_a_damaged_or_unwritable_cache_is_only_a_miss(tmp_path):
    SpeechCache(tmp_path).put("a", np.ones(100, np.float32))
    [file] = tmp_path.iterdir()
    for content in (file.read_bytes()[:-3], bytes(4), bytes(204)):
        file.write_bytes(content)
        assert SpeechCache(tmp_path).get("a") is None
    SpeechCache(file).put("a", np.ones(100, np.float32))
    assert SpeechCache(file).get("a") is None


@pytest.mark.parametrize(
    ("language", "line"), [("zh", "天黑请闭眼，三号出局。"), ("de", "Gute Nacht, Spieler 7.")]
)
def test_a_recording_in_another_language(tmp_path, language, line):
    with Recording(tmp_path / "a.wav", language=language, voice="espeak") as recording:
        recording.pause(1)
        recording.say(PublicLine("a", line))
        with pytest.raises(TypeError):
            recording.say(PrivateLine("a", line))
    samples, _ = soundfile.read(tmp_path / "a.wav")
    assert not samples[: RATE // 2].any()
    # An English voice would take twice as long, saying "Chinese letter" for each.
    assert 1 < np.ptp(np.flatnonzero(samples)) / RATE < 4


@pytest.mark.parametrize(
    ("name", "language", "message"),
    [("no/a.wav", "en", "cannot be written"), ("a.wav", "qq", "no voice called 'qq'")],
)
def test_a_failed_recording_says_why_and_leaves_nothing(tmp_path, name, language, message):
    recording = Recording(tmp_path / name, language=language, voice=None)
    with pytest.raises(UserError, match=message), recording:
        recording.say(PublicLine("a", "Hello."))
    assert not list(tmp_path.glob("*a.wav*"))


def test_a_hosts_profile_saved_on_windows_is_listed_and_previewed(tmp_path):
    write_profile(
        "Granny.TOML",
        '\ufeffLanguage = "ＥN"\r\nengine = " eSpeak"\r\nvoice = "en-us+f3"\r\ndefault = true\r\n',
    )
    assert "granny     en  espeak" in CliRunner().invoke(voices).output
    assert profiles.espeak_for("en-GB").voice == "en-us+f3"
    result = CliRunner().invoke(voices, ["GRANNY", "--wav", str(tmp_path / "a.wav")])
    assert (result.exit_code, soundfile.info(tmp_path / "a.wav").duration > 2) == (0, True)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("", "a.toml: voice is missing"),
        ('voice = "../x"', "should be a name"),
        ('voice = "x"\npase = 1', "did you mean 'pace'"),
        ('voice = "x"\npace = 9', "pace = '9': should be less than or equal to 2"),
    ],
)
def test_a_bad_profile_is_named(extra, message):
    write_profile("a.toml", f'language = "en"\nengine = "piper"\n{extra}')
    with pytest.raises(UserError, match=message):
        profiles.profiles()


def test_a_voice_that_is_not_installed_gives_way_and_an_unknown_one_is_refused():
    write_profile("a.toml", 'language = "fr"\nengine = "piper"\nvoice = "absent"')
    assert profiles.choose("fr", "a").voice == "fr"
    with pytest.raises(UserError, match="did you mean 'john'"):
        profiles.choose("en", "jon")


SUSPENDED_WHILE_RENDERING = """
import os, signal, subprocess
from narrator.devices.voice import engine, profiles

engine.RENDER_SECONDS["espeak"] = 3
voice = engine.SpeechEngine(profiles.espeak_for("en"))
voice.render("ready")
game, helper = os.getpid(), voice._helper._process.pid
os.kill(helper, signal.SIGSTOP)
subprocess.Popen(f"sleep 0.2; kill -STOP {game}; sleep 4; kill -CONT {game} {helper}", shell=True)
print(len(voice.render("open your eyes")))
voice.stop()
"""


def test_a_suspension_is_not_taken_for_a_hung_engine():
    command = [sys.executable, "-c", SUSPENDED_WHILE_RENDERING]
    assert int(subprocess.check_output(command)) > RATE / 2
