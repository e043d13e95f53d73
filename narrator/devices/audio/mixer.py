"""Plays clips in turn over a background loop. It has no device or clock, and counts in frames."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from narrator.devices.audio.samples import RATE, Samples, silence

CUT_SECONDS = 0.015
DUCKED = 0.3  # The ambience drops to this share of its level while a clip plays.
DUCK_SECONDS = 0.15
SWELL_SECONDS = 1.5


@dataclass(eq=False)
class Clip:
    """A sound to play. It keeps its place in the queue while `samples` is still being rendered."""

    samples: Samples | None = None
    pause_seconds: float = 0.0  # This much silence follows the clip, before the next one.
    # The previous clip's pause is shortened to at most this.
    max_wait_seconds: float = float("inf")
    done: Callable[[], None] | None = None
    dropped: bool = False


class Mixer:
    def __init__(self) -> None:
        self.volume = 1.0
        self.ended: list[Clip] = []  # Finished clips collect here until the caller removes them.
        self._queue: deque[Clip] = deque()
        self._position = 0  # This many frames of the first clip have been played.
        self._pause_frames = 0
        self._quiet_frames = 0  # This many frames have passed since the last clip ended.
        self._overlay = silence(0)
        self._ambience = silence(1)
        self._ambience_on = False
        self._ambience_level = 0.0
        self._ambience_position = 0
        self._gain: float | None = None

    @property
    def busy(self) -> bool:
        """Is there anything to play now?"""
        ready = bool(self._queue) and self._queue[0].samples is not None
        return ready or len(self._overlay) > 0 or self._ambience_on or self._ambience_level > 0

    @property
    def queued(self) -> bool:
        return bool(self._queue)

    def add(self, clip: Clip) -> None:
        self._queue.append(clip)

    def overlay(self, samples: Samples) -> None:
        """Play a short sound at once, together with the clips, so that none has to wait for it."""
        self._overlay = samples

    def ambience(self, loop: Samples | None) -> None:
        self._ambience_on = loop is not None
        if loop is not None:
            self._ambience = loop

    def cut(self, wanted: Callable[[Clip], bool] = lambda clip: True) -> None:
        """Drop these clips, fading out the one that is playing. They still end in their order."""
        for index, clip in enumerate(self._queue):
            if wanted(clip) and not clip.dropped:
                rest = silence(0)
                if index == 0 and self._position and clip.samples is not None:
                    rest = clip.samples[self._position :][: round(CUT_SECONDS * RATE)]
                    rest = rest * _ramp(1, 0, len(rest))
                if index == 0:
                    self._position = self._pause_frames = 0
                clip.samples, clip.pause_seconds, clip.dropped = rest, 0.05, True

    def abandon(self) -> None:
        """End every clip at once, unheard."""
        self.cut()
        self.ended += self._queue
        self._queue.clear()
        self._position, self._overlay = 0, silence(0)

    def rest(self, seconds: float) -> None:
        """Count time during which nothing was mixed as part of the current pause."""
        self._quiet_frames += round(seconds * RATE)

    def mix(self, frames: int) -> Samples:
        block = np.zeros(frames, np.float32)
        self._add_ambience(block)
        overlay, self._overlay = self._overlay[:frames], self._overlay[frames:]
        block[: len(overlay)] += overlay
        filled = 0
        while filled < frames and self._queue and self._queue[0].samples is not None:
            filled += self._add_clip(block[filled:])
        self._quiet_frames += frames - filled
        gain = self.volume**2  # Squaring makes the volume setting closer to perceived loudness.
        block *= _ramp(gain if self._gain is None else self._gain, gain, frames)
        self._gain = gain
        return block

    def _add_clip(self, block: Samples) -> int:
        """Play some of the first clip, or of the pause before it. Returns the frames used."""
        clip = self._queue[0]
        assert clip.samples is not None
        pause = int(min(self._pause_frames, clip.max_wait_seconds * RATE)) - self._quiet_frames
        if pause > 0 and len(clip.samples) and not self._position:
            self._quiet_frames += min(pause, len(block))
            return min(pause, len(block))
        part = clip.samples[self._position : self._position + len(block)]
        block[: len(part)] += part
        self._position += len(part)
        if self._position == len(clip.samples):
            if self._position:
                self._pause_frames, self._quiet_frames = round(clip.pause_seconds * RATE), 0
            self._position = 0
            self.ended.append(self._queue.popleft())
        return len(part)

    def _add_ambience(self, block: Samples) -> None:
        before, seconds = self._ambience_level, len(block) / RATE
        target = (DUCKED if self._queue else 1.0) if self._ambience_on else 0.0
        if before == target == 0:
            return
        fall = seconds / (DUCK_SECONDS if before > DUCKED else SWELL_SECONDS)
        self._ambience_level = min(max(target, before - fall), before + seconds / SWELL_SECONDS)
        places = np.arange(self._ambience_position, self._ambience_position + len(block))
        self._ambience_position = (self._ambience_position + len(block)) % len(self._ambience)
        loop = self._ambience.take(places, mode="wrap")
        block += loop * _ramp(before, self._ambience_level, len(block))


def _ramp(start: float, end: float, frames: int) -> Samples | float:
    """Change a level smoothly, since a sudden step would click."""
    return end if start == end else np.linspace(start, end, frames, dtype=np.float32)
