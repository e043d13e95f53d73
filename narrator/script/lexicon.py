"""The phrases that one question's parser knows, and splitting a sentence into them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Flag, auto
from typing import NamedTuple

from narrator.script.phrases import MARKS, MOST_DIGITS, Phrases

Tokens = tuple[str, ...]


class Kind(Flag):
    """The parts that a phrase can play in a sentence. Each is a key of `[vocabulary]`."""

    HESITATIONS = auto()
    BEFORE = auto()
    AFTER = auto()
    CHOOSING = auto()
    JOINERS = auto()
    RANGES = auto()
    CORRECTIONS = auto()
    NEGATIONS = auto()
    QUESTIONS = auto()
    QUESTION_OPENERS = auto()
    REMARKS = auto()
    REASONS = auto()
    CONCLUSIONS = auto()
    DAYS = auto()
    # These come from no list.
    CHOSEN = auto()  # After a seat it shows a choice, as "gets my vote" does.
    NAME = auto()
    PAUSE = auto()


NO_KIND = Kind(0)


class Term(NamedTuple):
    """A stretch of a sentence. One with neither a meaning nor a kind is an unknown word."""

    meaning: int | str | None = None
    kinds: Kind = NO_KIND

    def is_any(self, kinds: Kind) -> bool:
        return bool(self.kinds & kinds)


UNKNOWN = Term()


class Lexicon:
    def __init__(self, phrases: Phrases, base: "Lexicon | None" = None) -> None:
        self._phrases = phrases
        self._terms: dict[Tokens, Term] = dict(base._terms) if base else {}
        self._most_tokens: int = base._most_tokens if base else 1

    def mark(self, phrases: Iterable[str], kinds: Kind) -> None:
        """Give the phrases these kinds as well as those that they have."""
        for tokens in self._keys(phrases):
            term = self._terms.get(tokens, UNKNOWN)
            self._terms[tokens] = Term(term.meaning, term.kinds | kinds)

    def mark_unknown(self, phrases: Iterable[str], kinds: Kind) -> None:
        for tokens in self._keys(phrases):
            self._terms.setdefault(tokens, Term(None, kinds))

    def define(self, phrases: Iterable[str], meaning: int | str) -> None:
        """Give the phrases a meaning, in place of any that they have."""
        for tokens in self._keys(phrases):
            self._terms[tokens] = Term(meaning, self._terms.get(tokens, UNKNOWN).kinds)

    def split(self, tokens: Sequence[str]) -> list[Term]:
        """The longest phrase wins at each place."""
        terms, start = [], 0
        while start < len(tokens):
            term, length = self._longest(tuple(tokens[start : start + self._most_tokens]))
            terms.append(term)
            start += length
        return terms

    def _longest(self, tokens: Tokens) -> tuple[Term, int]:
        for length in range(len(tokens), 0, -1):
            if term := self._terms.get(tokens[:length]):
                return term, length
        if tokens[0].isdecimal() and len(digits := tokens[0].lstrip("0")) <= MOST_DIGITS:
            return Term(int(digits or 0)), 1
        return (Term(None, Kind.PAUSE) if tokens[0] in MARKS else UNKNOWN), 1

    def _keys(self, phrases: Iterable[str]) -> Iterator[Tokens]:
        for phrase in phrases:
            tokens = self._phrases.tokens(phrase)
            self._most_tokens = max(self._most_tokens, len(tokens))
            yield tokens
            # People type "dont" for "don't". But "were" keeps its own sense beside "we're".
            if "'" in phrase:
                run_together = self._phrases.tokens(phrase.replace("'", ""))
                if run_together not in self._terms:
                    yield run_together


def ends_with(tokens: Tokens, phrases: list[Tokens]) -> bool:
    return any(tokens[-len(phrase) :] == phrase for phrase in phrases)


def unpunctuated(tokens: Tokens) -> Tokens:
    """Without the marks at its end."""
    while tokens and tokens[-1] in MARKS:
        tokens = tokens[:-1]
    return tokens
