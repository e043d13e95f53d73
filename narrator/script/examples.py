"""Sentences for a recogniser to expect.

Vosk learns from them only which word may follow which. So a sentence is not listed with every seat:
it is enough that each word beside a seat meets every seat once.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, pairwise, product

from narrator.common.text import words_only
from narrator.script.expected import SPEECH, Expected
from narrator.script.parser import Parser
from narrator.script.phrases import COMMANDS, NUMBER, QUESTIONS, SEAT, parts_of
from narrator.script.sentences import CALL, NAMES_SEAT, OTHER, Sentences

ROLE = "{role}"
FEWEST_NUMBERS = 20  # Without the teens, "sixteen" would be heard as "six" at a table of 12.
_DAYS = 6


def answer_examples(sentences: Sentences, expected: Expected) -> list[str]:
    meanings = (*expected.words, "repeat", NAMES_SEAT, OTHER)
    listed = [
        s for topic in sentences.topics(expected) for m in meanings for s in sentences.of(topic, m)
    ]
    listed += [
        phrase for word in expected.words for phrase in sentences.phrases.words.get(word, ())
    ]
    listed += [label for label, _ in expected.labels]
    if not (highest := expected.numbers or (expected.corrects and expected.corrects.numbers)):
        return [sentence for sentence in listed if SEAT not in sentence]
    titled = [way.replace(NUMBER, SEAT) for way in sentences.phrases.seats]
    # A title may follow whatever a number may, as in "I vote for player seven".
    leads = {s.partition(SEAT)[0].split()[-1]: s for s in listed if SEAT in s[1:] and s[0] != "{"}
    named = _with_names(sentences, listed)
    listed += [*titled, *(s.replace(SEAT, way, 1) for s in leads.values() for way in titled[1:])]
    return [*_with_numbers(listed, _numbers(sentences, max(highest, FEWEST_NUMBERS))), *named]


def call_examples(sentences: Sentences, expected: Expected) -> list[str]:
    phrases, words = sentences.phrases, (*expected.calls, *COMMANDS, *QUESTIONS)
    listed = [s for word in (*words, OTHER) for s in sentences.of(CALL, word)]
    listed += [p for word in words for p in phrases.words.get(word, ()) if SEAT not in p]
    listed += sentences.of(expected.talk_topic, "done") if expected.talk_topic else ()
    # A recogniser that lacks "dreamweaver" may have "dream" and "weaver".
    roles = [
        name
        for names in sentences.names_of_roles().values()
        for name in dict.fromkeys(names)
        if name.replace(" ", "") == names[0].replace(" ", "")
    ]
    with_roles = [
        filled
        for sentence in listed
        for filled in (
            [sentence.replace(ROLE, r) for r in roles] if ROLE in sentence else [sentence]
        )
    ]
    calls = [
        *_with_numbers(with_roles, _numbers(sentences, _DAYS)),
        *_with_names(sentences, listed),
    ]
    return [f"{name} {call}" for name in phrases.names for call in calls]


def ending_examples(sentences: Sentences) -> list[str]:
    """The ways to end a speech, and the words that may stand around them."""
    around = ("openers", "farewells", "clause_starters")
    return [*sentences.of(SPEECH, "done"), *(w for key in around for w in sentences.words(key))]


def is_listed(parser: Parser, text: str) -> bool:
    """Whether a sentence is one of the grammar's own, with any seats in it."""
    sentences, expected = parser.sentences, parser.expected
    examples = call_examples if expected.talk_topic else answer_examples
    numbers = {way for ways in sentences.phrases.numbers.values() for way in ways}
    titles = {part for way in sentences.phrases.seats for part in parts_of(way)}

    def shape(sentence: str) -> tuple[str, ...]:
        words = (word for word in words_only(sentence).split() if word not in titles)
        return tuple(SEAT if word in numbers else word for word in words)

    return shape(text) in set(map(shape, examples(sentences, expected)))


def _numbers(sentences: Sentences, highest: int) -> list[str]:
    return [way for number in range(1, highest + 1) for way in sentences.phrases.numbers[number]]


def _with_names(sentences: Sentences, listed: Iterable[str]) -> list[str]:
    names = list(sentences.phrases.spoken_names)
    with_seat = [SEAT, *(sentence for sentence in listed if SEAT in sentence)]
    return list(_with_numbers(with_seat, names)) if names else []


def _with_numbers(listed: Iterable[str], numbers: Sequence[str]) -> Iterator[str]:
    met: set[tuple[str, str]] = set()
    in_turn = cycle(numbers)
    for sentence in dict.fromkeys(listed):
        words = ["", *sentence.split(), ""]
        pairs = {pair for pair in pairwise(words) if SEAT in pair}
        is_new, met = bool(pairs - met), met | pairs
        if sentence == f"{SEAT} {SEAT}":
            yield from map(" ".join, product(numbers, repeat=2))
        elif not is_new:
            yield " ".join(next(in_turn) if word == SEAT else word for word in sentence.split())
        else:
            yield from (sentence.replace(SEAT, number) for number in numbers)
