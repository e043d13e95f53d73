"""What players may say or type. The recogniser's grammar and the matcher share these phrases."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from narrator.common.text import plain, words_only
from narrator.game.cues import Answer
from narrator.script.grammar import Grammar
from narrator.script.names import Names

MAX_ANSWER_CHARACTERS = 500
NUMBER, SEAT = "{number}", "{seat}"

ANSWERS = (
    *("yes", "no", "pass", "done", "clockwise", "counterclockwise", "check", "poison", "gun"),
    *("explode", "duel", "tie", "roll_call", "story", "rematch"),
)
COMMANDS = (
    *("repeat", "earlier", "help", "status", "roles", "undo", "pause", "resume", "more_time"),
    *("louder", "softer", "faster", "slower", "menu"),
    *("out_of_turn", "dead_silent", "no_gestures", "warn", "remove"),
)
# These commands have only sentences, so that no phrase in a pack's `[words]` can clash with them.
QUESTIONS = (
    *("who_sheriff", "whose_turn", "time_left", "last_vote", "yesterdays_vote", "about"),
    *("how_to_win", "my_role", "quit"),
)

# A token is a number with any sign or fraction, one Chinese character, a word, or a punctuation
# mark such as the comma between two seats.
_TOKEN = re.compile(
    r"(?<![^\W\d])[-.]\d+|\d+(?:\.\d+)?|[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+|[^\s_'’-]"
)
MARKS = frozenset(",.;:!?、。#&")
MOST_DIGITS = 6


def is_command(word: str) -> bool:
    """`about` has a role's id after it."""
    return word in COMMANDS or word.partition(" ")[0] in QUESTIONS


def parts_of(phrase: str) -> list[str]:
    """The words on either side of a phrase's seat or number."""
    return [part.strip() for part in phrase.replace(NUMBER, SEAT).split(SEAT) if part.strip()]


@dataclass(frozen=True)
class Phrases:
    names: Sequence[str]  # Players call the moderator by these names.
    seats: Sequence[str]  # These are the ways to say a seat, each with `{number}` in it.
    fillers: Sequence[str]
    numbers: Mapping[int, Sequence[str]]
    words: Mapping[str, Sequence[str]]
    spellings: Mapping[str, str]  # Each key is a typed character that is read as its value.
    decoys: Sequence[str]
    players: Names = field(default_factory=Names)

    def read(self, text: str) -> Answer | None:
        """A typed answer, or None if it is nonsense."""
        tokens = self.tokens(text)
        words, seats = set(), []
        while tokens:
            meaning, length = self._longest(tokens)
            if meaning is None:
                return None
            if isinstance(meaning, int):
                seats.append(meaning)
            elif meaning:
                words.add(meaning)
            tokens = tokens[length:]
        if len(words) > 1 or not (words or seats):
            return None
        return Answer("".join(words), tuple(seats))

    def tokens(self, text: str) -> tuple[str, ...]:
        respelt = "".join(self.spellings.get(c, c) for c in plain(text))
        return tuple(_TOKEN.findall(respelt))

    def _longest(self, tokens: tuple[str, ...]) -> tuple[int | str | None, int]:
        for length in range(min(len(tokens), self._most_tokens), 0, -1):
            if (meaning := self._meanings.get(tokens[:length])) is not None:
                return meaning, length
        if tokens[0].isdecimal() and len(digits := tokens[0].lstrip("0")) <= MOST_DIGITS:
            return int(digits or 0), 1
        return ("" if tokens[0] in MARKS else None), 1

    def meanings(self) -> Iterator[tuple[str, int | str]]:
        """Every typed phrase with its number, its word, or "" if it only pads an answer."""
        for padding in (*self.names, *self.fillers, *self.seats):
            yield from ((part, "") for part in parts_of(padding))
        for number, phrases in self.numbers.items():
            yield from ((phrase, number) for phrase in phrases)
        for word, phrases in self.words.items():
            yield from ((part, word) for phrase in phrases for part in parts_of(phrase))

    @cached_property
    def named_seats(self) -> dict[str, int]:
        """The seat for each way to give a name, unless it is a number or a keyword already."""
        ways = self.players.ways.items()
        return {way: seat for way, seat in ways if self.tokens(way) not in self._keywords}

    @cached_property
    def spoken_names(self) -> dict[str, int]:
        """Only words go to a recogniser or a phonemiser, since brackets mean something to them."""
        return {way: seat for way, seat in self.named_seats.items() if way == words_only(way)}

    @cached_property
    def _meanings(self) -> dict[tuple[str, ...], int | str]:
        return {self.tokens(way): seat for way, seat in self.named_seats.items()} | self._keywords

    @cached_property
    def _keywords(self) -> dict[tuple[str, ...], int | str]:
        # Programs answer with a word's id, so the ids are accepted in every language.
        ids = [(word, word) for word in (*ANSWERS, *COMMANDS)]
        return {self.tokens(phrase): meaning for phrase, meaning in (*ids, *self.meanings())}

    @cached_property
    def _most_tokens(self) -> int:
        return max(map(len, self._meanings))

    def grammar(
        self, words: Iterable[str], commands: Iterable[str], players: int, numbers: Collection[int]
    ) -> Grammar:
        """`words` and `numbers` may be said alone; `commands` need the moderator's name."""
        seats = self._seat_phrases(numbers)
        answers = {**self._said(words, players), **seats}
        addressed = {
            f"{name} {phrase}": answer
            for phrase, answer in self._said(commands, players).items()
            for name in self.names
        }
        # Other numbers are decoys, or the recogniser would hear "fifty" as "fifteen".
        others = [phrase for phrases in self.numbers.values() for phrase in phrases]
        others += self.spoken_names
        decoys = dict.fromkeys(p for p in (*others, *self.decoys) if p not in answers)
        every_seat = self._seat_phrases(self.numbers) if seats else {}
        impossible = tuple(phrase for phrase in every_seat if phrase not in answers)
        return Grammar(answers, addressed, tuple(decoys), impossible)

    def sample_grammar(self, question: str, players: int) -> Grammar:
        """The keywords alone, with no sentences, of a `seat`, `yes-no` or `command` question."""
        if question == "command":
            return self.grammar((), ("done", "pass", "explode", "duel", *COMMANDS), players, ())
        if question == "seat":
            return self.grammar(("pass", "repeat"), COMMANDS, players, range(1, players + 1))
        return self.grammar(("yes", "no", "repeat"), COMMANDS, players, ())

    def _seat_phrases(self, seats: Collection[int]) -> dict[str, str]:
        return {way: str(seat) for way, seat in self.spoken_names.items() if seat in seats} | {
            way.replace(NUMBER, number): str(seat)
            for seat in seats
            for number in self.numbers[seat]
            for way in self.seats
        }

    def _said(self, words: Iterable[str], players: int) -> dict[str, str]:
        said: dict[str, str] = {}
        seats = self._seat_phrases(range(1, players + 1))
        for word in words:
            for phrase in self.words.get(word, ()):  # A word may have only sentences.
                if SEAT in phrase:
                    said |= {phrase.replace(SEAT, way): f"{word} {n}" for way, n in seats.items()}
                else:
                    said[phrase] = word
        return said
