"""Noticing a key that stays down."""

import threading
import time
from collections.abc import Hashable, Iterable

from narrator.table.events import Fault, Mended, Post

STUCK_SECONDS = 5.0


class HeldKeys:
    """Posts one Fault while any of the box's keys is stuck, without saying which key."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._since: dict[tuple[object, Hashable], float] = {}
        self._stuck = False
        self._lock = threading.Lock()

    @property
    def any_down(self) -> bool:
        return bool(self._since)

    def report(self, source: object, down: Iterable[Hashable]) -> None:
        """Report every key that is down on one source. Call it regularly, changed or not."""
        now = time.monotonic()
        with self._lock:
            others = {key: since for key, since in self._since.items() if key[0] is not source}
            self._since = others | {(source, k): self._since.get((source, k), now) for k in down}
            stuck = any(now - since > STUCK_SECONDS for since in self._since.values())
            if stuck != self._stuck:
                self._stuck = stuck
                self._post(Fault("stuck_key") if stuck else Mended("stuck_key"))
