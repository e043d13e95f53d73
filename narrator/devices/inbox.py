"""The queue of events that devices post to, on the real clock."""

import time
from queue import Empty, SimpleQueue

from narrator.table.events import Event

# Waits are kept short, because Windows delivers Ctrl-C only between them.
_LONGEST_WAIT_SECONDS = 1.0


class WallClockInbox:
    def __init__(self) -> None:
        self._events: SimpleQueue[Event] = SimpleQueue()

    def now(self) -> float:
        return time.monotonic()

    def post(self, event: Event) -> None:
        self._events.put(event)

    def next(self, until: float | None) -> Event | None:
        while until is None or self.now() < until:
            left = _LONGEST_WAIT_SECONDS if until is None else until - self.now()
            try:
                return self._events.get(timeout=max(0, min(left, _LONGEST_WAIT_SECONDS)))
            except Empty:
                continue
        return None
