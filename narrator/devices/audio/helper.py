"""The game's end of a helper process."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from io import BufferedIOBase
from typing import IO, cast

from narrator.devices.audio import wire

ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # This makes malloc return large buffers to the system when they are freed.
    "MALLOC_MMAP_THRESHOLD_": "131072",
    "ORT_DISABLE_TELEMETRY": "1",
}


class HelperProcess:
    """Runs a module in a child process, and raises OSError if that cannot be started.

    When the process ends, `receive` gets one last FAILED message.
    """

    def __init__(self, module: str, arguments: list[str], receive: Callable[[wire.Message], None]):
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ENVIRONMENT,
            # This keeps Ctrl-C from the helper, so that the game handles it.
            start_new_session=True,
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._receive = receive
        self._reader = threading.Thread(target=self._read, daemon=True, name=module)
        self._reader.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, kind: bytes, body: bytes = b"") -> None:
        # If the process has died, the reader thread reports it.
        with suppress(OSError, ValueError):
            self._input.write(wire.packed(kind, body))
            self._input.flush()

    def end(self) -> None:
        """Kill the process. No message is delivered after this."""
        self._receive = lambda message: None
        self._process.kill()
        self._reader.join(1)
        with suppress(OSError):
            self._input.close()

    def _read(self) -> None:
        with cast(BufferedIOBase, self._process.stdout) as pipe:
            for message in wire.messages(pipe):
                self._receive(message)
        cause = f"its process ended with status {self._process.wait()}"
        self._receive((wire.FAILED, cause.encode()))
