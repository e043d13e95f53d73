"""Cutting a line into the pieces that are rendered, cached and paced one by one."""

import re
import unicodedata
from dataclasses import dataclass

from narrator.script.lines import BEAT

MAX_LINE_CHARACTERS = 5000
# This many letters take about four seconds to say. A longer piece is split if it can be, so that
# the room does not wait for its first word.
LONG_PIECE = 60
LONGEST_PIECE = 160
LINE_PAUSE_SECONDS = 0.45
SENTENCE_PAUSE_SECONDS = 0.35
CLAUSE_PAUSE_SECONDS = 0.16
WORD_PAUSE_SECONDS = 0.03

# Each of these words has a character with two readings, of which eSpeak takes the wrong one, and so
# Piper does too. It is swapped for one that has only the right sound: zhǎng, tán or chóng.
_SOUNDS_LIKE = {"警长": "警掌", "长老": "掌老", "反弹": "反谈", "重新": "崇新"}
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”’)]*\s+|(?<=[。！？])")
_CLAUSE_END = re.compile(r"(?<=[,;:—])\s+|(?<=[，；：、])")
_BEATS = re.compile(rf"[\s{BEAT}]*{BEAT}\s*")


@dataclass(frozen=True)
class Segment:
    """Speech played as one clip. If it has several pieces, they follow a steady beat."""

    pieces: tuple[str, ...]
    pause_seconds: float


def plain(text: str) -> str:
    """Remove what an engine would take for markup, phonemes or commands."""
    kept = (
        " " if c in "<>[]{}\\" or unicodedata.category(c)[0] == "C" else c
        for c in text[:MAX_LINE_CHARACTERS]
    )
    words = re.sub("[０-９]", lambda digit: str(int(digit[0])), "".join(kept))
    for written, sounded in _SOUNDS_LIKE.items():
        words = words.replace(written, sounded)
    return " ".join(words.split())


def segments(text: str) -> list[Segment]:
    found: list[Segment] = []
    for sentence in _SENTENCE_END.split(plain(text)):
        first = len(found)
        for stretch in _BEATS.split(sentence):
            for index, piece in enumerate(filter(_has_words, _pieces(stretch))):
                before = found.pop().pieces if index == 0 and len(found) > first else ()
                pause = WORD_PAUSE_SECONDS if piece[-1].isalnum() else CLAUSE_PAUSE_SECONDS
                found.append(Segment((*before, piece), pause))
        if found:
            found[-1] = Segment(found[-1].pieces, SENTENCE_PAUSE_SECONDS)
    if found:
        found[-1] = Segment(found[-1].pieces, LINE_PAUSE_SECONDS)
    return found


def _pieces(text: str) -> list[str]:
    """Split a long text at commas, and a very long one between words or, failing that, anywhere."""
    for limit, gap in ((LONG_PIECE, _CLAUSE_END), (LONGEST_PIECE, " "), (LONGEST_PIECE, "")):
        if _length(text) <= limit:
            break
        if cuts := [m.end() for m in re.finditer(gap, text) if 0 < m.end() < len(text)]:
            cut = min(cuts, key=lambda place: abs(2 * place - len(text)))
            return _pieces(text[:cut].rstrip()) + _pieces(text[cut:])
    return [text.strip()]


def _length(text: str) -> int:
    """Speaking time, in letters. A digit or a Chinese character takes a syllable or more."""
    return sum(4 if c.isdigit() or unicodedata.east_asian_width(c) == "W" else 1 for c in text)


def _has_words(text: str) -> bool:
    return any(c.isalnum() for c in text)
