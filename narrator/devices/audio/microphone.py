"""The microphone. It is open only between `start` and `stop`."""

from collections.abc import Callable

from narrator.devices.audio import wire
from narrator.devices.audio.device import STALL_SECONDS, AudioDevice
from narrator.devices.audio.samples import Samples, from_pcm
from narrator.table.events import Post

RATE = 16000

OnBlock = Callable[[Samples, int], None]


class Microphone(AudioDevice):
    """`on_block` gets mono samples and their rate, on the microphone's own thread."""

    def __init__(self, post: Post, device: str | None, on_block: OnBlock) -> None:
        self._on_block = on_block
        self._wanted = False
        super().__init__(post, "microphone", RATE, device)

    @property
    def started(self) -> bool:
        """True between `start` and `stop`, whether or not the device works."""
        return self._wanted

    def start(self) -> None:
        self._wanted = True
        self.wake()

    def stop(self) -> None:
        self._wanted = False
        self.wake()

    def _serve(self) -> None:
        # When the microphone is stopped, it is opened only to check that it is there. Nothing is
        # recorded.
        rate = self._open().rate
        if self._wanted:
            self._record(rate)
        else:
            self._mark_working()
        self._command(wire.SHUT)
        while not self._wanted:
            self._next(None)

    def _record(self, rate: int) -> None:
        self._command(wire.START)
        while self._wanted:
            kind, body = self._next(STALL_SECONDS)
            if kind == wire.AUDIO:
                self._mark_working()
                if self._wanted:
                    self._on_block(from_pcm(body), rate)


MicrophoneFactory = Callable[[Post, str | None, OnBlock], Microphone]
