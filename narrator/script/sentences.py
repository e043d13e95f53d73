"""A script's `[sentences]` and `[vocabulary]`, made into lexicons and examples for one question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from narrator.game.rules import MOST_PLAYERS
from narrator.script.expected import Expected
from narrator.script.lexicon import Kind, Lexicon, Tokens
from narrator.script.phrases import COMMANDS, NUMBER, QUESTIONS, SEAT, Phrases, parts_of
from narrator.script.templates import expand

# These topics belong to no one question.
ANY, ONE_SEAT, LIST, READ_BACK, CALL, TYPED = "any", "seat", "list", "read_back", "call", "typed"
# A key ends in the word that its sentences mean, or in one of these two. `other` sentences teach
# the parser nothing: they only let the recogniser hear corrections and refusals.
NAMES_SEAT, OTHER = "seat", "other"
ABOUT = "about"  # With a role's id after it, this asks what the role does.
SOUNDS_LIKE = "sounds_like."

_MOST_DAYS = 20
_UNLISTED_KINDS = Kind.CHOSEN | Kind.NAME | Kind.PAUSE | Kind.DAYS


class Sentences:
    def __init__(
        self,
        phrases: Phrases,
        sentences: Mapping[str, Sequence[str]],
        vocabulary: Mapping[str, Sequence[str]],
        role_names: Mapping[str, str],
    ) -> None:
        self.phrases, self._role_names = phrases, role_names
        self._sentences, self._vocabulary = sentences, vocabulary
        self._expanded: dict[str, list[str]] = {}
        self._tokenised: dict[str, list[Tokens]] = {}

    def of(self, topic: str, meaning: str) -> list[str]:
        key = f"{topic}.{meaning}"
        if key not in self._expanded:
            self._expanded[key] = _expanded(self._sentences.get(key, ()))
        return self._expanded[key]

    def words(self, key: str) -> list[str]:
        """A list of the vocabulary, with `{number}` written out in words and in digits."""
        return [
            filled
            for phrase in _expanded(self._vocabulary.get(key, ()))
            for filled in (self._counted(phrase) if NUMBER in phrase else [phrase])
        ]

    def tokenised(self, key: str) -> list[Tokens]:
        """A list of the vocabulary, its longest phrases first."""
        if key not in self._tokenised:
            phrases = map(self.phrases.tokens, self.words(key))
            self._tokenised[key] = sorted(filter(None, phrases), key=len, reverse=True)
        return self._tokenised[key]

    @cached_property
    def homophones(self) -> dict[str, str]:
        """The digits for each word that a recogniser may write in place of a number."""
        return {
            word: key.removeprefix(SOUNDS_LIKE)
            for key, words in self._vocabulary.items()
            if key.startswith(SOUNDS_LIKE)
            for word in words
        }

    def topics(self, expected: Expected) -> tuple[str, ...]:
        """The most general comes first, so that a question's own sentences overrule it."""
        shapes = (
            (ONE_SEAT, expected.numbers),
            (LIST, expected.several),
            (READ_BACK, expected.corrects),
        )
        return (ANY, *(topic for topic, applies in shapes if applies), *expected.topics[::-1])

    def answer_lexicon(self, expected: Expected, typed: bool) -> Lexicon:
        lexicon = Lexicon(self.phrases, self._common)
        topics = (*self.topics(expected), TYPED) if typed else self.topics(expected)
        for topic in topics:
            self._learn_seat_sentences(lexicon, self.of(topic, NAMES_SEAT))
        unnamed = expected.calls if typed else ()  # Nobody has to type the moderator's name.
        self._learn_words(lexicon, topics, (*expected.words, *unnamed, "repeat"))
        # Every role can be named, so that the rules can say why a card is not on offer.
        for card, ways in self.names_of_roles().items() if expected.takes_card else ():
            lexicon.define([card, card.replace("_", " "), *ways], card)
        # Where a seat is asked for, a player called Skip is never taken for a pass.
        names = self.phrases.named_seats.items() if expected.numbers else ()
        for label, number in (*names, *expected.labels):
            lexicon.define([label], number)
        return lexicon

    def call_lexicon(self, expected: Expected) -> Lexicon:
        lexicon = Lexicon(self.phrases, self._common)
        for day in range(1, _MOST_DAYS + 1):
            lexicon.mark(ways := [*self._ways_to_say_day(day)], Kind.DAYS)
            lexicon.define(ways, day)
        for role, names in self.names_of_roles().items():
            lexicon.define(names, f"{ABOUT} {role}")
        lexicon.mark(self.words("idioms"), Kind.REMARKS)
        self._learn_words(lexicon, (CALL,), (*expected.calls, *COMMANDS, *QUESTIONS))
        for word in expected.calls:  # Programs answer with a word's id, in every language.
            lexicon.define([word], word)
        if expected.talk_topic:
            lexicon.define(self.of(expected.talk_topic, "done"), "done")
        return lexicon

    def names_of_roles(self) -> dict[str, list[str]]:
        listed = (key.removeprefix(f"{ABOUT}.") for key in self._sentences if key.startswith(ABOUT))
        names = {role: self.of(ABOUT, role) for role in listed}
        return names | {r: [name, *names.get(r, ())] for r, name in self._role_names.items()}

    @cached_property
    def _common(self) -> Lexicon:
        phrases, lexicon = self.phrases, Lexicon(self.phrases)
        for kind in ~_UNLISTED_KINDS:
            lexicon.mark(self.words(str(kind.name).lower()), kind)
        titles = [part for way in phrases.seats for part in parts_of(way)]
        lexicon.mark([*titles, *phrases.fillers], Kind.BEFORE | Kind.AFTER)
        lexicon.mark(phrases.names, Kind.NAME)
        for number, ways in phrases.numbers.items():
            lexicon.define(ways, number)
        for name, seat in phrases.named_seats.items():
            lexicon.define([name], seat)
        return lexicon

    def _learn_words(self, lexicon: Lexicon, topics: Iterable[str], words: Sequence[str]) -> None:
        for topic in topics:
            for word in words:
                lexicon.define(_parts(self.of(topic, word)), word)
        for word in words:
            lexicon.define(_parts(self.phrases.words.get(word, ())), word)

    def _learn_seat_sentences(self, lexicon: Lexicon, sentences: Iterable[str]) -> None:
        """What stands on each side of the seat may do so in other sentences, word by word too."""
        sides = [sentence.partition(SEAT) for sentence in sentences]
        for kind, index in ((Kind.BEFORE, 0), (Kind.AFTER, 2)):
            parts = {side[index].strip() for side in sides} - {""}
            lexicon.mark(parts, kind | Kind.CHOOSING if kind is Kind.BEFORE else kind)
            lexicon.mark_unknown({word for part in parts for word in part.split()}, kind)
        # "Gone" shows a choice only after "I want", whereas "gets my vote" does so by itself.
        lexicon.mark(
            {after.strip() for before, _, after in sides if not before} - {""}, Kind.CHOSEN
        )

    def _counted(self, phrase: str) -> Iterator[str]:
        for number in range(MOST_PLAYERS + 1):
            for way in (str(number), *self.phrases.numbers.get(number, ())):
                yield phrase.replace(NUMBER, way)

    def _ways_to_say_day(self, day: int) -> Iterator[str]:
        for phrase in _expanded(self._vocabulary.get("days", ())):
            for way in (str(day), *self.phrases.numbers[day]):
                yield phrase.replace(NUMBER, way)
        yield from _expanded(self._vocabulary.get("ordinal_days", ())[day - 1 : day])


def _expanded(templates: Iterable[str]) -> list[str]:
    return [sentence for template in templates for sentence in expand(template)]


def _parts(sentences: Iterable[str]) -> set[str]:
    return {part for sentence in sentences for part in parts_of(sentence)}
