import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from narrator.devices.hearing.sound import RATE, resample
from tests.devices.hearing.speech import room, said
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
