"""One open browser page, and the frames that wait to be sent to it."""

import asyncio
from collections import deque
from collections.abc import Iterable

from narrator.devices.phones import limits


class Page:
    """Sending only queues, so that a slow phone holds up nobody."""

    def __init__(self, address: str) -> None:
        self.address = address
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

    async def next_frame(self) -> str:
        while not self._backlog:
            self._frame_waiting.clear()
            await self._frame_waiting.wait()
        self._backlog_bytes -= len(self._backlog[0])
        return self._backlog.popleft()


def send_all(pages: Iterable[Page], frame: str) -> None:
    for page in pages:
        page.send(frame)
