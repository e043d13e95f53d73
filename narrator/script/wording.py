"""Filling in lines. A template can name only the details handed to it, and runs no code."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from narrator.common.text import plain
from narrator.game.cues import Detail, Everyone, EveryoneElse, Say, Whisper
from narrator.script.expected import Expected
from narrator.script.lines import Mark, PrivateLine, PublicLine, Sign
from narrator.script.parser import Parser
from narrator.script.phrases import Phrases
from narrator.script.sentences import Sentences
from narrator.script.source import SINGULAR, Source

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
# A line is singular if the first of these details that it has is 1. With neither, it is singular if
# `seats` holds one seat.
COUNTED = ("count", "votes")

_KEPT_PARSERS = 16
_SENTENCE_START = re.compile(r"(^|[.!?] )([a-z])")
_MARKS: dict[Detail, Mark] = {"wolf": "wolf", "good": "good", None: "nobody"}


@dataclass(frozen=True)
class Script:
    language: str
    source: Source
    phrases: Phrases

    @cached_property
    def parser(self) -> Callable[[Expected], Parser]:
        """Gives the parser for a question. The latest are kept, since questions come again."""
        tables = self.source.tables
        role_names = {
            key.removeprefix("role."): plain(names[0])
            for key, names in tables["terms"].items()
            if key.startswith("role.")
        }
        sentences = Sentences(self.phrases, tables["sentences"], tables["vocabulary"], role_names)
        return lru_cache(maxsize=_KEPT_PARSERS)(partial(Parser, sentences))

    def public(self, line: str, details: Mapping[str, Detail], night: int = 0) -> PublicLine:
        """Fill in a public line. The night's number, which is no secret, picks the wording."""
        return PublicLine(line, _sentences(self._fill("public", line, details, night)))

    def line(self, cue: Say, night: int = 0) -> PublicLine:
        return self.public(cue.id, cue.details, night)

    def private(self, line: str, /, **details: Detail) -> str:
        return _sentences(self._fill("private", line, details))

    def term(self, term: str, /, **details: Detail) -> str:
        return self._fill("terms", term, details)

    def has(self, table: str, key: str) -> bool:
        return key in self.source.tables[table]

    def secret(self, whisper: Whisper) -> PrivateLine:
        line, value = whisper.id, whisper.value
        if isinstance(value, bool):
            mark: Mark = "yes" if value else "no"
            return PrivateLine(line, self.private(f"{line}.{mark}"), Sign(mark))
        if isinstance(value, int):
            return PrivateLine(line, self.private(f"{line}.seat", seat=value), Sign(seats=(value,)))
        if isinstance(value, tuple):
            seats = tuple(map(int, value))
            return PrivateLine(line, self.private(line, seats=seats), Sign(seats=seats))
        if value in _MARKS:
            text = self.private(f"{line}.{_MARKS[value]}", seat=whisper.about)
            return PrivateLine(line, text, Sign(_MARKS[value]))
        if self.has("terms", f"gift.{value}"):
            text = self.private(f"{line}.{value}")
            return PrivateLine(line, text, Sign(word=self.term(f"gift.{value}")))
        brief = self.term(f"brief.{value}")
        text = self.private(line, seat=whisper.about, a_role=value, brief=brief)
        return PrivateLine(line, text, Sign(word=self.term(f"role.{value}")))

    def join(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items) or self.term("nobody")
        return self.term("list.between").join(items[:-1]) + self.term("list.last") + items[-1]

    def number(self, number: int, counting: bool = False) -> str:
        """Digits, unless the language spells its numbers: 二 for a seat, but 两 for a count."""
        if counting and self.has("terms", f"count.{number}"):
            return self.term(f"count.{number}")
        if self.term("numerals") == "words" and number in self.phrases.numbers:
            return self.phrases.numbers[number][0].replace(" ", self.term("list.space"))
        return str(number)

    def _fill(self, table: str, key: str, details: Mapping[str, Detail], turn: int = 0) -> str:
        wordings = self._singular(table, key, details) or self.source.tables[table][key]
        wording = wordings[max(turn - 1, 0) % len(wordings)]
        return PLACEHOLDER.sub(lambda found: self._word(found[1], details[found[1]]), wording)

    def _singular(self, table: str, key: str, details: Mapping[str, Detail]) -> list[str]:
        wordings = self.source.texts(table, key + SINGULAR) if _is_singular(details) else []
        # A line that is only rendered ahead may lack details that its singular needs.
        return wordings if details.keys() >= {*PLACEHOLDER.findall("".join(wordings))} else []

    def _word(self, name: str, detail: Detail) -> str:
        """Put a detail into words, in the way that its placeholder's name calls for."""
        match name, detail:
            case "seat" | "target", int(seat):
                return self.term("seat", number=seat)
            case _, Everyone() if self.has("terms", "everyone"):
                return self.term("everyone")
            case _, EveryoneElse() if self.has("terms", "everyone_else"):
                return self.term("everyone_else")
            case "seats" | "targets", (int(seat),):
                return self.term("seat", number=seat)
            case "seats" | "targets", tuple(seats) if seats:
                listed = [self.term("listed_seat", number=seat) for seat in seats]
                return self.term("seats", list=self.join(listed))
            case "role", str(role):
                return self.term(f"role.{role}")
            case "a_role", str(role):
                return self.term(f"a_role.{role}")
            case "roles", tuple(roles):
                return self._deck(tuple(map(str, roles)))
            case "gift", str(gift):
                return self.term(f"gift.{gift}")
            case "votes", float(votes) if votes % 1:
                return self.term("half", number=int(votes))
            case _, int(number) | float(number):
                return self.number(int(number), counting=name != "number")
            case _, tuple(items):
                return self.join([str(item) for item in items])
        return self.term("nobody") if detail is None else str(detail)

    def _deck(self, roles: tuple[str, ...]) -> str:
        return self.join(
            [
                self.term(f"several.{role}", count=count)
                if (count := roles.count(role)) > 1
                else self.term(f"a_role.{role}")
                for role in dict.fromkeys(roles)
            ]
        )


def _is_singular(details: Mapping[str, Detail]) -> bool:
    for name in COUNTED:
        if name in details:
            return details[name] == 1
    seats = details.get("seats")
    return isinstance(seats, tuple) and len(seats) == 1


def _sentences(text: str) -> str:
    """One printable line, with a capital where a placeholder opens a sentence."""
    tidy = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return _SENTENCE_START.sub(lambda found: found[1] + found[2].upper(), tidy)
