"""Mono audio for playback, and conversions to and from 16-bit PCM."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # Sample values run from -1 to 1.
RATE = 22050  # Everything is played at the voices' own sample rate, in hertz.


def from_pcm(pcm: bytes) -> Samples:
    samples = np.frombuffer(pcm, "<i2").astype(np.float32)
    samples /= 32768
    return samples


def to_pcm(samples: Samples) -> bytes:
    return np.asarray(samples.clip(-1, 1) * 32767, "<i2").tobytes()


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def faded(samples: Samples, seconds: float) -> Samples:
    """Fade both ends, so that the sound neither starts nor ends with a click."""
    edge = np.linspace(0, 1, min(round(seconds * RATE), len(samples) // 2))
    result = samples.astype(np.float32)
    result[: len(edge)] *= edge
    result[len(result) - len(edge) :] *= edge[::-1]
    return result
