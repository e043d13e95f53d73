"""Hearing an answer that is said by itself: deciding when it is over, and whether to trust it."""

from typing import NamedTuple

import numpy as np

from narrator.devices.hearing.bursts import PAUSE_IN_TALK, QUIET, Burst, latest_burst
from narrator.devices.hearing.confidence import pick_answer
from narrator.devices.hearing.decoding import BurstDecoder, Transcription
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import AudioBuffer, Span, frames
from narrator.devices.hearing.vocabulary import Vocabulary
from narrator.table.events import Heard, Unclear

# An answer is over after `QUIET`, or after this long at a lower level in a talking room.
_SOFTER = frames(0.7)
# These longer waits apply to words that may go on, as "twenty" does, or that leave a doubt.
_LONG_QUIET, _LONG_SOFTER = frames(0.66), frames(1.1)
# The quiet before and after an answer must add up to this, which is more than a pause for breath.
_QUIET_AROUND = frames(0.65)
# A phrase that ends softly is followed in steps of the first length, up to the second.
_FURTHER, _FURTHEST = frames(0.45), frames(1.6)
_WORD_ENDED = frames(0.12)

# The less a voice stands out from other talk, the surer its words must be.
_MARGINS_DB, _SURE = (3.5, 7), (0.95, 0.57)
# Talk is mistaken for "player seven" less easily than for "seven", so an answer of several words
# gets this much extra margin.
_TITLE_DB = 2
_CLEAR_RISE_DB = 15
# Players' names crowd the numbers and each other, so a blurred word is likelier to fit a wrong one.
_SURE_AMONG_NAMES = 0.85
_SURE_AT_ONCE, _SURE_AT_ONCE_IN_TALK = 0.8, 0.9

_UNCLEAR_RISE_DB = 10
_FEW_WORDS = 3


class Found(NamedTuple):
    result: Heard | Unclear
    burst: Burst
    span: Span
    is_phrase: bool  # Nothing else was made out between its bounds.
    is_titled: bool


class AnswerFinder:
    def __init__(self, model: SpeechModel, vocabulary: Vocabulary, audio: AudioBuffer) -> None:
        self._vocabulary, self._audio = vocabulary, audio
        self._decoder = BurstDecoder(model, vocabulary)
        self._handled_until = 0  # Everything before this frame has been dealt with.

    def skip_to(self, frame: int) -> None:
        """Look for no answer before this frame."""
        self._handled_until = frame
        self._decoder.clear_cache()

    def step(self) -> Found | None:
        burst = latest_burst(self._audio, self._handled_until)
        if burst is None or not _may_be_over(burst):
            return None
        result, final = None, burst.quiet_for >= _LONG_QUIET or burst.softer_for >= _LONG_SOFTER
        transcription = None
        if burst.may_be_alone():
            if (transcription := self._whole_phrase(burst)) is None:
                return None
            if burst.is_alone(transcription.span):
                transcription = self._decoder.with_second_pass(burst, transcription)
                result = self._result(burst, transcription)
                if isinstance(result, Heard):
                    final = burst.softer_for >= _LONG_SOFTER or _needs_no_wait(burst, transcription)
        if not final:
            return None
        self.skip_to(self._audio.now if result else self._audio.now - burst.softer_for + QUIET)
        if not (result and transcription):
            return None
        words, vocabulary = transcription.words, self._vocabulary
        is_phrase = len(words) < 2 or vocabulary.knows(words)
        return Found(
            result, burst, transcription.words_span, is_phrase, vocabulary.is_titled(words)
        )

    def _whole_phrase(self, burst: Burst) -> Transcription | None:
        """Transcribe the burst, or return None while the phrase may still be going on."""
        end = burst.extent[1]
        for until in range(end + _SOFTER, end + _FURTHEST + 1, _FURTHER):
            if burst.quiet_for < QUIET and until > self._audio.now:
                return None
            first = self._decoder.first_pass(burst, min(until, burst.heard_until))
            goes_on = self._vocabulary.may_go_on(first.words)
            if burst.quiet_for >= QUIET and until >= burst.heard_until:
                if goes_on and burst.quiet_for < _LONG_QUIET:
                    return None
                break
            if until - first.span[1] >= (_LONG_QUIET if goes_on else _WORD_ENDED):
                break
        return self._decoder.widened(burst, first)

    def _result(self, burst: Burst, transcription: Transcription) -> Heard | Unclear | None:
        words, vocabulary = transcription.words, self._vocabulary
        titled = len(words) > 1 and words in vocabulary.answers
        margin_db = burst.margin_db(transcription.span) + (_TITLE_DB if titled else 0)
        sure = float(np.interp(margin_db, _MARGINS_DB, _SURE, left=np.inf))
        sure = max(sure, _SURE_AMONG_NAMES if vocabulary.has_player_names else 0)
        if heard := pick_answer(transcription.likely, sure):
            return heard
        if words in vocabulary.answers or words in vocabulary.near_misses or not words:
            meant = burst.rise_db(transcription.span) >= _UNCLEAR_RISE_DB
        else:
            meant = burst.rise_db(transcription.span) >= _CLEAR_RISE_DB and len(words) <= _FEW_WORDS
        return Unclear() if meant and burst.is_voiced(transcription.span) else None


def _may_be_over(burst: Burst) -> bool:
    if burst.quiet_for < QUIET and burst.softer_for < _SOFTER:
        return False
    if burst.was_under_way:
        return burst.softer_for >= PAUSE_IN_TALK
    return burst.softer_for >= _SOFTER or burst.quiet_for >= _QUIET_AROUND - burst.quiet_before


def _needs_no_wait(burst: Burst, transcription: Transcription) -> bool:
    """Whether to accept the answer at once, rather than wait to see if it is the start of talk."""
    if burst.follows_talk(transcription.span[0]):
        return False
    if burst.rise_db(transcription.span) >= _CLEAR_RISE_DB:
        return pick_answer(transcription.likely, _SURE_AT_ONCE) is not None
    ended = burst.audio.now - transcription.span[1] >= _SOFTER
    return ended and pick_answer(transcription.likely, _SURE_AT_ONCE_IN_TALK) is not None
