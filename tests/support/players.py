"""Players who answer aloud, in synthetic voices."""

import io
import shutil
import subprocess
import time
from functools import cache
from itertools import cycle, islice

import soundfile

from tests.support.needs import need

VOICES = ("en-gb", "en-us+f3")
TONE_SECONDS = 0.5  # from the microphone's opening until the listening tone has died away
ASKING_SECONDS, PATIENCE_SECONDS = 20, 5
TRIES = 6


@cache
def _spoken(text, voice):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    wave = subprocess.check_output(["espeak-ng", "--stdout", "-s150", f"-v{voice}", text])
    return soundfile.read(io.BytesIO(wave), dtype="float32")


def say_until(card, text, reaction, first_voice=0):
    """Say it after the tone, and again while nothing happens. Returns the reaction."""
    for voice in islice(cycle(VOICES), first_voice, first_voice + TRIES):
        if result := _within(ASKING_SECONDS, reaction, unless=card.microphone_is_open):
            return result
        if result := _within(TONE_SECONDS, reaction):
            return result
        card.speak(*_spoken(text, voice))
        if result := _within(PATIENCE_SECONDS, reaction):
            return result
    raise AssertionError(f"the moderator never reacted to {text!r}")


def _within(seconds, reaction, unless=lambda: False):
    deadline = time.monotonic() + seconds
    while not (result := reaction()) and time.monotonic() < deadline and not unless():
        time.sleep(0.05)
    return result
