"""Deciding which words belong to the player who answers, and which to somebody further off.

Every way to split a reading into one phrase and other words is weighed. The phrase should hold no
word much softer than the room, and the other words should be softer than the phrase.
Weights are natural logarithms of odds, and levels are decibels from the burst's peak.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from narrator.devices.hearing.bursts import Burst
from narrator.devices.hearing.model import ANY_OTHER_WORD, Reading, Words
from narrator.devices.hearing.sound import Span, frames
from narrator.devices.hearing.vocabulary import Vocabulary

_BLUR = frames(0.08)  # Smoothing carries a word's loudness this far into the next word.
_WORD = frames(0.6)
_LOUD_DB, _SILENT_DB = -3, -18

# A word outside the phrase may be this loud, depending on which sides of the burst have other
# sound. Sound on only one side may be the rest of a sentence, as in "not seven".
_OTHER_WORD_DB = {"quiet": -12.0, "one side": -7.0, "both sides": -2.5}
# As the length of other sound grows over this range, the limit rises from its "quiet" value.
_MURMURS = frames(0.1), frames(0.5)
# A word of the phrase may be as soft as the lower of these two limits. The first is measured from
# the peak, and the second from the background.
_OWN_DB, _UNDER_BACKGROUND_DB = -9, -3
_OTHER_SLOPE_DB, _OWN_SLOPE_DB = 0.6, 2

# Words closer than `_JOINED` count as joined. Splitting joined words that belong together, such as
# "twenty" and "one", costs `_SPLIT_WEIGHT`.
_JOINED, _SPLIT_WEIGHT = frames(0.1), -3
_NO_WORDS = -2  # A reading with no loud word is penalised, since something loud was said.
# A talker blurs answers into other words, and leaves the recogniser surer than it should be.
_DECOY_IN_TALK, _SENTENCE_IN_TALK = -1.2, -3
_TRUST_IN_TALK = 2 / 3


@dataclass(frozen=True)
class Candidate:
    """What the loud voice may have said."""

    words: Words
    span: Span
    weight: float


def candidates(
    burst: Burst, vocabulary: Vocabulary, readings: Sequence[Reading], origin: int
) -> list[Candidate]:
    """Return at least one candidate, the likeliest first."""
    trust = _TRUST_IN_TALK if burst.has_background_talk else 1
    found = [
        Candidate(words, span, trust * reading.score + weight)
        for reading in readings
        for words, span, weight in _splits(
            burst, vocabulary, *_with_missed_words(burst, reading, origin)
        )
    ]
    return sorted(found, key=lambda candidate: -candidate.weight)


def _with_missed_words(burst: Burst, reading: Reading, origin: int) -> tuple[Words, list[Span]]:
    """Add an unknown word at either end where the recogniser took a voice for noise."""
    words, spans = reading.words, reading.spans(origin)
    if not words:
        return words, spans
    first, last, (start, end) = spans[0][0], spans[-1][1], burst.extent
    if burst.is_voiced(before := (max(start - _BLUR, first - _WORD), first - _BLUR)):
        words, spans = (ANY_OTHER_WORD, *words), [before, *spans]
    if burst.is_voiced(after := (last + _BLUR, min(end, last + _WORD))):
        words, spans = (*words, ANY_OTHER_WORD), [*spans, after]
    return words, spans


def _splits(
    burst: Burst, vocabulary: Vocabulary, words: Words, spans: list[Span]
) -> Iterator[tuple[Words, Span, float]]:
    levels = [
        burst.audio.loudest(min(a + _BLUR, b), b + _BLUR // 2) - burst.peak_db for a, b in spans
    ]
    if max(levels, default=_LOUD_DB) <= _LOUD_DB:
        yield (), burst.core, _NO_WORDS
        return
    other_db = _loudest_other_word_db(burst)
    joins = {
        at
        for at in range(1, len(words))
        if vocabulary.belong_together(words[at - 1], words[at])
        and _nothing_between(burst, spans[at - 1][1], spans[at][0])
    }
    for a, b in combinations(range(len(words) + 1), 2):
        if max(levels[a:b]) <= _LOUD_DB:
            continue
        phrase, span = words[a:b], (spans[a][0], spans[b - 1][1])
        weight = _weight_in_talk(vocabulary, phrase) if burst.has_background_talk else 0
        if len(phrase) > 1 and vocabulary.knows(phrase):
            own_db = min(_OWN_DB, burst.background_db(span) + _UNDER_BACKGROUND_DB)
            weight += _penalty(own_db - min(levels[a:b]), _OWN_SLOPE_DB)
        if other_levels := levels[:a] + levels[b:]:
            weight += _penalty(max(other_levels) - other_db, _OTHER_SLOPE_DB)
        yield phrase, span, weight + (_SPLIT_WEIGHT if joins & {a, b} else 0)


def _nothing_between(burst: Burst, end: int, start: int) -> bool:
    """Whether one word follows the other at once, or after a silent hesitation."""
    if start - end < _JOINED:
        return True
    between_db = burst.audio.loudest(end + 2 * _BLUR, start) - burst.peak_db
    return start - end <= _WORD + _JOINED and between_db < _SILENT_DB


def _loudest_other_word_db(burst: Burst) -> float:
    sides = "both sides" if min(burst.murmur) > _MURMURS[0] else "one side"
    return float(
        np.interp(sum(burst.murmur), _MURMURS, (_OTHER_WORD_DB["quiet"], _OTHER_WORD_DB[sides]))
    )


def _weight_in_talk(vocabulary: Vocabulary, words: Words) -> float:
    if words in vocabulary.answers or words in vocabulary.near_misses:
        return 0
    one_phrase = vocabulary.knows(words) or words == (ANY_OTHER_WORD,)
    return _DECOY_IN_TALK if one_phrase else _SENTENCE_IN_TALK


def _penalty(decibels: float, slope_db: float) -> float:
    """A log weight that is near zero well within a limit, and falls steadily beyond it."""
    return -float(np.logaddexp(0, decibels / slope_db))
