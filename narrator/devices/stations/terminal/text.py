"""Text as a terminal lays it out, and the few control sequences that are used."""

import os
import re

from narrator.common.text import width

RESET, BOLD, DIM, REVERSE = "\x1b[0m", "\x1b[1m", "\x1b[2m", "\x1b[7m"
# These follow the terminal's own palette, so they suit a light one too.
GOLD, STORY, KEY = (
    ("", "\x1b[3m", BOLD)
    if os.environ.get("NO_COLOR")
    else ("\x1b[33m", "\x1b[3;35m", "\x1b[1;36m")
)
ERASE_LINE = "\x1b[2K"
OPEN_PAGE = "\x1b[?1049h"  # This switches to the alternate screen, which has no scrollback.


def at_row(row: int) -> str:
    return f"\x1b[{row + 1};1H"


def wipe_page(rows: int) -> str:
    # Erase row by row, because several terminals save the screen to scrollback when it is erased as
    # a whole.
    return "".join(at_row(row) + ERASE_LINE for row in reversed(range(rows)))


def close_page(rows: int) -> str:
    return wipe_page(rows) + "\x1b[?1049l"


def wrap(text: str, columns: int) -> list[str]:
    """Break at spaces, or anywhere in Chinese except before its punctuation."""
    lines: list[str] = []
    for word in re.findall(r" *(?:[^ \u2e80-\uffff]+|[^ ])[，。！？；：、）]?", text):
        for piece in [word] if width(word) <= columns else word:
            if lines and width(lines[-1] + piece) <= columns:
                lines[-1] += piece
            else:
                lines.append(piece.lstrip())
    return lines


def styled(style: str, text: str) -> str:
    return f"{style}{text}{RESET}" if style and text else text


def head(text: str, columns: int) -> str:
    """As much of the beginning as fits."""
    return tail(text[::-1], columns)[::-1]


def tail(text: str, columns: int) -> str:
    """As much of the end as fits."""
    text = text[-columns:]
    while width(text) > columns:
        text = text[1:]
    return text
