"""The usual screen: captions that scroll above the table, and a page of its own for secrets."""

from narrator.devices.stations.terminal import layout, text
from narrator.devices.stations.terminal.panel import ROOMY_ROWS, panel
from narrator.devices.stations.terminal.state import NewLine, TerminalState
from narrator.script.lines import PublicLine
from narrator.table.ports import TableView

_PAGE_COLUMNS, _PAGE_ROWS, _CAPTION_ROWS = 99, 30, 3
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class FullScreenPainter:
    def __init__(self) -> None:
        self._view = TableView()
        self._held: list[str] = []  # These rows have yet to be printed on the scrolling screen.
        self._latest: list[str] = []
        self._footer: list[str] = []
        self._page: list[str] = []
        self._page_size = (0, 0)

    def paint(self, state: TerminalState, new_line: NewLine) -> str:
        view, before, self._view = state.view, self._view, state.view
        if before.title not in ("", view.title):
            self._held += ["", layout.rule(view.title, "", _columns(state))]
        if view.scores and view.scores != before.scores:
            self._held += layout.scores(view, state.columns)
        if isinstance(new_line, PublicLine):
            self._held += layout.caption(new_line, state.columns)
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
        rows, self._page, self._held = self._held, [], []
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
    """The names may take rows from the captions, but never from the secret."""
    columns, rows = _columns(state), min(state.rows, _PAGE_ROWS)
    spare = max(0, rows - 2 - _CAPTION_ROWS - ROOMY_ROWS)
    names = layout.roster(state.view, columns)
    names = names if len(names) < spare + _CAPTION_ROWS and rows > ROOMY_ROWS else []
    caption_rows = min(_CAPTION_ROWS, spare + _CAPTION_ROWS - len(names))
    said = [row for caption in captions for row in text.wrap(caption, columns)]
    return [
        _heading(state),
        *names,
        *panel(state.private_lines, columns, rows - 2 - len(names) - caption_rows),
        *([""] * caption_rows + said)[-caption_rows:],
        _prompt(state) if state.typed else "".join(layout.key_bar(state.view, columns)[:1]),
    ]


def _footer(state: TerminalState) -> list[str]:
    """The table, the keys, then the line that is typed on. It never outgrows the window."""
    view, columns = state.view, _columns(state)
    has_marks = any(seat.speaking or seat.badge or not seat.alive for seat in view.seats)
    table = [
        *(["", _heading(state)] if view.title else []),
        *layout.seats(view, columns),
        *(layout.legend(view, columns) if has_marks else []),
    ]
    keys = layout.key_bar(view, columns)[: state.rows // 4]
    return [*table[: state.rows - 2 - len(keys)], *keys, _prompt(state)]


def _columns(state: TerminalState) -> int:
    return min(state.columns, _PAGE_COLUMNS)


def _prompt(state: TerminalState) -> str:
    return "> " + text.tail(state.typed, state.columns - 2)


def _heading(state: TerminalState) -> str:
    left = state.seconds_left
    timer = "" if left is None else f"{left // 60}:{left % 60:02}"
    return layout.rule(state.view.title, timer, _columns(state))
