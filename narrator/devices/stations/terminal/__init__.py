"""The terminal as a station: keys in, captions and secrets out."""

import math
import os
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from narrator.common.keys import OK
from narrator.common.text import printable
from narrator.devices.stations.private_lines import PrivateLines
from narrator.devices.stations.terminal.full_screen import FullScreenPainter
from narrator.devices.stations.terminal.keyboard import END, Keyboard
from narrator.devices.stations.terminal.plain import DumbPainter, PipePainter, PlainPainter
from narrator.devices.stations.terminal.state import NewLine, Painter, TerminalState
from narrator.devices.stations.terminal.system import Input, enable_control_sequences
from narrator.script.lines import PrivateLine, PublicLine, public
from narrator.table.events import Closed, Key, Post, Suspended
from narrator.table.ports import Medium, TableView

STATION = "terminal"
PIPED_KEYS_A_SECOND = 5000
_TICK_SECONDS = 0.2
_LEAST_COLUMNS, _LEAST_ROWS = 10, 6
_NUMBER_PAD_CODES, _NUMBER_PAD_USUAL = "\x1b=", "\x1b>"


def open_terminal(post: Post, *, plain: bool) -> "Terminal":
    """Take over standard input and output until `close`."""
    return Terminal(post, _painter(plain))


def _painter(plain: bool) -> Painter:
    if not sys.stdout.isatty():
        return PipePainter(typed_by_hand=os.isatty(0))
    if os.environ.get("TERM", "").casefold() == "dumb" or not enable_control_sequences():
        return DumbPainter()
    return (
        PlainPainter()
        if plain or not sys.stdout.encoding.lower().startswith("utf")
        else FullScreenPainter()
    )


class Terminal:
    medium: Medium = "screen"

    def __init__(self, post: Post, painter: Painter) -> None:
        self.working = True
        self._post, self._painter = post, painter
        self._state = TerminalState()
        self._timer_ends: float | None = None
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._suspend_wanted = False
        self._input = _open_input()
        self.is_scripted = self._input is not None and not self._input.is_terminal
        self._handlers = self._catch_signals() if os.isatty(0) or sys.stdout.isatty() else {}
        self._take()
        self._reader = threading.Thread(target=self._read, name="terminal keys", daemon=True)
        self._reader.start()
        threading.Thread(target=self._tick, name="terminal clock", daemon=True).start()

    def caption(self, line: PublicLine) -> None:
        items = tuple((number, printable(label)) for number, label in public(line).items)
        self._paint(PublicLine(line.id, printable(line.text), printable(line.heading), items))

    def print(self, block: str) -> None:
        """Show the program's own text as it is, such as a QR code."""
        with self._lock:
            self._write(f"{self._painter.leave(self._state)}{block}\n")
            self._paint()

    def update(self, view: TableView) -> None:
        with self._lock:
            seconds = view.timer_seconds
            self._timer_ends = None if seconds is None else time.monotonic() + seconds
            self._state.view = _printable_view(view)
            self._paint()

    def echo(self, typed: str) -> None:
        self._state.typed = printable(typed)
        self._paint()

    def show(self, line: PrivateLine) -> None:
        line = replace(line, text=printable(line.text))
        with self._lock:
            self._state.private_lines = self._state.private_lines.with_line(line)
            self._paint(line)

    def clear(self) -> None:
        with self._lock:
            if self._state.private_lines.lines:
                self._state.private_lines = PrivateLines()
                self._paint()

    def close(self) -> None:
        with self._lock:
            if self._closing.is_set():
                return
            self._closing.set()
            self._give_back()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if self._input and self._input.is_terminal:
            self._reader.join(2 * _TICK_SECONDS)

    def _paint(self, new_line: NewLine = None) -> None:
        with self._lock:
            if self._closing.is_set():
                return
            size, ends = _window(), self._timer_ends
            self._state.columns = max(size.columns, _LEAST_COLUMNS) - 1
            self._state.rows = max(size.lines, _LEAST_ROWS)
            left = None if ends is None else max(0, math.ceil(ends - time.monotonic()))
            self._state.seconds_left = left
            self._write(self._painter.paint(self._state, new_line))

    def _write(self, output: str) -> None:
        if output and self.working:
            encoding = sys.stdout.encoding
            try:
                sys.stdout.write(output.encode(encoding, "replace").decode(encoding))
                sys.stdout.flush()
            except (OSError, ValueError):  # The window has been closed, or the pipe has broken.
                self.working = False
                self._post(Closed())

    def _take(self) -> None:
        if self._input:
            self._input.take()
        if isinstance(self._painter, FullScreenPainter):
            self._write(_NUMBER_PAD_CODES)

    def _give_back(self) -> None:
        if self._input:
            self._input.give_back()
        self._write(self._painter.leave(self._state))
        if isinstance(self._painter, FullScreenPainter):
            self._write(_NUMBER_PAD_USUAL)

    def _catch_signals(self) -> dict[int, Any]:
        """Catch signals that end or suspend the program, so that no secret stays on screen."""
        if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
            return {}
        handlers: dict[int, Any] = {
            signal.SIGTSTP: self._want_suspend,
            signal.SIGTERM: signal.default_int_handler,
            signal.SIGQUIT: signal.default_int_handler,
        }
        return {
            number: signal.signal(number, handler)
            for number, handler in handlers.items()
            if signal.getsignal(number) == signal.SIG_DFL
        }

    def _want_suspend(self, *_: object) -> None:
        # A signal handler may interrupt a write, so `_tick` does the suspending.
        self._suspend_wanted = True

    def _tick(self) -> None:
        """Count the timer down, follow the window's size, and suspend."""
        while not self._closing.wait(_TICK_SECONDS):
            if sys.platform != "win32" and self._suspend_wanted:
                with self._lock:
                    self._suspend_wanted = False
                    self._give_back()
                    signal.raise_signal(signal.SIGSTOP)
                    # Anybody may be looking by now, and the turn will be given again.
                    self._state.private_lines = PrivateLines()
                    self._post(Suspended())
                    self._take()
            self._paint()

    def _read(self) -> None:
        if self._input:
            keyboard = Keyboard(piped=not self._input.is_terminal)
            with suppress(EOFError, OSError):
                while not self._closing.is_set():
                    self._pass_on(self._input, keyboard)
            if keyboard.line_keys and not self._input.is_terminal:
                # Piped input may end without a newline, so its last line is submitted here.
                self._post(Key(STATION, OK))
        if not self._closing.is_set():
            self._post(Closed())

    def _pass_on(self, source: Input, keyboard: Keyboard) -> None:
        received = source.read(_TICK_SECONDS)
        if received is None:
            keyboard.pause()
            return
        keys = list(keyboard.keys(received))
        for key in keys:
            if key == END:
                raise EOFError
            self._post(Key(STATION, key))
        if not source.is_terminal:
            self._closing.wait(len(keys) / PIPED_KEYS_A_SECOND)


def _printable_view(view: TableView) -> TableView:
    """A pack may have worded any of this."""
    return replace(
        view,
        title=printable(view.title),
        seats=tuple(replace(s, name=printable(s.name), role=printable(s.role)) for s in view.seats),
        scores=tuple(tuple(map(printable, row)) for row in view.scores),
        keys=tuple((printable(key), printable(does)) for key, does in view.keys),
        legend=tuple((standing, printable(word)) for standing, word in view.legend),
    )


def _open_input() -> Input | None:
    try:
        return Input()
    # The program was started with standard input closed.
    except (AttributeError, OSError, ValueError):
        return None


def _window() -> os.terminal_size:
    """The window's real size if known, since a stale COLUMNS would make secrets wrap and scroll."""
    with suppress(OSError, ValueError):
        if all(size := os.get_terminal_size(sys.stdout.fileno())):
            return size
    return shutil.get_terminal_size()
