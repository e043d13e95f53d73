"""Signs in large block letters, as sets of lit pixels, for the terminal and the display."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from narrator.script.lines import Mark, Sign

Pixels = set[tuple[int, int]]  # Each pixel is (x, y), counted from the top left.

# A glyph is five rows, from the top.
_LETTERS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "-": ".. .. ## .. ..",
    "_": "... ... ... ... ###",
    "'": "# # . . .",
    "?": "##. ..# .#. ... .#.",
}
_MARKS: dict[Mark, str] = {
    "wolf": "#.....# ####### #.###.# .#####. ...#...",  # This is a wolf's head.
    "good": ".#...#. .#...#. ....... #.....# .#####.",  # This is a smile.
    "yes": "......# .....#. #...#.. .#.#... ..#....",  # This is a tick.
    "no": "#...# .#.#. ..#.. .#.#. #...#",  # This is a cross.
    "nobody": "....... ....... ####### ....... .......",  # This is a dash.
    "refused": "#.#.# #.#.# #.#.# ..... #.#.#",  # These are three exclamation marks.
}
_HEIGHT, _WORD_GAP, _LINE_GAP = 5, 3, 1


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    most_lit: int  # A sign that would light more pixels than this is drawn smaller.

    def centred(self, pixels: Pixels) -> Pixels | None:
        """The pixels moved to the middle of the area, or None if they do not fit."""
        if not pixels:
            return set()
        xs, ys = zip(*pixels, strict=True)
        spare_x = self.width - (max(xs) - min(xs) + 1)
        spare_y = self.height - (max(ys) - min(ys) + 1)
        if spare_x < 0 or spare_y < 0 or len(pixels) > self.most_lit:
            return None
        right, down = self.left + spare_x // 2 - min(xs), self.top + spare_y // 2 - min(ys)
        return {(x + right, y + down) for x, y in pixels}


def can_spell(word: str) -> bool:
    return set("".join(word.upper().split())) <= _LETTERS.keys()


def draw(sign: Sign, area: Area) -> Pixels:
    """Draw the sign as large as fits.

    If it cannot fit, its word is replaced with "?". If it still cannot, only "?" is drawn.
    """
    for words in (_words(sign), _words(replace(sign, word="?")), [_spell("?")]):
        for scale in range(area.height // _HEIGHT, 0, -1):
            pixels = area.centred(_lay_out(words, area.width // scale, scale))
            if pixels is not None:
                return pixels
    return set()


def balanced(lit: Pixels, spare: Iterable[tuple[int, int]], total: int) -> Pixels:
    """Light spare pixels until `total` are lit, so that the glow tells the room nothing."""
    return lit | set(islice(spare, total - len(lit)))


def _words(sign: Sign) -> list[list[str]]:
    word = sign.word.upper() if can_spell(sign.word) else "?"
    mark = [_MARKS[sign.mark].split()] if sign.mark else []
    return mark + [_spell(text) for text in (*word.split(), *map(str, sign.seats))]


def _spell(text: str) -> list[str]:
    return _join([_LETTERS[letter].split() for letter in text], 1)


def _join(shapes: Sequence[list[str]], gap: int) -> list[str]:
    return [("." * gap).join(row) for row in zip(*shapes, strict=True)]


def _lay_out(words: list[list[str]], width: int, scale: int) -> Pixels:
    """Set words in centred lines of at most `width` dots, each dot `scale` pixels square."""
    lines: list[list[str]] = []
    for word in words:
        if lines and len(lines[-1][0]) + _WORD_GAP + len(word[0]) <= width:
            lines[-1] = _join([lines[-1], word], _WORD_GAP)
        else:
            lines.append(word)
    rows = [row.center(width, ".") for line in lines for row in (*line, *[""] * _LINE_GAP)]
    return {
        (x * scale + across, y * scale + down)
        for y, row in enumerate(rows)
        for x, dot in enumerate(row)
        if dot == "#"
        for across in range(scale)
        for down in range(scale)
    }
