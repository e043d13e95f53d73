"""The part of the screen that holds secrets. It gives the same light whatever it holds."""

from dataclasses import replace
from functools import lru_cache

from narrator.common.text import width
from narrator.devices.stations.glyphs import Area, Pixels, balanced, can_spell, draw
from narrator.devices.stations.private_lines import PrivateLines
from narrator.devices.stations.terminal.text import BOLD, RESET, wrap
from narrator.script.lines import Sign

SHADE = "░"  # The background uses this character because it is about as bright as a letter.
# A cell is two square pixels, one above the other. The key says which of them are lit.
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_SIGN_ROWS, _BAR_ROWS, _LEAST_TEXT_ROWS = 9, 4, 6
ROOMY_ROWS = _SIGN_ROWS + _BAR_ROWS + _LEAST_TEXT_ROWS
# These widths leave room for the entry beside the seats of 13 wolves, all in large digits.
_ENTRY_COLUMNS, _LEAST_COLUMNS = 22, 76


@lru_cache(maxsize=1)  # The result is cached because the clock repaints several times a second.
def panel(private_lines: PrivateLines, columns: int, rows: int) -> list[str]:
    """Exactly `rows` rows. A small window gets the sentences without the large signs."""
    roomy = columns >= _LEAST_COLUMNS and rows >= ROOMY_ROWS
    signs = _signs(private_lines, columns) if roomy else []
    return signs + _sentences(private_lines, columns, rows - len(signs))


def _signs(private_lines: PrivateLines, columns: int) -> list[str]:
    """The secret beside the entry, above a bar that shrinks to keep the total light constant."""
    height, bottom = 2 * _SIGN_ROWS, 2 * (_SIGN_ROWS + _BAR_ROWS)
    bar = [(x, y) for y in range(bottom - 1, height + 1, -1) for x in range(columns)]
    divide, share = columns - _ENTRY_COLUMNS, len(bar) // 4
    lit = _large(private_lines.secret, Area(0, 0, divide - 3, height, 3 * share))
    lit |= _large(private_lines.entry, Area(divide, 0, _ENTRY_COLUMNS, height, share))
    lit = balanced(lit, bar, len(bar))
    return [
        "".join(_HALVES[(x, y) in lit, (x, y + 1) in lit] for x in range(columns))
        for y in range(0, bottom, 2)
    ]


def _large(sign: Sign, area: Area) -> Pixels:
    # A Chinese word has no block letters, so it appears only in the sentence below.
    return draw(sign if can_spell(sign.word) else replace(sign, word=""), area)


def _sentences(private_lines: PrivateLines, columns: int, rows: int) -> list[str]:
    """The newest rows of text, on a shaded field."""
    text = [row for line in private_lines.lines for row in wrap(line.text, columns - 4)][-rows:]
    above = (rows - len(text)) // 2
    field = [SHADE * columns] * rows
    for index, row in enumerate(text, above):
        spare = columns - width(row) - 2
        field[index] = f"{SHADE * (spare // 2)} {BOLD}{row}{RESET} {SHADE * (spare - spare // 2)}"
    return field
