"""The players' names: how a host writes them, and the ways in which each can be given."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from narrator.common.errors import quoted
from narrator.common.text import plain, words_only
from narrator.script.lines import PrivateLine, PublicLine

MAX_NAME_CHARACTERS = 24
Line = TypeVar("Line", PublicLine, PrivateLine)
NameFault = Literal["name_empty", "name_long", "name_control", "name_number", "name_taken"]

_MENDS: dict[NameFault, str] = {
    "name_empty": "is empty; write a name, or the seat's number to leave it without one",
    "name_long": f"is longer than {MAX_NAME_CHARACTERS} characters; shorten it",
    "name_control": "holds a control character",
    "name_number": "is a number, and would be taken for a seat",
    "name_taken": "is also an earlier player's; add an initial to one of them",
}


class BadName(ValueError):
    def __init__(self, fault: NameFault, seat: int, written: str) -> None:
        super().__init__(f"the name {quoted(written)} of seat {seat} {_MENDS[fault]}")
        self.fault = fault


class Name(NamedTuple):
    written: str = ""  # It is empty for a seat that goes by its number.
    sounds_like: str = ""


def split_names(text: str) -> list[str]:
    return re.split("[,;，；、\n]", text.strip().rstrip(",;，；、")) if text.strip() else []


def read_name(entry: str, seat: int) -> Name:
    """An entry is `Anna`, `Siobhan=shiv on`, or the seat's own number. Raises `BadName`."""
    written, _, sounds_like = map(_tidy, entry.replace("＝", "=").partition("="))
    if plain(written).lstrip("0") == str(seat):
        return Name()
    for text in (written, sounds_like) if sounds_like else (written,):
        if len(text) > MAX_NAME_CHARACTERS:
            raise BadName("name_long", seat, text)
        if not text.isprintable():
            raise BadName("name_control", seat, text)
        if not any(c.isalnum() or unicodedata.category(c) == "So" for c in text):
            raise BadName("name_empty", seat, text)
        if words_only(text).replace(" ", "").isdecimal():
            raise BadName("name_number", seat, text)
    return Name(written, sounds_like)


@dataclass(frozen=True)
class Names:
    """One for each seat, in order. Seats beyond them go by their numbers."""

    listed: tuple[Name, ...] = ()

    @classmethod
    def read(cls, entries: Iterable[str]) -> "Names":
        """Raises `BadName`."""
        names = cls()
        for seat, entry in enumerate(entries, 1):
            names = names.with_entry(seat, entry)
        return names

    def __bool__(self) -> bool:
        return any(name.written for name in self.listed)

    def of(self, seat: int) -> str:
        return self.listed[seat - 1].written if 0 < seat <= len(self.listed) else ""

    @property
    def entries(self) -> tuple[str, ...]:
        """The inverse of `read`."""
        return tuple(
            "=".join(filter(None, name)) or str(seat) for seat, name in enumerate(self.listed, 1)
        )

    def with_entry(self, seat: int, entry: str) -> "Names":
        """Raises `BadName`."""
        listed = list(self.for_players(max(seat, len(self.listed))).listed)
        listed[seat - 1] = name = read_name(entry, seat)
        if name.written and [identity(o.written) for o in listed].count(identity(name.written)) > 1:
            raise BadName("name_taken", seat, name.written)
        return Names(tuple(listed))

    def with_moved_entry(self, seat: int, entry: str) -> "Names":
        """As `with_entry`, but a player from a later seat changes places with this one."""
        listed, new = list(self.listed), read_name(entry, seat)
        for at, old in enumerate(listed[seat - 1 :], seat - 1):
            if new.written and identity(old.written) == identity(new.written):
                listed[at] = listed[seat - 1]
                listed[seat - 1] = Name(new.written, new.sounds_like or old.sounds_like)
                return Names(tuple(listed))
        return self.with_entry(seat, entry)

    def for_players(self, players: int) -> "Names":
        return Names((self.listed + (Name(),) * players)[:players])

    def without(self, seats: Sequence[int]) -> "Names":
        """Those who sat after them move up."""
        return Names(tuple(name for s, name in enumerate(self.listed, 1) if s not in seats))

    @cached_property
    def ways(self) -> dict[str, int]:
        """The seat for each way to type or say a name. A way that two players share is left out."""
        named = [(seat, name) for seat, name in enumerate(self.listed, 1) if name.written]
        variants = [(way, seat) for seat, name in named for way in _variants(name)]
        shared = Counter(way for way, _ in variants)
        whole = {plain(name.written): seat for seat, name in named}
        return {way: seat for way, seat in variants if shared[way] == 1} | whole

    @property
    def longest(self) -> int:
        """About how many letters' time the longest name takes to say."""
        spoken = (name.sounds_like or name.written for name in self.listed)
        return max((sum(map(_letters, text)) for text in spoken), default=0)

    def respell(self, text: str) -> str:
        """The text as a voice should read it."""
        sounds = {name.written.casefold(): name.sounds_like for name in self.listed}
        if not any(sounds.values()):
            return text
        return self._written.sub(lambda name: sounds.get(name[0].casefold()) or name[0], text)

    def as_said(self, line: Line) -> Line:
        """The line as a voice should read it. It stays as public or as private as it was."""
        spoken = line.spoken if isinstance(line, PublicLine) else ""
        return replace(line, text=self.respell(spoken or line.text))

    @cached_property
    def _written(self) -> re.Pattern[str]:
        """The longest comes first, so that "Ann" is not found in "Ann Marie"."""
        names = [name.written for name in self.listed if name.written]
        names += [name[0].upper() + name[1:] for name in names]  # It may open a sentence.
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        letter = r"[^\W\u3400-\u9fff]"  # Chinese has no spaces to set a name apart.
        return re.compile(rf"(?<!{letter})(?:{choices})(?!{letter})")


def identity(written: str) -> str:
    """Two names with the same identity are the same player's."""
    return re.sub(r"[\s_'’.-]+", " ", plain(written)).strip()


def _tidy(text: str) -> str:
    """Invisible marks are dropped, since one of them can turn the rest of a line around."""
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _variants(name: Name) -> list[str]:
    words = words_only(name.written)
    letters = unicodedata.normalize("NFD", words)
    unaccented = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    first = unaccented.partition(" ")[0]
    # A first name will do for a whole one, but an initial will not.
    short = first if len(first) > 2 and first.isascii() else ""
    ways = (words_only(name.sounds_like), words, unaccented, short)
    return [way for way in dict.fromkeys(ways) if way and not way.isdecimal()]


def _letters(character: str) -> int:
    return 4 if unicodedata.east_asian_width(character) == "W" else 1
