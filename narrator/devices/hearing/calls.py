"""Hearing the moderator called by name, even at the end of a long speech.

Once a lull follows the name, the sound from there on is decoded as a keyword and as a sentence.
"""

from collections import Counter
from dataclasses import replace
from functools import partial

from narrator.devices.hearing.cleaning import Cleaning, isolate_voice
from narrator.devices.hearing.confidence import pick_answer, probabilities
from narrator.devices.hearing.model import Reading, SpeechModel, Words
from narrator.devices.hearing.name_spotting import NameSpotter
from narrator.devices.hearing.sentence_decoding import SentenceDecoder, Verdict
from narrator.devices.hearing.sound import AudioBuffer, frames
from narrator.devices.hearing.stretch import Stretch
from narrator.devices.hearing.vocabulary import Vocabulary
from narrator.game.cues import Answer
from narrator.script.examples import call_examples
from narrator.script.parser import Parser
from narrator.table.events import Heard, Unclear

_COMMAND_WEIGHT = 40
_CLEANING = Cleaning(subtraction=12, noise_db=-26)
# These margins take in soft consonants, which lie outside the loud part.
_BEFORE, _AFTER = frames(0.3), frames(0.35)
_SURE = 0.55
# A call is over after this much quiet, or after this long at a lower level in a talking room.
_QUIET, _SOFTER = frames(0.4), frames(0.9)
# These longer waits apply to a call that is unfinished or may go on.
_LONG_QUIET, _LONG_SOFTER = frames(1.0), frames(1.5)
_LONGEST = frames(6)
# This much is added to a call's end, since a word's end may be as soft as the room.
_ENDING = frames(0.35)
_QUIET_DB, _LOUD_DB, _DROP_DB = 18, 8, 4.5
_MARGIN = frames(0.1)
# Somebody who has said no more than the name may wait this long before he goes on.
_NAME, _AFTER_NAME = frames(1.1), frames(1.9)

_SPARE_WORDS = 1  # A sentence with more words than this beyond a keyword's is something else.
_LEAD_IN = frames(0.5)  # This takes in the "the" of "the moderator said".
# Each is a way to clean a sentence, and how much softer than it another's word is.
_SENTENCE_IN_QUIET = Cleaning(subtraction=0, noise_db=-42), 14
_SENTENCE_IN_TALK = Cleaning(subtraction=0, noise_db=-22), 5


class CallFinder:
    def __init__(
        self, model: SpeechModel, vocabulary: Vocabulary, parser: Parser | None, audio: AudioBuffer
    ) -> None:
        self._vocabulary, self._audio = vocabulary, audio
        self._sentences = _sentence_decoder(model, parser) if parser else None
        self._spotter = NameSpotter(model, vocabulary, audio)
        self._recogniser = model.recogniser(
            _evenly_weighted(vocabulary.addressed) + vocabulary.decoys
        )
        # This is the frame at which the name began, kept until the call is settled.
        self._start: int | None = None
        self._checked_until = 0
        self._verdict = Verdict()

    @property
    def called(self) -> bool:
        return self._start is not None

    def step(self) -> Heard | Unclear | None:
        if (spotted := self._spotter.step()) is not None:
            self._start = spotted
        if self._start is None:
            return None
        audio, start = self._audio, self._start
        peak_db = audio.loudest(start, audio.now)
        quiet_for, softer_for = (
            audio.lull(audio.now, peak_db - db) for db in (_QUIET_DB, _LOUD_DB)
        )
        too_long = audio.now - start >= _LONGEST
        last_chance = quiet_for >= _LONG_QUIET or softer_for >= _LONG_SOFTER or too_long
        if not (last_chance or quiet_for >= _QUIET or softer_for >= _SOFTER):
            return None
        end = audio.now - (quiet_for if quiet_for >= _QUIET else softer_for - _ENDING)
        if end != self._checked_until and not too_long:
            self._checked_until, self._verdict = end, self._check(start, end, quiet_for < _QUIET)
        verdict = self._verdict
        if not last_chance and (not verdict.heard or verdict.may_go_on):
            return None
        if not (verdict.heard or too_long) and softer_for < _AFTER_NAME and end - start < _NAME:
            return None
        self._start, self._verdict = None, Verdict()
        if too_long:
            return None
        # Beside a talker only the grammar may have heard the name, and it hears it in "modern".
        return verdict.heard or (self._unclear(verdict) if quiet_for >= _QUIET else None)

    def _unclear(self, verdict: Verdict) -> Unclear | None:
        """A sentence that begins with the name is owed a reply, even if it is not understood."""
        words = tuple(verdict.text.replace(",", " ").split())
        is_call = len(words) > 2 and self._vocabulary.name_at(words) == 0
        return Unclear() if is_call and not verdict.is_remark else None

    def _check(self, start: int, end: int, in_talk: bool) -> Verdict:
        heard, call = self._keyword(start, end)
        keyword = Verdict(heard, may_go_on=self._vocabulary.may_go_on(call))
        if not self._sentences:
            return keyword
        sentence = self._sentences.decode(self._stretch(start, end, in_talk))
        if not heard:
            return sentence
        if sentence.heard:
            is_same = Answer.of(heard.answer).word == Answer.of(sentence.heard.answer).word
            return (
                keyword
                if is_same and not sentence.is_agreed
                else replace(sentence, may_go_on=keyword.may_go_on)
            )
        # The keywords' grammar would make "remove ten" of any sentence that sounds like it.
        said = self._from_name(sentence.text)
        is_other = sentence.is_remark or len(said) > len(call) + _SPARE_WORDS
        return sentence if is_other and not in_talk else keyword

    def _from_name(self, text: str) -> Words:
        words = tuple(text.replace(",", " ").split())
        at = self._vocabulary.name_at(words)
        return () if at is None else words[at:]

    def _stretch(self, start: int, end: int, in_talk: bool) -> Stretch:
        audio, voice_db = self._audio, self._audio.loudest(start, max(end, start + 1))
        cleaning, other_db = _SENTENCE_IN_TALK if in_talk else _SENTENCE_IN_QUIET
        span, no_background = (start - _LEAD_IN, end + _AFTER), audio.samples(end, end)
        sound, origin = isolate_voice(audio, span, voice_db, no_background, cleaning)
        return Stretch(
            audio, sound, origin, voice_db - other_db, in_talk, starts_at=start + _MARGIN
        )

    def _keyword(self, start: int, end: int) -> tuple[Heard | None, Words]:
        # The sound before the name may be the same voice, so only what follows the call is used as
        # background.
        span = start - _BEFORE, end + _AFTER
        background = self._audio.samples(end + 2 * _MARGIN, self._audio.now)
        sound, origin = isolate_voice(
            self._audio,
            span,
            self._audio.loudest(start, max(end, start + 1)),
            background,
            _CLEANING,
        )
        readings = self._recogniser.read(sound)
        likely = probabilities(
            (self._meaning(origin, reading), reading.score) for reading in readings
        )
        return pick_answer(likely, _SURE), self._vocabulary.call(readings[0].words)

    def _meaning(self, origin: int, reading: Reading) -> str | None:
        at, call = self._vocabulary.name_at(reading.words), self._vocabulary.call(reading.words)
        if at is None or len(call) < 2:
            return None
        spans = reading.spans(origin)[at : at + len(call)]
        end = spans[-1][1]
        # "The moderator paused the game" runs on, whereas a lull follows a call.
        after_db = self._audio.loudest(end + _MARGIN, end + _SOFTER)
        if after_db > self._audio.loudest(spans[1][0], end) - _DROP_DB:
            return None
        return self._vocabulary.addressed[call]


def _sentence_decoder(model: SpeechModel, parser: Parser) -> SentenceDecoder:
    examples = partial(call_examples, parser.sentences, parser.expected)
    return SentenceDecoder(model, examples, lambda text, _: parser.call(text))


def _evenly_weighted(addressed: dict[Words, str]) -> list[Words]:
    """Repeat phrases so that "done" is not outweighed by the many ways to warn forty seats."""
    ways = Counter(meaning.split()[0] for meaning in addressed.values())
    return [
        words
        for words, meaning in addressed.items()
        for _ in range(max(1, _COMMAND_WEIGHT // ways[meaning.split()[0]]))
    ]
