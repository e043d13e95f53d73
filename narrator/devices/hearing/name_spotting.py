"""Spotting the moderator's name, in one cheap pass over all that is said."""

from narrator.devices.hearing.cleaning import masking_noise
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import FRAME, SPEECH_DB, AudioBuffer, frames, gain
from narrator.devices.hearing.vocabulary import Vocabulary

_CHUNK = frames(0.2)
# The gain is set from the loudest moment in this window around the sound being decoded.
_LOOK_AHEAD, _LOOK_BACK = frames(0.1), frames(2.0)
_SPOTTING_NOISE_DB = -25
_SPOTTING_DECOYS = 40
_NAME_WEIGHT = 10  # The name is expected this many times as often as a decoy.
# A decoder that is never restarted uses more and more memory.
_RESTART_AFTER, _OVERLAP = frames(10), frames(1.2)
_STEADY, _STEADY_DB = frames(0.7), 6
_MARGIN = frames(0.1)


class NameSpotter:
    def __init__(self, model: SpeechModel, vocabulary: Vocabulary, audio: AudioBuffer) -> None:
        self._vocabulary, self._audio = vocabulary, audio
        self._recogniser = model.recogniser(
            vocabulary.names * _NAME_WEIGHT + vocabulary.decoys[-_SPOTTING_DECOYS:]
        )
        self._began = self._fed = 0

    def step(self) -> int | None:
        """The frame at which the name began, if it has just been said."""
        audio, until = self._audio, self._audio.now - _LOOK_AHEAD
        if until - self._fed < _CHUNK:
            return None
        recent = audio.levels(max(audio.now - _STEADY, _MARGIN), audio.now)
        # A steady level means that nobody is speaking, so decoding is skipped.
        if recent.max() - recent.min() < _STEADY_DB:
            spotted = self._restart() if self._fed > self._began else None
            self._began = self._fed = until - _LOOK_AHEAD
            return spotted
        chunk = audio.samples(self._fed, until)
        chunk *= gain(SPEECH_DB - audio.loudest(until - _LOOK_BACK, audio.now))
        chunk += masking_noise(self._fed * FRAME, len(chunk), _SPOTTING_NOISE_DB)
        self._recogniser.feed(chunk)
        self._fed = until
        if self._vocabulary.name_at(self._recogniser.so_far()) is None and (
            until - self._began < _RESTART_AFTER
        ):
            return None
        return self._restart()

    def _restart(self) -> int | None:
        best, began = self._recogniser.finish()[0], self._began
        at = self._vocabulary.name_at(best.words)
        if at is None:
            self._began = self._fed = max(self._fed - _OVERLAP, began)
            return None
        start, end = best.spans(began)[at]
        self._began = self._fed = end
        return start
