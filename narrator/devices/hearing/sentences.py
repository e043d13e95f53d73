"""Hearing an answer that is a whole sentence: deciding when it is over, and decoding it once."""

from dataclasses import replace
from functools import lru_cache, partial

from narrator.devices.hearing.bursts import PAUSE_IN_TALK
from narrator.devices.hearing.cleaning import Cleaning, isolate_voice
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sentence_decoding import SentenceDecoder, Verdict
from narrator.devices.hearing.sound import Span, frames
from narrator.devices.hearing.stretch import Stretch
from narrator.devices.hearing.utterances import Utterance
from narrator.game.cues import Answer
from narrator.script.answer_parser import REMARK, Parsed
from narrator.script.examples import answer_examples
from narrator.script.parser import Parser

# A sentence is over after this much quiet, or this long at a lower level in a talking room. In
# quiet, decoding starts sooner, so that it runs during the wait.
_DECODE_AFTER, _QUIET, _SOFTER = frames(0.4), frames(0.7), frames(0.9)
_BETWEEN_SEATS = frames(1.15)  # Somebody who counts raised hands pauses for longer.

_PLAIN, _MASKED = Cleaning(subtraction=0, noise_db=-42), Cleaning(subtraction=0, noise_db=-22)
# These margins take in words that are softer than the rest.
_MARGIN, _MARGIN_IN_TALK = frames(0.3), frames(0.6)
_OTHER_WORD_DB = 2  # A word may be another's if it is no more than this above the softest own word.
_WAVERING = frames(0.15)
_ONE_WORD = frames(0.6)


class SentenceFinder:
    def __init__(self, model: SpeechModel, parser: Parser) -> None:
        self._parser = parser
        examples = partial(answer_examples, parser.sentences, parser.expected)
        parse = lru_cache(maxsize=1024)(self._parse)
        self._decoder = SentenceDecoder(model, examples, parse, parser.names_absent_seat)
        self._decoded: tuple[Span, Verdict] | None = None

    def judge(self, utterance: Utterance) -> Verdict | None:
        """What was said, or None while it is too early to say."""
        if utterance.lull < (_DECODE_AFTER if utterance.in_quiet else _SOFTER):
            return None
        if not self._decoded or not _is_about(self._decoded[0], utterance.span):
            self._decoded = utterance.span, self._decode(utterance)
        verdict = self._decoded[1]
        if verdict.may_go_on or utterance.was_under_way:
            wait = PAUSE_IN_TALK
        else:
            seats = Answer.of(verdict.heard.answer).seats if verdict.heard else ()
            wait = _BETWEEN_SEATS if self._parser.expected.is_list or len(seats) > 1 else _QUIET
        return verdict if utterance.lull >= wait else None

    def is_lone_number(self, verdict: Verdict) -> bool:
        """Whether nothing but a number was made out. "Uh, eight" is more than that."""
        if not (verdict.heard and verdict.heard.answer.isdecimal()):
            return False
        sentences, text = self._parser.sentences, verdict.text.replace(" ,", "")
        if verdict.agreed_text.partition(" ")[0] in sentences.words("hesitations"):
            return False
        return text in (
            *sentences.phrases.numbers[int(verdict.heard.answer)],
            *sentences.homophones,
        )

    def is_only_a_seat(self, verdict: Verdict) -> bool:
        """Whether it is a number with no more than a title, as in "player thirty"."""
        exact = self._parser.sentences.phrases.read(verdict.text)
        return bool(exact and not exact.word and len(exact.seats) == 1)

    def _decode(self, utterance: Utterance) -> Verdict:
        verdict = self._decoder.decode(_stretch(utterance))
        if verdict.heard or not utterance.in_quiet or utterance.is_one_voice:
            return verdict
        # Its long, soft edges may have been a talker who paused on either side.
        in_talk = self._decoder.decode(_stretch(replace(utterance, may_be_quiet=False)))
        return in_talk if in_talk.heard and not self.is_only_a_seat(in_talk) else verdict

    def _parse(self, text: str, homophones: bool) -> Parsed:
        parsed, expected = self._parser.spoken(text, homophones), self._parser.expected
        if not parsed.answer:
            return parsed
        # A number that is no seat at this table is a mishearing, or other talk.
        lowest, highest = 0 if expected.corrects else 1, (expected.corrects or expected).numbers
        if not all(lowest <= seat <= highest for seat in parsed.answer.seats):
            return REMARK
        in_order = tuple(sorted(parsed.answer.seats))
        return replace(parsed, answer=parsed.answer._replace(seats=in_order))


def _is_about(decoded: Span, span: Span) -> bool:
    """Beside a talker the bounds waver, and the margins cover that much."""
    return span[0] >= decoded[0] - _WAVERING and abs(span[1] - decoded[1]) <= _WAVERING


def _stretch(utterance: Utterance) -> Stretch:
    burst, (start, end), in_quiet = utterance.burst, utterance.span, utterance.in_quiet
    margin, cleaning = (_MARGIN, _PLAIN) if in_quiet else (_MARGIN_IN_TALK, _MASKED)
    sound, origin = isolate_voice(
        burst.audio,
        (start - margin, end + margin),
        burst.peak_db,
        burst.background((start, end)),
        cleaning,
    )
    other_db = burst.peak_db - utterance.drop_db + _OTHER_WORD_DB
    return Stretch(burst.audio, sound, origin, other_db, not in_quiet, end - start < _ONE_WORD)
