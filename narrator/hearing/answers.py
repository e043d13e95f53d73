"""Hearing an answer that is said by itself."""

from dataclasses import dataclass

from narrator.events import Heard, Unclear
from narrator.hearing.bursts import Burst, latest_burst
from narrator.hearing.cleaning import lift
from narrator.hearing.model import SpeechModel, Words
from narrator.hearing.phrases import Phrases
from narrator.hearing.sound import Tape, frames
from narrator.hearing.verdict import Shares, shares, verdict

_ANSWER_WEIGHT = 4  # against a decoy's 1
_LONGEST = frames(2.5)
_BEFORE = frames(1.0)
_RISE_DB = 4
_UNCLEAR_RISE_DB = 10

# An answer is over after this much quiet, or this long at a lower level in a talking room.
_QUIET, _SOFTER = frames(0.28), frames(0.6)
_QUIET_IF_OPEN, _SOFTER_IF_OPEN = frames(0.7), frames(1.0)  # "twenty" may become "twenty one"


@dataclass(frozen=True)
class _Attempt:
    start: int
    end: int
    rise_db: float
    words: Words
    likely: Shares


class AnswerFinder:
    def __init__(self, model: SpeechModel, phrases: Phrases, tape: Tape) -> None:
        self._phrases, self._tape = phrases, tape
        self._recogniser = model.recogniser(
            [*phrases.answers] * _ANSWER_WEIGHT + [*phrases.decoys, *phrases.names]
        )
        self._settled = 0  # all before this frame has been dealt with
        self._answered = 0
        self._open: _Attempt | None = None

    def skip(self) -> None:
        """What has been said so far is no answer."""
        self._settled, self._open = self._tape.now, None

    def step(self) -> Heard | Unclear | None:
        burst = latest_burst(self._tape, self._settled)
        if burst is None or (burst.quiet_for < _QUIET and burst.softer_for < _SOFTER):
            return None
        attempt = self._attempt(burst)
        if attempt and self._phrases.may_go_on(attempt.words):
            self._open = attempt
            if burst.quiet_for < _QUIET_IF_OPEN and burst.softer_for < _SOFTER_IF_OPEN:
                return None
        self._settled, self._open = (attempt or burst).end + 10, None
        return self._result(attempt) if attempt else None

    def _attempt(self, burst: Burst) -> _Attempt | None:
        start, end = burst.start, burst.end
        if self._open:
            start = min(start, self._open.start)
            end = max(end, self._open.end, self._last_voice(burst))
            if end - self._open.end < 10:
                return self._open
        before_db = self._tape.loudest(max(start - _BEFORE, self._answered), start - 10)
        rise_db = burst.peak_db - before_db
        if end - start > _LONGEST or rise_db < _RISE_DB:
            return None
        self._recogniser.feed(lift(self._tape, start, end)[0])
        readings = self._recogniser.finish()
        likely = shares(readings, lambda reading: self._phrases.answers.get(reading.words))
        return _Attempt(start, end, rise_db, readings[0].words if readings else (), likely)

    def _last_voice(self, burst: Burst) -> int:
        return self._tape.now - burst.quiet_for - 5 if burst.quiet_for >= _QUIET else 0

    def _result(self, attempt: _Attempt) -> Heard | Unclear | None:
        if heard := verdict(attempt.likely):
            self._answered = self._tape.now
            return heard
        if attempt.rise_db >= _UNCLEAR_RISE_DB and any(attempt.likely):
            return Unclear()
        return None
