"""Measuring in a fresh process, with a terminal and a data folder of its own."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from narrator.bench.figures import LeftOutError
from narrator.common import paths
from narrator.devices.audio.helper import ENVIRONMENT

T = TypeVar("T")
Tick = Callable[[], object]  # Calling it advances a progress bar by one step.


@contextmanager
def scratch_home(warm: bool) -> Iterator[Path]:
    """A temporary data folder that shares the host's models and voices but has no games.

    With `warm`, it shares the host's speech cache too.
    """
    cache = ["speech-cache"] if warm else []
    with tempfile.TemporaryDirectory(prefix="narrator-bench-") as folder:
        for name in ("models", "voices", "tried-models", *cache):
            with suppress(OSError):
                (paths.home() / name).mkdir(parents=True, exist_ok=True)
                Path(folder, name).symlink_to((paths.home() / name).resolve())
        yield Path(folder)


def run_in_subprocess(work: Callable[[Tick], T], tick: Tick, warm: bool = True) -> T:
    """Return the work's result, passing on its ticks. Raises LeftOutError if it fails."""
    context = multiprocessing.get_context("spawn")
    reading, writing = context.Pipe(duplex=False)
    with scratch_home(warm) as home, reading:
        process = context.Process(target=_work, args=(work, home, writing), daemon=True)
        process.start()
        writing.close()
        try:
            while (outcome := reading.recv()) is None:
                tick()
        except EOFError:
            outcome = LeftOutError("the measuring process died")
        finally:
            process.kill()  # Its helper processes exit by themselves when it dies.
            process.join()
    if isinstance(outcome, LeftOutError):
        raise outcome
    result: T = outcome
    return result


def _work(work: Callable[[Tick], Any], home: Path, parent: Connection) -> None:
    # The parent handles Ctrl-C, and kills this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["NARRATOR_HOME"] = str(home)
    os.environ["ORT_DISABLE_TELEMETRY"] = ENVIRONMENT["ORT_DISABLE_TELEMETRY"]
    try:
        _attach_to_pseudo_terminal()
        parent.send(work(lambda: parent.send(None)))
    except Exception as error:
        parent.send(LeftOutError(str(error) or repr(error)))


def _attach_to_pseudo_terminal() -> None:
    """Use a hidden terminal, so that drawing the table has its real cost but is not seen."""
    controller, terminal = os.openpty()
    os.environ.update(TERM="xterm", COLUMNS="100", LINES="30")
    for stream in range(3):
        os.dup2(terminal, stream)
    # The multiprocessing module has pointed `sys.stdin` at /dev/null.
    sys.stdin = os.fdopen(terminal)

    def drain() -> None:
        while os.read(controller, 65536):
            pass

    threading.Thread(target=drain, daemon=True).start()
