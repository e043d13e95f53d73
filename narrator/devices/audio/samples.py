"""Mono audio, as the speaking side passes it round."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # from -1 to 1
RATE = 22050  # of everything that is played: the voices' own


def from_pcm(pcm: bytes) -> Samples:
    samples = np.frombuffer(pcm, "<i2").astype(np.float32)
    samples /= 32768
    return samples


def to_pcm(samples: Samples) -> bytes:
    return np.asarray(samples.clip(-1, 1) * 32767, "<i2").tobytes()


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def faded(samples: Samples, seconds: float) -> Samples:
    """With soft edges, so that it neither starts nor ends with a click."""
    edge = np.linspace(0, 1, min(round(seconds * RATE), len(samples) // 2))
    result = samples.astype(np.float32)
    result[: len(edge)] *= edge
    result[len(result) - len(edge) :] *= edge[::-1]
    return result
