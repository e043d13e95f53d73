"""Synthetic speech for the listener. espeak-ng says a text the same way every time."""

import io
import shutil
import subprocess
from functools import cache

import numpy as np
import soundfile

from narrator.bench.clips import LabelledClip, in_room, levelled
from narrator.devices.hearing.listener import Listener
from narrator.devices.hearing.sound import RATE, resample
from narrator.table.events import Noted
from tests.support.needs import need

SPEECH = "I have thought about it all night, and I am sure that player four is lying to us"


@cache
def said(text, voice="en-us"):
    """With no silence at either end."""
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    wav = subprocess.check_output(["espeak-ng", "-v", voice, "-s", "150", "--stdout", text])
    sound, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    sound = resample(sound, rate)
    audible = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 100)
    return levelled(sound[audible[0] : audible[-1]])


def room(*parts, talker=None, below_db=0):
    """Texts, sounds and pauses in seconds, one after another, with faint hiss all round."""
    return in_room(
        LabelledClip("test", np.concatenate([*map(_sound, parts)]), None), talker, below_db
    )


def _sound(part):
    if isinstance(part, float):
        return np.zeros(round(part * RATE), np.float32)
    return said(part) if isinstance(part, str) else part


def hear(model, grammar, sound, rate=RATE, block=800):
    listener = Listener(model, grammar, rate)
    blocks = (sound[start : start + block] for start in range(0, len(sound), block))
    results = [result for block in blocks for result in listener.feed(block)] + listener.finish()
    return [result for result in results if not isinstance(result, Noted)]
