"""Hearing the moderator called by name, even at the end of a long speech.

One pass over everything spots the name. The words from there on are then cut out and decoded again.
"""

from narrator.events import Heard
from narrator.hearing.cleaning import hiss, lift
from narrator.hearing.model import Reading, SpeechModel, Words
from narrator.hearing.phrases import Phrases
from narrator.hearing.sound import FRAME, SPEECH_DB, Tape, frames, gain
from narrator.hearing.verdict import shares, verdict

_BITE = frames(0.2)
_LOOK_AHEAD, _LOOK_BACK = frames(0.1), frames(2.0)  # for the gain
_HISS_DB = -25
_ROUND, _OVERLAP = frames(10), frames(1.2)  # a decoder that is never restarted keeps growing
_WAIT, _WAIT_IF_OPEN, _LONGEST = frames(0.4), frames(1.2), frames(4)
_PAUSE = frames(0.25)
_DROP_DB = 4


class CallFinder:
    def __init__(self, model: SpeechModel, phrases: Phrases, tape: Tape) -> None:
        self._phrases, self._tape = phrases, tape
        self._recogniser = model.recogniser([*phrases.addressed, *phrases.decoys])
        self._began = self._fed = self._called_at = self._changed_at = 0
        self._call: Words = ()  # the name and the words after it

    @property
    def called(self) -> bool:
        """The name has been said, and what follows it is not settled."""
        return bool(self._call)

    def step(self) -> Heard | None:
        tape, until = self._tape, self._tape.now - _LOOK_AHEAD
        if until - self._fed < _BITE:
            return None
        bite = tape.samples(self._fed, until)
        bite *= gain(SPEECH_DB - tape.loudest(until - _LOOK_BACK, tape.now))
        bite += hiss(self._fed * FRAME, len(bite), _HISS_DB)
        self._recogniser.feed(bite)
        self._fed = until
        words = self._recogniser.so_far()
        call = words[self._phrases.name_at(words) :]
        if call != self._call:
            self._called_at = self._called_at if self._call else until
            self._call, self._changed_at = call, until
        if call:
            return self._settle() if self._is_over(call) else None
        if until - self._began > _ROUND:
            self._recogniser.finish()
            self._restart(until - _OVERLAP)
        return None

    def _restart(self, frame: int) -> None:
        self._began = self._fed = self._called_at = self._changed_at = frame
        self._call = ()

    def _is_over(self, call: Words) -> bool:
        whole = call in self._phrases.addressed and not self._phrases.may_go_on(call)
        still_for = self._fed - self._changed_at
        return (
            still_for >= (_WAIT if whole else _WAIT_IF_OPEN)
            or self._fed - self._called_at >= _LONGEST
        )

    def _settle(self) -> Heard | None:
        heard = None
        for spotted in self._recogniser.finish()[:1]:
            at = self._phrases.name_at(spotted.words)
            if at < len(spotted.words):
                last = at + (len(self._phrases.call(spotted.words[at:])) or len(spotted.words) - at)
                start, end = spotted.seconds[at][0], spotted.seconds[last - 1][1]
                heard = self._check(self._began + frames(start), self._began + frames(end))
        self._restart(self._fed if heard else max(self._fed - _OVERLAP, self._called_at))
        return heard

    def _check(self, start: int, end: int) -> Heard | None:
        sound, origin = lift(self._tape, start, end)
        self._recogniser.feed(sound)
        return verdict(shares(self._recogniser.finish(), lambda r: self._meaning(r, origin)), 0.5)

    def _meaning(self, reading: Reading, origin: int) -> str | None:
        at = self._phrases.name_at(reading.words)
        call = self._phrases.call(reading.words[at:])
        if not call:
            return None
        start = origin + frames(reading.seconds[at][0])
        end = origin + frames(reading.seconds[at + len(call) - 1][1])
        # "The moderator paused the game" runs on; a call is followed by a lull.
        after_db = self._tape.loudest(end + 10, end + 10 + _PAUSE)
        if after_db > self._tape.loudest(start, end) - _DROP_DB:
            return None
        return self._phrases.addressed[call]
