"""Filling in lines. A template can name only the details handed to it, and runs no code."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from narrator.common.text import plain, printable
from narrator.game.cues import Detail, Everyone, EveryoneElse, Say, Whisper
from narrator.game.rules import Value, spelt
from narrator.script.expected import Expected
from narrator.script.lines import Mark, PrivateLine, PublicLine, Sign
from narrator.script.names import Names
from narrator.script.parser import Parser
from narrator.script.phrases import Phrases
from narrator.script.sentences import Sentences
from narrator.script.source import SINGULAR, WITHOUT_KEYS, Source
from narrator.script.without_keys import is_key_hint

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
# A line is singular if the first of these details that it has is 1. With neither, it is singular if
# `seats` holds one seat.
COUNTED = ("count", "votes")

# After these lines, and after any private one, a seat may have to be keyed, or counted from a
# motor's pulses. So a name has its seat beside it.
_LINES_WITH_SEATS = {
    *("station.call", "station.call_again", "station.look_away", "setup.pad_call"),
    *("phones.seated", "phones.named", "phones.move", "names.seating"),
    *("status.alive", "election.candidates", "sheriff.runoff.opens", "exile.runoff.opens"),
}
_KEPT_PARSERS = 16
_OPENS, _CLOSES = "\x02", "\x03"  # In a wording, these stand for braces that are only text.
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
            key.removeprefix("role."): plain(
                (self.source.texts("vocabulary", f"heard_as.{key}") or names)[0]
            )
            for key, names in tables["terms"].items()
            if key.startswith("role.")
        }
        unnamed = replace(self.phrases, players=Names()) if self.names else self.phrases
        without_names, with_names = (
            Sentences(phrases, tables["sentences"], tables["vocabulary"], role_names)
            for phrases in (unnamed, self.phrases)
        )

        @lru_cache(maxsize=_KEPT_PARSERS)
        def parser_for(expected: Expected) -> Parser:
            takes_names = self.names and (expected.corrects or expected).takes_names
            return Parser(with_names if takes_names else without_names, expected)

        return parser_for

    @property
    def names(self) -> Names:
        return self.phrases.players

    def with_names(self, names: Names) -> "Script":
        return (
            self
            if names == self.names
            else replace(self, phrases=replace(self.phrases, players=names))
        )

    def player(self, seat: int) -> str:
        """His name, or else his seat, as it would begin a sentence."""
        return self.names.of(seat) or _sentences(self.term("seat", number=seat))

    def public(self, line: str, details: Mapping[str, Detail], night: int = 0) -> PublicLine:
        """Fill in a public line. The night's number, which is no secret, picks the wording."""
        return PublicLine(
            line,
            _sentences(self._fill("public", line, details, night)),
            without_keys=self._without_keys(line, details, night),
            is_key_hint=is_key_hint(self.source, line),
            spoken=self._with_code_spelt(line, details, night),
        )

    def _without_keys(self, line: str, details: Mapping[str, Detail], night: int) -> str:
        key = self._singular_or_plural("public", line, details)
        if not self._can_fill(WITHOUT_KEYS, key, details):
            return ""
        return _sentences(self._fill_wording(WITHOUT_KEYS, key, details, night))

    def _with_code_spelt(self, line: str, details: Mapping[str, Detail], night: int) -> str:
        """A room code is written as 4712, which a voice would read as one large number."""
        if not (code := str(details.get("code", ""))).isdecimal():
            return ""
        spelt = " ".join(self.number(int(digit)) for digit in code)
        return _sentences(self._fill("public", line, {**details, "code": spelt}, night))

    def line(self, cue: Say, night: int = 0) -> PublicLine:
        return self.public(cue.id, cue.details, night)

    def private(self, line: str, /, **details: Detail) -> str:
        return _sentences(self._fill("private", line, details))

    def term(self, term: str, /, **details: Detail) -> str:
        return printable(self._fill("terms", term, details))

    def rule_value(self, rule: str, value: Value) -> str:
        """Most values read alike in every rule that has them, but a rule may word its own."""
        own = f"value.{rule}.{spelt(value)}"
        if self.has("terms", own):
            return self.term(own)
        shared = f"value.{spelt(value)}"
        return self.term(shared) if self.has("terms", shared) else self.number(int(value))

    def has(self, table: str, key: str) -> bool:
        return key in self.source.tables[table]

    def secret(self, whisper: Whisper) -> PrivateLine:
        line, value = whisper.id, whisper.value
        if isinstance(value, bool):
            mark: Mark = "yes" if value else "no"
            return PrivateLine(line, self.private(f"{line}.{mark}", seat=whisper.about), Sign(mark))
        if isinstance(value, int):
            return PrivateLine(line, self.private(f"{line}.seat", seat=value), Sign(seats=(value,)))
        if isinstance(value, tuple) and any(isinstance(card, str) for card in value):
            # A display has no room for a prompt, so the sign gives each card with its key.
            cards, space = enumerate(dict.fromkeys(value), 1), self.term("list.space")
            names = " ".join(f"{key}{space}{self.term(f'role.{card}')}" for key, card in cards)
            return PrivateLine(line, self.private(line, roles=value), Sign(word=names))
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
        # A check that may tell either a reading or a role has a line for each.
        key = f"{line}.role" if self.has("private", f"{line}.role") else line
        text = self.private(key, seat=whisper.about, a_role=value, brief=brief)
        return PrivateLine(line, text, Sign(word=self.term(f"role.{value}")))

    def join(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items) or self.term("nobody")
        between = self.term("list.between")
        opening = [item.removesuffix(between.strip()) for item in items[:-2]]
        return between.join([*opening, items[-2]]) + self.term("list.last") + items[-1]

    def number(self, number: int, counting: bool = False) -> str:
        """Digits, unless the language spells its numbers: 二 for a seat, but 两 for a count."""
        if counting and self.has("terms", f"count.{number}"):
            return self.term(f"count.{number}")
        if self.term("numerals") == "words" and number in self.phrases.numbers:
            return self.phrases.numbers[number][0].replace(" ", self.term("list.space"))
        return str(number)

    def _fill(self, table: str, key: str, details: Mapping[str, Detail], turn: int = 0) -> str:
        return self._fill_wording(
            table, self._singular_or_plural(table, key, details), details, turn
        )

    def _fill_wording(self, table: str, key: str, details: Mapping[str, Detail], turn: int) -> str:
        wordings = self.source.tables[table][key]
        wording = wordings[max(turn - 1, 0) % len(wordings)]
        with_seats = table == "private" or key.removesuffix(SINGULAR) in _LINES_WITH_SEATS

        def filled(found: re.Match[str]) -> str:
            word = self._word(found[1], details[found[1]], with_seats)
            # The comma that closes "Anna, seat 3," gives way to the line's own punctuation.
            goes_on = wording[found.end() :].startswith(" ")
            return word if goes_on else word.removesuffix(",")

        return PLACEHOLDER.sub(filled, wording).replace(_OPENS, "{").replace(_CLOSES, "}")

    def _singular_or_plural(self, table: str, key: str, details: Mapping[str, Detail]) -> str:
        is_singular = _is_singular(details) and self._can_fill(table, key + SINGULAR, details)
        return key + SINGULAR if is_singular else key

    def _can_fill(self, table: str, key: str, details: Mapping[str, Detail]) -> bool:
        """A line that is only rendered ahead may lack details that its other wordings need."""
        wordings = self.source.tables[table].get(key)
        return bool(wordings and details.keys() >= {*PLACEHOLDER.findall("".join(wordings))})

    def _word(self, name: str, detail: Detail, with_seats: bool) -> str:
        """Put a detail into words, in the way that its placeholder's name calls for."""
        match name, detail:
            case "seat" | "target", int(seat):
                return self._seat(seat, with_seats)
            case _, Everyone() if self.has("terms", "everyone"):
                return self.term("everyone")
            case _, EveryoneElse() if self.has("terms", "everyone_else"):
                return self.term("everyone_else")
            case "seats" | "targets", (int(seat),):
                return self._seat(seat, with_seats)
            case "seats" | "targets", tuple(seats) if any(self.names.of(int(s)) for s in seats):
                return self.join([self._seat(int(seat), with_seats) for seat in seats])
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

    def _seat(self, seat: int, with_number: bool) -> str:
        if not (name := self.names.of(seat)):
            return self.term("seat", number=seat)
        # A player called Ten must not be taken for seat 10.
        is_plain = not with_number and plain(name) in self.phrases.named_seats
        return name if is_plain else self.term("named_seat", name=name, number=seat)

    def _deck(self, roles: tuple[str, ...]) -> str:
        return self.join(
            [
                self.term(f"several.{role}", count=count)
                if (count := roles.count(role)) > 1
                else self.term(f"a_role.{role}")
                for role in dict.fromkeys(roles)
            ]
        )


def as_text(text: str) -> str:
    """A wording that is said as it stands, whatever braces it has."""
    return text.replace("{", _OPENS).replace("}", _CLOSES)


def _is_singular(details: Mapping[str, Detail]) -> bool:
    for name in COUNTED:
        if name in details:
            return details[name] == 1
    seats = details.get("seats")
    return isinstance(seats, tuple) and len(seats) == 1


def _sentences(text: str) -> str:
    """One printable line, with a capital where a placeholder opens a sentence."""
    tidy = " ".join(printable(text).split())
    return _SENTENCE_START.sub(lambda found: found[1] + found[2].upper(), tidy)
