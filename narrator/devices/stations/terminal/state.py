"""What the terminal has to show, and the interface of the painters that show it."""

from dataclasses import dataclass, field
from typing import Protocol

from narrator.devices.stations.private_lines import PrivateLines
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.ports import TableView

NewLine = PublicLine | PrivateLine | None


@dataclass
class TerminalState:
    """Control characters have already been removed from all text here."""

    # This is one less than the window's width, because writing to the last column can wrap.
    columns: int = 79
    rows: int = 24
    view: TableView = field(default_factory=TableView)
    seconds_left: int | None = None
    typed: str = ""
    private_lines: PrivateLines = field(default_factory=PrivateLines)


class Painter(Protocol):
    """Does no input or output: each method returns the text to write."""

    def paint(self, state: TerminalState, new_line: NewLine) -> str:
        """Bring the terminal up to date. `new_line` has just arrived."""

    def leave(self, state: TerminalState) -> str:
        """Leave only captions behind. A later `paint` takes the terminal back."""
