"""Text as people really type it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def plain(text: str) -> str:
    """Without case, full-width forms, invisible marks or spaces at the ends."""
    if text.isascii():  # Every key of every script comes this way, at each start.
        return text.lower().strip()
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c) != "Cf").strip()


@lru_cache(maxsize=2048)  # A script's keys repeat the same few parts.
def name_of(text: str) -> str:
    """An id: "Wolf King" and "wolf-king" are both `wolf_king`."""
    return re.sub(r"[\s_-]+", "_", plain(text))


def words_only(text: str) -> str:
    """As a recogniser would write it: plain, and with spaces in place of punctuation."""
    return " ".join(re.findall(r"[\w']+", plain(text)))


def printable(text: str) -> str:
    """One line, with no control character left for a terminal to obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def width(text: str) -> int:
    """The width in a terminal's cells. A Chinese character takes two, and an accent none."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if not unicodedata.combining(letter)
    )


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each row as one line, with its cells below those of the row above."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(padded, row, widths)).rstrip() for row in rows]
