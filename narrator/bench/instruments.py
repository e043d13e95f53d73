"""Timing the real speaker, and replacing what the real microphone hears with a recording.

Any sound card will do, since this needs no loop from its output to its input.
"""

import time
from collections import deque

import numpy as np

from narrator.devices.audio.device import StreamInfo
from narrator.devices.audio.microphone import Microphone, OnBlock
from narrator.devices.audio.samples import Samples
from narrator.table.events import Post

GAP_SECONDS = 0.06  # A sound counts as a new one after this much silence.


class Onsets:
    """Finds when each sound in a stream is heard: when the card takes it, plus its latency."""

    def __init__(self, rate: int, latency_seconds: float, heard_at: list[float]) -> None:
        self._rate, self._latency_seconds, self._heard_at = rate, latency_seconds, heard_at
        self._sent = 0
        self._last_sounding = -rate
        # These are the starts of sounds not yet played, in seconds from the start of the stream.
        self._coming: deque[float] = deque()
        self._taken_seconds = 0.0

    def sent(self, pcm: bytes) -> None:
        sounding = self._sent + np.flatnonzero(np.frombuffer(pcm, "<i2"))
        self._sent += len(pcm) // 2
        if len(sounding):
            gaps = np.diff(sounding, prepend=self._last_sounding)
            self._coming += (sounding[gaps > GAP_SECONDS * self._rate] / self._rate).tolist()
            self._last_sounding = int(sounding[-1])

    def taken(self, seconds: float, now: float) -> None:
        while self._coming and self._coming[0] < seconds:
            into_block = self._coming.popleft() - self._taken_seconds
            self._heard_at.append(now + self._latency_seconds + into_block)
        self._taken_seconds = seconds


class PlaybackTimer:
    """A `PlaybackObserver` that notes when each sound is heard."""

    def __init__(self) -> None:
        self.heard_at: list[float] = []  # The times are on the monotonic clock.
        self.enabled = True  # The timer is turned off while processor time is measured.
        self._onsets: Onsets | None = None

    def opened(self, stream: StreamInfo) -> None:
        self._onsets = Onsets(stream.rate, stream.latency_seconds, self.heard_at)

    def sent(self, pcm: bytes) -> None:
        if self.enabled and self._onsets:
            self._onsets.sent(pcm)

    def played(self, seconds: float) -> None:
        if self.enabled and self._onsets:
            self._onsets.taken(seconds, time.monotonic())


class DubbedMicrophone(Microphone):
    """A real microphone whose blocks are overwritten with the sound given to `dub`, or silence."""

    def __init__(self, post: Post, device: str | None, on_block: OnBlock) -> None:
        self.openings = 0
        self.rate = 0
        # This is the monotonic time at which the dub's first sample would have been recorded.
        self.dubbed_at = 0.0
        self._pass_on = on_block
        self._dubs: deque[Samples] = deque()
        self._rest: Samples = np.zeros(0, np.float32)
        super().__init__(post, device, self._replace)

    def start(self) -> None:
        self.openings += 1
        super().start()

    def dub(self, sound: Samples) -> None:
        """Replace any earlier sound with this one, which must be at the microphone's `rate`."""
        self._dubs.append(sound)

    def _replace(self, block: Samples, rate: int) -> None:
        self.rate = rate
        while self._dubs:
            self._rest, self.dubbed_at = self._dubs.popleft(), time.monotonic() - len(block) / rate
        part, self._rest = self._rest[: len(block)], self._rest[len(block) :]
        block[: len(part)], block[len(part) :] = part, 0
        self._pass_on(block, rate)
