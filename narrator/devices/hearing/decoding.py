"""Decoding a burst in two passes, which tend to make different mistakes.

The first pass takes a wide stretch to find the phrase and its bounds, since the end of "player
twenty five" may be as soft as the room. If that leaves a doubt, the second pass decodes only those
bounds, cleaned another way.
"""

from dataclasses import dataclass, replace

from narrator.devices.hearing.attribution import candidates
from narrator.devices.hearing.bursts import Burst
from narrator.devices.hearing.cleaning import Cleaning, isolate_voice
from narrator.devices.hearing.confidence import Probabilities, average, is_certain, probabilities
from narrator.devices.hearing.model import SpeechModel, Words
from narrator.devices.hearing.sound import Span, frames
from narrator.devices.hearing.vocabulary import Vocabulary

_ANSWER_WEIGHT = 10  # An answer is expected this many times as often as a decoy.

_MASKED = Cleaning(subtraction=0, noise_db=-20)
_SUBTRACTED = Cleaning(subtraction=12, noise_db=-30)
_PLAIN = Cleaning(subtraction=0, noise_db=-42)

_BEFORE, _BEFORE_IN_TALK = frames(0.3), frames(0.5)
# These margins allow for soft consonants, which lie outside the loud part but inside the
# recogniser's word bounds.
_ONSET, _ENDING, _INSET = frames(0.22), frames(0.3), frames(0.12)


@dataclass(frozen=True)
class Transcription:
    words: Words  # These are the words of the likeliest candidate.
    span: Span  # The words were said between these frames.
    likely: Probabilities
    words_span: Span  # These are the recogniser's own bounds, which `widened` leaves alone.


class BurstDecoder:
    """Results are kept until `clear_cache`, so that waiting for a pause costs no more decoding."""

    def __init__(self, model: SpeechModel, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._recogniser = model.recogniser(
            [*vocabulary.answers, *vocabulary.near_misses] * _ANSWER_WEIGHT
            + [*vocabulary.decoys, *vocabulary.names]
        )
        self._cache: dict[tuple[Span, Cleaning], Transcription] = {}

    def clear_cache(self) -> None:
        self._cache.clear()

    def first_pass(self, burst: Burst, until: int) -> Transcription:
        before, cleaning = (
            (_BEFORE_IN_TALK, _MASKED) if burst.has_background_talk else (_BEFORE, _PLAIN)
        )
        return self._decode(
            burst,
            (min(burst.extent[0] - before, burst.earliest - _ONSET), until),
            burst.extent,
            cleaning,
        )

    def widened(self, burst: Burst, first: Transcription) -> Transcription:
        """Widen the transcription's span to cover the whole of the loud voice."""
        start, end = burst.core if burst.has_background_talk else burst.extent
        if self._vocabulary.knows(first.words):
            start, end = min(start, first.span[0] + _INSET), max(end, first.span[1] - _INSET // 3)
        return replace(first, span=(start, end))

    def with_second_pass(self, burst: Burst, first: Transcription) -> Transcription:
        """Average the first pass with a second, unless the first is already certain."""
        if is_certain(first.likely):
            return first
        start, end = first.span
        # Subtracting background talk would also remove the soft end of "player fourteen".
        is_long = burst.has_background_talk and len(first.words) > 1
        cleaning = _PLAIN if is_long else _SUBTRACTED
        until = min(end + _ENDING, burst.heard_until)
        second = self._decode(burst, (start - _ONSET, until), first.span, cleaning)
        return replace(first, likely=average([first.likely, second.likely]))

    def _decode(self, burst: Burst, span: Span, voice: Span, cleaning: Cleaning) -> Transcription:
        if (span, cleaning) not in self._cache:
            sound, origin = isolate_voice(
                burst.audio, span, burst.peak_db, burst.background(voice), cleaning
            )
            found = candidates(burst, self._vocabulary, self._recogniser.read(sound), origin)
            likely = probabilities(
                (self._vocabulary.answers.get(one.words), one.weight) for one in found
            )
            best = found[0]
            self._cache[span, cleaning] = Transcription(best.words, best.span, likely, best.span)
        return self._cache[span, cleaning]
