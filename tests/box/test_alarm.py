import subprocess
import sys

import pytest

from tests.support.models import transcribe
from tests.support.soundcard import SoundCard


@pytest.mark.realtime
def test_a_box_says_why_it_cannot_start():
    command = [sys.executable, "-m", "narrator", "play", "--box", "--players", "3"]
    with SoundCard() as card:
        speaker = card.record("speaker")
        run = subprocess.run(command, env=card.env, capture_output=True, text=True, timeout=120)
        speaker.wait(0.3)
        heard = transcribe(speaker.samples(), phrases=["i cannot start", "players", "welcome"])
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "cannot start" in heard
