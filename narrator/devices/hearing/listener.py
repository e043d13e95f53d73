"""Blocks of sound in, answers out. No threads, devices or clock: time is counted in samples."""

import numpy as np

from narrator.devices.hearing.answers import AnswerFinder
from narrator.devices.hearing.calls import CallFinder
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import FRAME, AudioBuffer, Resampler, Samples
from narrator.devices.hearing.vocabulary import Vocabulary
from narrator.script.grammar import Grammar
from narrator.table.events import Heard, Unclear

Result = Heard | Unclear

_STEP = 4 * FRAME


class Listener:
    """Listens for one grammar, in mono sound of any rate and level."""

    def __init__(self, model: SpeechModel, grammar: Grammar, rate: int) -> None:
        self.rate = rate
        self._resampler = Resampler(rate)
        self._waiting = np.zeros(0, np.float32)
        self._audio = AudioBuffer(seconds=10)
        vocabulary = Vocabulary(model, grammar)
        self._calls = CallFinder(model, vocabulary, self._audio) if vocabulary.addressed else None
        self._answers = AnswerFinder(model, vocabulary, self._audio) if vocabulary.answers else None

    def feed(self, block: Samples) -> list[Result]:
        waiting = np.concatenate([self._waiting, self._resampler.convert(block)])
        results: list[Result] = []
        while len(waiting) >= _STEP:
            self._audio.record(waiting[:_STEP])
            waiting = waiting[_STEP:]
            if result := self._step():
                results.append(result)
        self._waiting = waiting
        return results

    def finish(self) -> list[Result]:
        """End a recording by feeding silence, so that its last answer is decided."""
        return self.feed(np.zeros(2 * self.rate, np.float32))

    def _step(self) -> Result | None:
        call = self._calls.step() if self._calls else None
        if not self._answers:
            return call
        if call or (self._calls and self._calls.called):
            # The "seven" of "moderator, warn seven" must not be taken for an answer.
            self._answers.skip_to(self._audio.now)
            return call
        return self._answers.step()
