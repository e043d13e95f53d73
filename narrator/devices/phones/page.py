"""One open browser page, and the frames that wait to be sent to it."""

import asyncio
from collections import deque
from collections.abc import Iterable
from typing import Literal

from narrator.devices.phones import limits
from narrator.devices.phones.messages import Unseating, unseated

PageState = Literal["unidentified", "lobby", "waiting", "seated", "watching", "hosting"]


class Page:
    """Sending only queues, so that a slow phone holds up nobody."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.state: PageState = "unidentified"
        self.token = ""  # It holds this page's seat, its request, or the host's place.
        self.dropped = asyncio.Event()
        self._backlog: deque[str] = deque()
        self._backlog_bytes = 0
        self._frame_waiting = asyncio.Event()

    def send(self, *frames: str) -> None:
        if self.dropped.is_set():
            return
        self._backlog.extend(frames)
        self._backlog_bytes += sum(map(len, frames))
        self._frame_waiting.set()
        if self._backlog_bytes > limits.BACKLOG_BYTES:
            self.dropped.set()

    def shut_out(self, reason: Unseating) -> None:
        """The page starts again from the room code. It must be in no channel by now."""
        self.state, self.token = "unidentified", ""
        self.send(unseated(reason))

    async def next_frame(self) -> str:
        while not self._backlog:
            self._frame_waiting.clear()
            await self._frame_waiting.wait()
        self._backlog_bytes -= len(self._backlog[0])
        return self._backlog.popleft()


def send_all(pages: Iterable[Page], frame: str) -> None:
    for page in pages:
        page.send(frame)
