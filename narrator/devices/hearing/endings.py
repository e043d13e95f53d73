"""Hearing a speech end with words such as "that's all", and a lull.

At each lull, a cheap grammar looks for an ending in the last words. Only if it finds one are they
decoded freely, which shows whether they were part of a longer thought.
"""

from collections.abc import Callable, Sequence

from narrator.devices.hearing.bursts import Burst, latest_burst
from narrator.devices.hearing.cleaning import Cleaning, isolate_voice
from narrator.devices.hearing.confidence import likeness, probabilities
from narrator.devices.hearing.model import Reading, SpeechModel
from narrator.devices.hearing.sound import AudioBuffer, frames
from narrator.devices.hearing.stretch import with_commas
from narrator.devices.hearing.vocabulary import Vocabulary
from narrator.script.examples import ending_examples
from narrator.script.parser import Parser
from narrator.table.events import Heard

DONE = "done"

_LULL = frames(1.2)  # This is longer than most pauses between the sentences of a speech.
_DECODE_AFTER = frames(0.8)  # Decoding starts sooner, so that it runs during the wait.
_SEARCH, _LAST_WORDS, _MARGIN = frames(4), frames(2.2), frames(0.3)
# Last words may trail off to the first level. Beside a talker, they must reach the second.
_SOFT_DB, _LOUD_DB = 22, 7
_STANDS_OUT_DB = 4
_PLAIN, _MASKED = Cleaning(subtraction=0, noise_db=-42), Cleaning(subtraction=0, noise_db=-22)
_FREE_BONUS = 2.0  # The free recogniser does not know that an ending is likely, in log odds.
_PLAUSIBLE, _LIKELY, _CERTAIN = 0.2, 0.5, 0.9
_ALIKE = 0.6


class EndingFinder:
    def __init__(
        self, model: SpeechModel, vocabulary: Vocabulary, parser: Parser, audio: AudioBuffer
    ) -> None:
        self._model, self._endings, self._audio = model, parser.endings, audio
        endings = filter(None, map(model.spell, ending_examples(parser.sentences)))
        self._recogniser = model.recogniser([*endings, *vocabulary.decoys])
        self._since = 0
        self._checked: tuple[int, bool] = 0, False  # The words up to this frame end it, or do not.

    def skip_to(self, frame: int) -> None:
        self._since = frame

    def step(self) -> Heard | None:
        audio = self._audio
        if not (burst := latest_burst(audio, self._since, _SEARCH, _LOUD_DB, _DECODE_AFTER)):
            return None
        peak_db = burst.peak_db
        if burst.floor_db >= peak_db - _LOUD_DB:  # There has been nothing but steady noise.
            return None
        quiet_for = audio.lull(audio.now, max(peak_db - _SOFT_DB, burst.floor_db))
        softer_for = audio.lull(audio.now, peak_db - _LOUD_DB)
        in_talk = quiet_for < _DECODE_AFTER
        # Softer sound may be the speaker's own, unless it was there beneath his words all along.
        if in_talk and (quiet_for > _MARGIN or softer_for < _LULL + _MARGIN):
            return None
        lull = softer_for if in_talk else quiet_for
        end = audio.now - lull
        if self._checked[0] != end:
            self._checked = end, self._is_ending(burst, end, in_talk)
        if lull < _LULL:
            return None
        if self._checked[1] or not in_talk:
            self._since = audio.now
        return Heard(DONE) if self._checked[1] else None

    def _is_ending(self, burst: Burst, end: int, in_talk: bool) -> bool:
        span = max(self._since, end - _LAST_WORDS) - _MARGIN, end + _MARGIN
        voice_db, after = self._audio.loudest(*span), self._audio.samples(span[1], self._audio.now)
        if self._audio.loudest(span[1], self._audio.now) > voice_db - _STANDS_OUT_DB:
            return False
        sound, origin = isolate_voice(
            self._audio, span, voice_db, after, _MASKED if in_talk else _PLAIN
        )

        # The grammar writes nonsense before the ending, so only the free reading shows its place.
        late = end if in_talk else span[1]
        listed = _texts(self._recogniser.read(sound), origin, late)
        if _chance(listed, self._endings.has_ending, 0) < _PLAUSIBLE:
            return False
        free = _texts(self._model.transcribe(sound), origin, late)
        if _chance(free, self._endings.ends_speech, _FREE_BONUS) >= _LIKELY:
            return True
        # The free recogniser is poor at a word or two by themselves, so there it need only be near.
        is_sure = _chance(listed, self._endings.is_ending, 0) >= _CERTAIN
        return is_sure and likeness(listed[0][0], free[0][0]) >= _ALIKE


def _texts(readings: Sequence[Reading], origin: int, late: int) -> list[tuple[str, float]]:
    """Each reading's text and score, without the words that start too late to be the speaker's."""
    texts = []
    for reading in readings:
        timed = zip(reading.words, reading.spans(origin), strict=True)
        texts.append((with_commas([one for one in timed if one[1][0] < late]), reading.score))
    return texts


def _chance(texts: list[tuple[str, float]], ends: Callable[[str], bool], bonus: float) -> float:
    scored = ((DONE, score + bonus) if ends(text) else (None, score) for text, score in texts)
    return probabilities(scored).get(DONE, 0)
