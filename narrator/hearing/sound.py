"""Sound at the recogniser's rate, and how loud it was."""

import math

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
FRAME = 160  # samples; levels and positions on the tape count in frames
FRAMES_A_SECOND = RATE // FRAME
SILENCE_DB = -110.0
SPEECH_DB = -22.0  # the recogniser is given speech whose loudest part is at this level

_WINDOW = np.hanning(3 * FRAME)
_VOICE_BINS = slice(4, 150)  # 130 to 5000 Hz: no hum, thumps or offset
_SMOOTHING = 9


def frames(seconds: float) -> int:
    return round(seconds * FRAMES_A_SECOND)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


class Resampler:
    """A windowed-sinc filter for a stream. Its output does not depend on the size of the blocks."""

    def __init__(self, rate: int, to_rate: int = RATE) -> None:
        common = math.gcd(rate, to_rate)
        self._up, self._down = to_rate // common, rate // common
        cutoff = min(1.0, to_rate / rate)
        reach = 1 if rate == to_rate else math.ceil(16 / cutoff)
        lags = np.arange(1 - reach, reach + 1) - np.arange(self._up)[:, None] / self._up
        window = np.cos(np.pi * lags / (2 * reach)) ** 2
        self._filters = (cutoff * np.sinc(cutoff * lags) * window).astype(np.float32)
        self._held = np.zeros(reach - 1, np.float32)
        self._position = 0  # of the next output in `_held`, in steps of 1/up of a sample

    def convert(self, block: Samples) -> Samples:
        held, taps = np.concatenate([self._held, block]), self._filters.shape[1]
        positions = np.arange(self._position, (len(held) - taps + 1) * self._up, self._down)
        used, self._position = divmod(self._position + len(positions) * self._down, self._up)
        self._held = held[used:]
        if not len(positions):
            return held[:0]
        spans = np.lib.stride_tricks.sliding_window_view(held, taps)[positions // self._up]
        converted: Samples = np.einsum("ij,ij->i", spans, self._filters[positions % self._up])
        return converted


class Tape:
    """The last few seconds, addressed in frames since listening began. Before that is silence."""

    def __init__(self, seconds: float) -> None:
        self.now = 0
        self._samples = np.zeros(frames(seconds) * FRAME, np.float32)
        self._powers = np.zeros(frames(seconds))
        self._levels = np.full(frames(seconds), SILENCE_DB)

    def record(self, samples: Samples) -> None:
        """Add a whole number of frames."""
        count = len(samples) // FRAME
        self.now += count
        _push(self._samples, samples)
        recent = self._samples[-(count + 2) * FRAME :]
        spans = np.lib.stride_tricks.sliding_window_view(recent, len(_WINDOW))[::FRAME]
        spectra = np.abs(np.fft.rfft(spans * _WINDOW)[:, _VOICE_BINS]) ** 2
        _push(self._powers, spectra.sum(1) * 2 / (len(_WINDOW) * (_WINDOW**2).sum()))
        box = np.full(_SMOOTHING, 1 / _SMOOTHING)
        smooth = np.convolve(self._powers[1 - count - _SMOOTHING :], box, "valid")
        _push(self._levels, 10 * np.log10(smooth + 10 ** (SILENCE_DB / 10)))

    def levels(self, start: int, end: int) -> NDArray[np.float64]:
        """Decibels below full scale, one a frame."""
        return self._levels[self._index(start) : self._index(end)]

    def loudest(self, start: int, end: int) -> float:
        return float(self.levels(start, end).max(initial=SILENCE_DB))

    def samples(self, start: int, end: int) -> Samples:
        return self._samples[self._index(start) * FRAME : self._index(end) * FRAME].copy()

    def _index(self, frame: int) -> int:
        return max(0, len(self._levels) - self.now + frame)


def _push(store: NDArray[np.floating], new: NDArray[np.floating]) -> None:
    store[: -len(new)] = store[len(new) :]
    store[-len(new) :] = new
