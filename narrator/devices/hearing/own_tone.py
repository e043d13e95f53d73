"""Keeping the moderator's own accepting tone out of what he hears.

He sounds it as soon as a lone word is noted, and listens on in case a correction follows.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from narrator.devices.hearing.sound import RATE, Samples
from narrator.devices.voice.sounds import pitches

_NEAR_HZ = 75
_TONE_SHARE = 0.85  # A block is the tone if this much of its power is at the tone's pitches.
_WAIT_SECONDS = 0.8  # The tone and its echo have come and gone within this time.
_LOWEST_HZ = 130  # This leaves out hum.


class ToneFilter:
    def __init__(self) -> None:
        self._samples_left = 0
        self._last: Samples | None = None

    def expect_tone(self) -> None:
        self._samples_left = round(_WAIT_SECONDS * RATE)

    def without_tone(self, block: Samples) -> Samples:
        """A block that holds only the tone is replaced by the last one that did not."""
        is_expected, self._samples_left = self._samples_left > 0, self._samples_left - len(block)
        if self._last is None or not (is_expected and _is_tone(block)):
            self._last = block
        return self._last


def _is_tone(block: Samples) -> bool:
    power = np.abs(np.fft.rfft(block * np.hanning(len(block)))) ** 2
    at_pitches, audible = _bins(len(block))
    return bool(power[at_pitches].sum() > _TONE_SHARE * power[audible].sum())


@cache
def _bins(length: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    distances = np.abs(hertz[:, None] - np.array(pitches("accepted")))
    return distances.min(axis=1) <= _NEAR_HZ, hertz >= _LOWEST_HZ
