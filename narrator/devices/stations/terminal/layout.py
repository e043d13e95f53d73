"""The parts of the usual screen, each as rows that fit the window's width."""

import math
from collections.abc import Iterable

from narrator.common.text import in_columns, padded, width
from narrator.devices.stations.terminal import text
from narrator.devices.stations.terminal.text import BOLD, DIM, GOLD, KEY, REVERSE, STORY, styled
from narrator.script.lines import PublicLine
from narrator.script.scenes import SCENES
from narrator.table.ports import SeatView, Standing, TableView

MARKS: dict[Standing, str] = {"speaking": "»", "badge": "★", "dead": "†"}
_GAP = 3
_MOST_ITEMS_IN_ONE_COLUMN = 8


def rule(title: str, timer: str, columns: int) -> str:
    """A line across the window, with the title at its left and the timer at its right."""
    right = f" {timer} ──" if timer else ""
    title = text.head(title, max(1, columns - width(right) - 4))
    line = "─" * (columns - width(title) - width(right) - 4)
    if width(right) + 5 > columns:
        return text.head(timer, columns)
    ending = f" {styled(BOLD, timer)} {styled(DIM, '──')}" if timer else ""
    return f"{styled(DIM, '──')} {styled(BOLD + GOLD, title)} {styled(DIM, line)}{ending}"


def caption(line: PublicLine, columns: int) -> list[str]:
    """The story and questions stand out from other lines, and a menu is a list."""
    if line.items:
        return ["", *_wrapped(BOLD, line.heading, columns), *_menu(line.items, columns)]
    if line.id in SCENES.values():
        return _wrapped(STORY, line.text, columns)
    return _wrapped(BOLD if line.text.endswith(("?", "？")) else "", line.text, columns)


def _wrapped(style: str, words: str, columns: int) -> list[str]:
    return [styled(style, row) for row in text.wrap(words, columns)]


def _menu(items: tuple[tuple[int, str], ...], columns: int) -> list[str]:
    cell = max(width(label) for _, label in items) + _GAP
    across = max(1, min(columns // (cell + 5), math.ceil(len(items) / _MOST_ITEMS_IN_ONE_COLUMN)))
    down, numbered = math.ceil(len(items) / across), "{:>3}  ".format
    if across == 1:
        return [
            (" " * 5 if place else styled(KEY, numbered(number))) + row
            for number, label in items
            for place, row in enumerate(text.wrap(label, max(1, columns - 5)))
        ]
    cells = [styled(KEY, numbered(number)) + padded(label, cell) for number, label in items]
    return ["".join(cells[row::down]).rstrip() for row in range(down)]


def scores(view: TableView, columns: int) -> list[str]:
    headings, *players = (text.head(f"  {row}", columns) for row in in_columns(view.scores))
    return ["", styled(BOLD, headings), *players, ""]


def seats(view: TableView, columns: int) -> list[str]:
    labels = [text.head(_label(seat), columns - _GAP) for seat in view.seats]
    cell = max(map(width, labels), default=0)
    styles = (
        REVERSE if s.speaking else DIM if not s.alive else GOLD if s.badge else ""
        for s in view.seats
    )
    return _flowed(
        (
            (styled(style, label) + " " * (cell - width(label)), cell)
            for style, label in zip(styles, labels, strict=True)
        ),
        columns,
    )


def _label(seat: SeatView) -> str:
    mark = MARKS["speaking"] if seat.speaking else " " if seat.alive else MARKS["dead"]
    badge, role = MARKS["badge"] if seat.badge else "", f"({seat.role})" if seat.role else ""
    return f"{mark}{seat.seat:>2} " + " ".join(filter(None, (seat.name, badge, role)))


def roster(view: TableView, columns: int) -> list[str]:
    """The living by name, since a night's choice is keyed by number."""
    labels = (text.head(f"{s.seat} {s.name}", columns) for s in view.seats if s.alive and s.name)
    return _flowed(((styled(DIM, label), width(label)) for label in labels), columns)


def legend(view: TableView, columns: int) -> list[str]:
    entries = (text.head(f"{MARKS[standing]} {word}", columns) for standing, word in view.legend)
    return _flowed(((styled(DIM, entry), width(entry)) for entry in entries), columns)


def key_bar(view: TableView, columns: int) -> list[str]:
    cells = [(f"{styled(KEY, key)} {does}", width(f"{key} {does}")) for key, does in view.keys]
    return _flowed((cell for cell in cells if cell[1] <= columns), columns)


def _flowed(cells: Iterable[tuple[str, int]], columns: int) -> list[str]:
    """Each cell comes with its width, since its styles take up none."""
    rows: list[str] = []
    used = columns
    for cell, cells_wide in cells:
        if used + _GAP + cells_wide > columns:
            rows, used = [*rows, cell], cells_wide
        else:
            rows[-1], used = rows[-1] + " " * _GAP + cell, used + _GAP + cells_wide
    return rows
