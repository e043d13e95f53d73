"""A piece of hardware that is looked after by a thread of its own."""

import threading
from abc import ABC, abstractmethod
from contextlib import suppress

from narrator.table.events import Fault, Mended, Part, Post

RETRY_SECONDS = 1.0
_CLOSE_SECONDS = 2.0


class HardwareDriver(ABC):
    """Posts one Fault when the part is missing or breaks, and Mended when it is back.

    Any exception counts as a fault: the libraries' backends each raise their own.
    """

    part: Part

    def __init__(self, post: Post) -> None:
        self.working = False
        self._post = post
        self._faulty = False
        self._closing = threading.Event()
        self._wake = threading.Event()  # Setting this ends a wait in `_serve` early.
        self._thread = threading.Thread(target=self._run, name=self.part, daemon=True)

    def start(self) -> None:
        """Try to connect before starting the thread, so that `working` is right at once."""
        self._try_to_connect()
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join(_CLOSE_SECONDS)

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _serve(self) -> None:
        """Wait briefly for work and do it. Called again and again while the part works."""

    @abstractmethod
    def _disconnect(self) -> None:
        """Release the hardware. This is also called after a `_connect` that failed half way."""

    def _run(self) -> None:
        while not self._closing.is_set():
            if self.working:
                try:
                    self._serve()
                except Exception as error:
                    self._fail(error)
            elif not self._closing.wait(RETRY_SECONDS):
                self._try_to_connect()
        self._release()

    def _try_to_connect(self) -> None:
        try:
            self._connect()
        except Exception as error:
            self._fail(error)
            return
        self.working = True
        if self._faulty:
            self._faulty = False
            self._post(Mended(self.part))

    def _fail(self, error: Exception) -> None:
        self._release()
        if not self._faulty:
            self._faulty = True
            self._post(Fault(self.part, str(error) or type(error).__name__))

    def _release(self) -> None:
        self.working = False
        with suppress(Exception):
            self._disconnect()
