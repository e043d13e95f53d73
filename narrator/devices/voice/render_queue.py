"""The order of the engine's work: lines wanted now, then the newest batch of lines to come."""

import itertools
import threading
from collections.abc import Callable, Iterable
from functools import partial
from queue import Empty, PriorityQueue
from typing import NamedTuple

from narrator.devices.voice.engine import RenderInterruptedError
from narrator.devices.voice.speech import Speech

NOW, AHEAD, LAST = range(3)
ENGINE_CHECK_SECONDS = 1.0


class _Job(NamedTuple):
    urgency: int
    batch: int  # Batch numbers count down, so that the newest batch sorts first.
    number: int
    work: Callable[[], object]


class RenderQueue:
    """One thread runs all the jobs. Any thread may add one."""

    def __init__(self, speech: Speech) -> None:
        self._speech = speech
        self._queue: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._preparing: str | None = None
        self._closed = False
        threading.Thread(target=self._run, daemon=True, name="rendering").start()

    def now(self, work: Callable[[], object], texts: tuple[str, ...]) -> None:
        """Run this next, interrupting any rendering ahead unless its text is one of `texts`."""
        with self._lock:
            self._add(NOW, work)
            if self._preparing not in (None, *texts):
                self._speech.interrupt()
            self._preparing = None

    def ahead(self, texts: Iterable[str]) -> None:
        batch = -next(self._numbers)
        for text in dict.fromkeys(texts):
            self._add(AHEAD, partial(self._prepare, text), batch)

    def last(self, work: Callable[[], object]) -> None:
        self._add(LAST, work)

    def close(self) -> None:
        self._closed = True

    def _add(self, urgency: int, work: Callable[[], object], batch: int = 0) -> None:
        self._queue.put(_Job(urgency, batch, next(self._numbers), work))

    def _prepare(self, text: str) -> None:
        self._preparing = text
        try:
            self._speech.prepare(text)
        finally:
            with self._lock:  # The lock keeps a late `interrupt` from hitting the next job.
                self._preparing = None

    def _run(self) -> None:
        urgency = AHEAD
        while not self._closed:
            # Loading an engine takes seconds, so it is never done in the middle of a line.
            if urgency != NOW:
                self._speech.keep_engine_running()
            try:
                job = self._queue.get(timeout=ENGINE_CHECK_SECONDS)
                urgency = job.urgency
                job.work()
            except Empty:
                urgency = AHEAD
            except RenderInterruptedError:
                self._queue.put(job)
