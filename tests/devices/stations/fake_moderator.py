"""A stand-in for the moderator: each key makes it do one thing to the terminal."""

import queue
import sys
from contextlib import closing, suppress

from narrator.devices.stations.terminal import open_terminal
from narrator.script.lines import PrivateLine, PublicLine, Sign
from narrator.table.events import Closed, Suspended
from narrator.table.ports import SeatView, TableView

SEATS = (SeatView(1, badge=True), SeatView(2, alive=False, role="猎人"), SeatView(3, speaking=True))

events = queue.Queue()
terminal = open_terminal(events.put, plain="plain" in sys.argv)
with suppress(KeyboardInterrupt), closing(terminal):
    terminal.caption(PublicLine("ready", "Ready."))
    while (event := events.get()) != Closed():
        if event == Suspended():
            terminal.caption(PublicLine("back", "Back again."))
            continue
        match event.key:
            case "n":
                terminal.update(TableView("Night 1", True, SEATS))
            case "s":
                terminal.show(PrivateLine("seen", "SECRET \x1b[2J7", Sign("wolf", (7,))))
            case "m":
                for number in range(40):
                    terminal.show(PrivateLine("entry", f"SECRET {number}", passing=True))
                    terminal.caption(PublicLine("many", f"Line {number}."))
            case "d":
                terminal.clear()
                terminal.update(TableView("Day 1", False, SEATS, timer_seconds=90))
            case "e":
                terminal.echo("seven")
        terminal.caption(PublicLine("key", f"Key {event.key}.\x1b]0;title\a"))
