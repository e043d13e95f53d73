"""The queue of events that devices post to, on the real clock."""

import math
import sys
import threading
import time
from queue import Empty, SimpleQueue

from narrator.table.events import Event, Suspended

# Waits are kept short, because Windows delivers Ctrl-C only between them.
_LONGEST_WAIT_SECONDS = 1.0
# So the clock is read every second, and a gap as long as this means that the program was stopped.
SUSPENSION_SECONDS = 4.0


def _seconds_with_sleep() -> float:
    """A clock that runs on while the machine sleeps. Only on Windows is that the usual one."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class WallClockInbox:
    """Its clock stands still while the program is suspended, so that nobody loses his time."""

    def __init__(self) -> None:
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._lock = threading.Lock()
        self._last_read: tuple[float, float] | None = None  # It is None until the first wait.
        self._lost_seconds = 0.0

    def post(self, event: Event) -> None:
        self._events.put(event)

    def next(self, until: float | None) -> Event | None:
        self._last_read = self._last_read or (time.monotonic(), _seconds_with_sleep())
        while (left := (math.inf if until is None else until) - self.now()) > 0:
            try:
                return self._events.get(timeout=min(left, _LONGEST_WAIT_SECONDS))
            except Empty:
                continue
        return None

    def now(self) -> float:
        with self._lock:
            steady, with_sleep = time.monotonic(), _seconds_with_sleep()
            if last := self._last_read:
                self._last_read = steady, with_sleep
                if with_sleep - last[1] > SUSPENSION_SECONDS:
                    self._lost_seconds += steady - last[0]
                    self._events.put(Suspended())
            return steady - self._lost_seconds
