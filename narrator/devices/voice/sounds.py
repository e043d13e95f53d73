"""The sounds and the night ambience, generated from voices/sounds/sounds.toml."""

import random
from functools import cache
from typing import Any

import numpy as np

from narrator.common import paths
from narrator.common.files import read_toml
from narrator.devices.audio.mixer import Clip
from narrator.devices.audio.samples import RATE, Samples, faded, silence
from narrator.table.ports import Sound

GAP_SECONDS = 0.1  # This much silence separates a sound from speech before or after it.


def clip(name: Sound) -> Clip:
    return Clip(sound(name), pause_seconds=GAP_SECONDS, max_wait_seconds=GAP_SECONDS)


def pitches(name: Sound) -> list[float]:
    """Every frequency in a sound, in hertz."""
    recipe = _recipes()[name]
    harmonics = range(1, len(recipe["harmonics"]) + 1)
    return [hertz * harmonic for hertz in recipe["notes_hz"] for harmonic in harmonics]


@cache
def sound(name: Sound) -> Samples:
    recipe = _recipes()[name]
    time = np.arange(round(recipe["ring_seconds"] * RATE)) / RATE
    envelope = np.exp(-4 * time / recipe["ring_seconds"])
    step = round(recipe["step_seconds"] * RATE)
    mix = np.zeros(step * (len(recipe["notes_hz"]) - 1) + len(time), np.float32)
    for index, hertz in enumerate(recipe["notes_hz"]):
        note = sum(
            strength * np.sin(2 * np.pi * hertz * harmonic * time)
            for harmonic, strength in enumerate(recipe["harmonics"], 1)
        )
        mix[index * step :][: len(time)] += faded(note * envelope, 0.006)
    mix *= recipe["peak"] / np.abs(mix).max()
    return mix


@cache
def ambience() -> Samples:
    """A loop with no seam: everything in it repeats a whole number of times."""
    recipe = _recipes()["ambience"]
    chance = random.Random(0)
    loop = silence(recipe["seconds"])
    hertz = np.fft.rfftfreq(len(loop), 1 / RATE)
    # The noise sounds like wind, with enough hiss to cover the clicks of keys.
    strengths = hertz / (hertz + 120) / (hertz + recipe["wind_hz"]) ** 0.9
    phases = np.frombuffer(chance.randbytes(len(hertz)), np.uint8) * (2 * np.pi / 256)
    loop += np.fft.irfft((strengths * np.exp(1j * phases)).astype(np.complex64), len(loop))
    loop *= recipe["wind_level"] / loop.std()
    turn = np.linspace(0, 2 * np.pi, len(loop), endpoint=False, dtype=np.float32)
    loop *= 1 + 0.2 * np.sin(turn) + 0.12 * np.sin(3 * turn + 1)
    time = np.arange(round(0.12 * RATE)) / RATE
    for pitch in recipe["crickets_hz"]:
        chirp = np.sin(2 * np.pi * pitch * time) * np.sin(3 * np.pi * time / 0.12) ** 2
        start = chance.randrange(RATE // 2)
        while start + len(chirp) < len(loop):
            loop[start:][: len(chirp)] += chirp * recipe["cricket_level"] * chance.uniform(0.5, 1)
            start += round(chance.uniform(0.4, 0.9) * RATE)
    return loop


@cache
def _recipes() -> dict[str, Any]:
    return read_toml(paths.shipped("voices") / "sounds" / "sounds.toml")
