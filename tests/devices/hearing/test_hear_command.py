import io
import json
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import soundfile

from narrator.devices.hearing.recordings import read_sound
from narrator.devices.hearing.sound import RATE, resample
from tests.devices.hearing.speech import room, said
from tests.support.command import narrator
from tests.support.models import vosk_model


def run_hear(*arguments, model=None):
    chosen = f"vosk_model={model or vosk_model()}"
    command = [sys.executable, "-m", "narrator", "hear", "--set", chosen, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_one_line_for_each_file_and_one_for_the_unreadable(tmp_path):
    right = resample(said("player seven"), RATE, 44100)
    soundfile.write(tmp_path / "七 stereo.flac", np.stack([0 * right, right], axis=1), 44100)
    soundfile.write(tmp_path / "two.wav", room("nobody", 2.0, "thirteen"), RATE, "FLOAT")
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), RATE)
    (tmp_path / "notes.wav").write_text("no sound")
    names = ["七 stereo.flac", "notes.wav", "two.wav", "gone.wav", "empty.wav"]

    done = run_hear("--question", "seat", "--players", 12, *(tmp_path / name for name in names))

    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"file": str(tmp_path / "七 stereo.flac"), "answers": [7]},
        {"file": str(tmp_path / "two.wav"), "answers": ["pass"]},
        {"file": str(tmp_path / "empty.wav"), "answers": []},
    ]
    [message] = done.stderr.splitlines()
    assert done.returncode == 2
    assert "notes.wav: is not a readable WAV or FLAC" in message and "1 more" in message


def test_a_command(tmp_path):
    soundfile.write(tmp_path / "call.wav", said("moderator done"), RATE)
    done = run_hear("--question", "command", tmp_path / "call.wav")
    assert (done.returncode, json.loads(done.stdout)["answers"]) == (0, ["done"])


@pytest.mark.parametrize(
    ("question", "text", "answers"),
    [
        ("seats", "three, five and eight", [[3, 5, 8]]),
        ("Sheriff.Badge", "give it to four", [4]),
        ("yes-no", "no, seven", [7]),
    ],
)
def test_any_question_can_be_named(tmp_path, question, text, answers):
    soundfile.write(tmp_path / "said.wav", room(text), RATE)
    done = run_hear("--question", question, tmp_path / "said.wav")
    assert json.loads(done.stdout)["answers"] == answers


def test_an_unknown_question():
    done = run_hear("--question", "death.shot", "any.wav")
    assert (done.returncode, "did you mean 'death.shoot'" in done.stderr) == (2, True)


def test_no_model(tmp_path):
    done = run_hear("--question", "seat", "any.wav", model=tmp_path)
    assert done.returncode == 2
    assert done.stderr == f"narrator: {tmp_path}: is not the folder of a whole, small Vosk model\n"


@pytest.mark.parametrize("device", ["none", "no such microphone"])
def test_no_microphone(device):
    done = run_hear("--question", "seat", "--set", f"microphone={device}")
    assert done.returncode == 2
    assert "cannot listen" in done.stderr.splitlines()[-1]


def test_a_flac_written_to_a_pipe_and_a_model_one_level_down(tmp_path):
    soundfile.write(file := tmp_path / "piped.flac", room("seven"), RATE)
    # An encoder that cannot seek back leaves the header's length and checksum at zero.
    flac = bytearray(file.read_bytes())
    flac[22:42] = bytes(20)
    file.write_bytes(flac)
    (tmp_path / "unzipped").symlink_to(vosk_model())
    done = run_hear("--question", "seat", file, model=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["answers"]) == (0, [7])


def wav_at(rate):
    soundfile.write(file := io.BytesIO(), np.zeros(1000), rate, format="WAV")
    return file.getvalue()


UNUSABLE = {
    "odd.wav": (wav_at(383_999), "claims 383,999 samples a second"),
    "fast.wav": (wav_at(768_000), "the limits are 4,000 and 384,000"),
    "memo.m4a": (b"\0\0\0\x1cftypM4A \0\0\2\0M4A isomiso2" + bytes(99), "ffmpeg -i"),
    "memo.webm": (b"\x1a\x45\xdf\xa3\x87\x42\x82\x84webm" + bytes(99), "ffmpeg -i"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_is_refused_before_the_model_is_loaded(tmp_path, monkeypatch, name):
    content, cause = UNUSABLE[name]
    (tmp_path / name).write_bytes(content)
    monkeypatch.setenv("NARRATOR_VOSK_MODEL", str(vosk_model()))
    monkeypatch.setattr("narrator.devices.hearing.model.load_tested", pytest.fail)
    assert cause in narrator("hear", "--question", "seat", tmp_path / name).complaint


@pytest.mark.parametrize("rate", [11_025, 44_101, 352_800, 384_000])
def test_a_recorders_rate_is_read(tmp_path, rate):
    soundfile.write(tmp_path / "tenth.wav", np.zeros(rate // 10), rate)
    assert len(read_sound(tmp_path / "tenth.wav")) == pytest.approx(RATE / 10, abs=2)


def test_a_thousand_channels_take_little_memory(tmp_path):
    soundfile.write(tmp_path / "wide.wav", np.zeros((24, 1000)), 384_000)
    tracemalloc.start()
    try:
        sound = read_sound(tmp_path / "wide.wav")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(sound) == 1 and peak < 20_000_000
