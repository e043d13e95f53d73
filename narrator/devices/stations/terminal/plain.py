"""Whole lines, with no redraws or colour: for screen readers, braille displays and pipes.

The table is not drawn, since the captions say all that it shows.
"""

from narrator.common.text import printable, width
from narrator.devices.stations.private_lines import PrivateLines
from narrator.devices.stations.terminal import text
from narrator.devices.stations.terminal.state import NewLine, TerminalState
from narrator.script.lines import PrivateLine, PublicLine


class _Echo:
    """Typing is added to the last line, as at a shell's prompt."""

    def __init__(self) -> None:
        self._shown = ""

    def follow(self, typed: str) -> str:
        if typed.startswith(self._shown):
            output = typed.removeprefix(self._shown)
        elif typed and self._shown.startswith(typed):
            output = "\b \b" * width(self._shown.removeprefix(typed))
        else:
            output = self.end_line() + typed
        self._shown = typed
        return output

    def end_line(self) -> str:
        shown, self._shown = self._shown, ""
        return "\n" if shown else ""

    def below(self, state: TerminalState, new_line: NewLine) -> str:
        caption = (
            self.end_line() + _lines(new_line.rows) if isinstance(new_line, PublicLine) else ""
        )
        return caption + self.follow(state.typed)


class PipePainter:
    """For output that is not a terminal. Nothing can be erased, so secrets are ordinary lines."""

    def __init__(self, *, typed_by_hand: bool) -> None:
        self._echo = _Echo()
        self._typed_by_hand = typed_by_hand

    def paint(self, state: TerminalState, new_line: NewLine) -> str:
        if isinstance(new_line, PublicLine):
            rows = new_line.rows
        else:
            rows = [new_line.text] if new_line else []
        line = self._echo.end_line() + _lines(rows) if any(rows) else ""
        return line + self._echo.follow(state.typed if self._typed_by_hand else "")

    def leave(self, state: TerminalState) -> str:
        return self._echo.end_line()


class PlainPainter:
    """Secrets go on a page of their own, which is never allowed to scroll."""

    def __init__(self) -> None:
        self._echo = _Echo()
        # Captions shown on the secret page are kept here, to be printed again when it closes.
        self._held: list[str] = []
        self._rows_used: int | None = None  # This is None while the secret page is closed.

    def paint(self, state: TerminalState, new_line: NewLine) -> str:
        if not state.private_lines.lines:
            closing = "" if self._rows_used is None else self.leave(state)
            return closing + self._echo.below(state, new_line)
        if isinstance(new_line, PublicLine):
            self._held.append(new_line.text)
        if self._rows_used is None:
            return self._echo.end_line() + text.OPEN_PAGE + self._new_page(state, new_line)
        rows = text.wrap(new_line.text, state.columns) if new_line else []
        if self._rows_used + len(rows) >= state.rows:
            return self._new_page(state, new_line)
        self._rows_used += len(rows)
        return _lines(rows)

    def leave(self, state: TerminalState) -> str:
        if self._rows_used is None:
            return self._echo.end_line()
        held, self._held, self._rows_used = self._held, [], None
        return text.close_page(state.rows) + _lines(held)

    def _new_page(self, state: TerminalState, new_line: NewLine) -> str:
        lines = [line.text for line in state.private_lines.lines]
        if isinstance(new_line, PublicLine):
            lines.append(new_line.text)
        rows = [row for line in lines for row in text.wrap(line, state.columns)]
        rows = rows[1 - state.rows :]
        self._rows_used = len(rows)
        return text.wipe_page(state.rows) + _lines(rows)


class DumbPainter:
    """For a terminal with no control sequences. Secrets stay on the last line, to be erasable."""

    def __init__(self) -> None:
        self._echo = _Echo()
        self._secrets = ""

    def paint(self, state: TerminalState, new_line: NewLine) -> str:
        secrets = _on_one_line(state.private_lines, state.columns)
        if not secrets:
            return self._erase() + self._echo.below(state, new_line)
        caption = f"{new_line.text}\n" if isinstance(new_line, PublicLine) else ""
        if secrets == self._secrets and not caption:
            return ""
        output = self.leave(state) + caption + secrets
        self._secrets = secrets
        return output

    def leave(self, state: TerminalState) -> str:
        return self._erase() + self._echo.end_line()

    def _erase(self) -> str:
        secrets, self._secrets = self._secrets, ""
        return f"\r{' ' * width(secrets)}\r" if secrets else ""


def _on_one_line(private_lines: PrivateLines, columns: int) -> str:
    """Shorten sentences to their signs, oldest first, until they fit."""
    parts = [line.text for line in private_lines.lines]
    for index, line in enumerate(private_lines.lines):
        if width("  ".join(parts)) > columns:
            parts[index] = _shortened(line)
    return text.tail("  ".join(parts).strip(), columns)


def _shortened(line: PrivateLine) -> str:
    if line.sign.mark:  # A mark has no text form, so the whole sentence is kept.
        return line.text
    return " ".join([printable(line.sign.word), *map(str, line.sign.seats)]).strip()


def _lines(rows: list[str]) -> str:
    return "".join(f"{row}\n" for row in rows)
