"""The usual screen: captions that scroll above the table, and a page of its own for secrets."""

from narrator.devices.stations.terminal import text
from narrator.devices.stations.terminal.panel import panel
from narrator.devices.stations.terminal.state import NewLine, TerminalState
from narrator.script.lines import PublicLine
from narrator.table.ports import SeatView

_PAGE_COLUMNS, _PAGE_ROWS, _CAPTION_ROWS = 99, 28, 3
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class FullScreenPainter:
    def __init__(self) -> None:
        self._held: list[str] = []  # These captions have yet to be printed on the scrolling screen.
        self._latest: list[str] = []
        self._footer: list[str] = []
        self._page: list[str] = []
        self._page_size = (0, 0)

    def paint(self, state: TerminalState, new_line: NewLine) -> str:
        if isinstance(new_line, PublicLine):
            self._held.append(new_line.text)
            self._latest = [*self._latest, new_line.text][-_CAPTION_ROWS:]
        if state.view.night or state.private_lines.lines:
            return self._paint_page(state)
        footer = _footer(state)
        if footer == self._footer and not self._held:
            return ""
        output = self.leave(state) + "\n".join(footer)
        self._footer = footer
        return output

    def leave(self, state: TerminalState) -> str:
        output = text.close_page(state.rows) + _SHOW_CURSOR if self._page else self._erase_footer()
        rows = [row for caption in self._held for row in text.wrap(caption, state.columns)]
        self._page, self._held = [], []
        return output + "".join(f"{row}\n" for row in rows)

    def _erase_footer(self) -> str:
        # Erase row by row, for the same reason as in `wipe_page`.
        rows, self._footer = len(self._footer), []
        return "\r" + "\x1b[A".join([text.ERASE_LINE] * rows)

    def _paint_page(self, state: TerminalState) -> str:
        """Only rows that changed are written, over the old ones, so that nothing blinks."""
        output = "" if self._page else self._erase_footer() + text.OPEN_PAGE + _HIDE_CURSOR
        page, size = _page(state, self._latest), (state.columns, state.rows)
        if not self._page or size != self._page_size:
            output += text.wipe_page(state.rows)
            self._page, self._page_size = [""] * len(page), size
        for index, (old, new) in enumerate(zip(self._page, page, strict=True)):
            if new != old:
                output += f"{text.at_row(index)}{new}\x1b[K"
        self._page = page
        return output


def _page(state: TerminalState, captions: list[str]) -> list[str]:
    columns, rows = min(state.columns, _PAGE_COLUMNS), min(state.rows, _PAGE_ROWS)
    said = [row for caption in captions for row in text.wrap(caption, columns)]
    return [
        _heading(state),
        *panel(state.private_lines, columns, rows - _CAPTION_ROWS - 2),
        *([""] * _CAPTION_ROWS + said)[-_CAPTION_ROWS:],
        _prompt(state) if state.typed else "",
    ]


def _footer(state: TerminalState) -> list[str]:
    """The table, then the line that is typed on. It never outgrows the window."""
    table = ["", _heading(state), *_seats(state)] if state.view.seats else []
    return [*table[: state.rows - 2], _prompt(state)]


def _prompt(state: TerminalState) -> str:
    return "> " + text.tail(state.typed, state.columns - 2)


def _heading(state: TerminalState) -> str:
    left = state.seconds_left
    timer = "" if left is None else f"  {left // 60}:{left % 60:02}"
    return text.BOLD + text.tail(state.view.title + timer, state.columns) + text.RESET


def _seats(state: TerminalState) -> list[str]:
    rows, used = [""], 0
    for seat in state.view.seats:
        label = text.tail(_label(seat), state.columns - 2)
        if used + text.width(label) + 2 > state.columns:
            rows, used = [*rows, ""], 0
        style = text.REVERSE if seat.speaking else "" if seat.alive else text.DIM
        rows[-1] += f"{style}{label}{text.RESET}  "
        used += text.width(label) + 2
    return rows


def _label(seat: SeatView) -> str:
    speaking = "»" if seat.speaking else ""
    dead = "" if seat.alive else "†"
    badge = "★" if seat.badge else ""
    return f"{speaking}{dead}{seat.seat}{badge} {text.printable(seat.role)}".rstrip()
