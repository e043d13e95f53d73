import re
from dataclasses import replace

import pytest

from narrator.common.text import width
from narrator.devices.stations.terminal import layout
from narrator.devices.stations.terminal.full_screen import FullScreenPainter
from narrator.devices.stations.terminal.plain import PlainPainter
from narrator.devices.stations.terminal.state import TerminalState
from narrator.script.lines import PublicLine
from narrator.table.ports import SeatView, TableView
from tests.support.console import CONTROL

MENU = PublicLine(
    "menu.list", "Menu. 1, a.", "Menu.", tuple((n, f"item {n}") for n in range(1, 18))
)
SEATS = tuple(
    SeatView(
        n, n % 3 > 0, n == 1, n == 2, "Seer" * (n == 3), "欧阳 Alexandra-Maria Jones"[: n % 25]
    )
    for n in range(1, 41)
)
VIEW = TableView(
    "Day 1",
    seats=SEATS,
    scores=(("Player", "Games"), ("Anna", "2")),
    keys=(("Enter", "end the speech"), ("Backspace", "menu")),
    legend=(("badge", "Sheriff"), ("dead", "out")),
)


def painted(painter, view, line=None, columns=79, rows=24):
    return painter.paint(TerminalState(columns, rows, view, seconds_left=90), line)


def test_a_menu_is_a_list_that_is_read_down_its_columns():
    rows = [CONTROL.sub("", row).split() for row in layout.caption(MENU, 79)]
    assert rows[1:3] == [["Menu."], ["1", "item", "1", "7", "item", "7", "13", "item", "13"]]
    assert painted(PlainPainter(), VIEW, MENU).startswith("Menu.\n1. item 1\n2. item 2\n")


def test_the_marks_and_the_keys_are_explained():
    shown = CONTROL.sub("", painted(FullScreenPainter(), replace(VIEW, seats=SEATS[:9])))
    assert shown.endswith("★ Sheriff   † out\nEnter end the speech   Backspace menu\n> ")


def test_the_night_shows_the_living_by_name_and_number():
    shown = painted(FullScreenPainter(), replace(VIEW, night=True, seats=SEATS[3:9]))
    assert "4 欧阳 A" in shown and "6 欧阳" not in shown


@pytest.mark.parametrize("columns", [9, 20, 41, 79, 200])
@pytest.mark.parametrize("rows", [6, 24, 50])
@pytest.mark.parametrize("night", [False, True])
def test_nothing_outgrows_the_window(columns, rows, night):
    painter, view = FullScreenPainter(), replace(VIEW, night=night)
    first = painted(painter, view, MENU, columns, rows)
    lines = re.split(r"[\r\n]|\x1b\[\d+;1H", first)
    assert max(width(CONTROL.sub("", line)) for line in lines) <= columns
    assert len(painter._page or painter._footer) <= rows
