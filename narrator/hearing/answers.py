"""Hearing an answer that is said by itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from narrator.events import Heard, Unclear
from narrator.hearing.bursts import Burst, Cut, latest_burst
from narrator.hearing.cleaning import lift
from narrator.hearing.model import Reading, SpeechModel, Words
from narrator.hearing.phrases import Phrases
from narrator.hearing.sound import Samples, Tape, frames
from narrator.hearing.verdict import Shares, blend, is_certain, shares, verdict

_ANSWER_WEIGHT = 4  # against a decoy's 1
_HISSES_DB = (-22, -30)  # the second is for a second opinion
_STRAY_DB = 3
_JOINED = frames(0.1)

_CLEAR_RISE_DB = 15
_SURE_IF_CLEAR, _SURE, _SURE_IF_WIDE = 0.5, 0.6, 0.9
_UNCLEAR_RISE_DB = 10

# An answer is over after this much quiet, or after this long at a lower level in a talking room.
_QUIET, _SOFTER = frames(0.24), frames(0.7)
# The same, for words that may go on, as "twenty" does, or that leave a doubt.
_LONG_QUIET, _LONG_SOFTER = frames(0.66), frames(1.1)
_QUIET_AROUND = frames(0.65)  # before and after together: more than a talker takes for a breath


@dataclass(frozen=True)
class _Attempt:
    cut: Cut
    words: Words
    likely: Shares


class AnswerFinder:
    def __init__(self, model: SpeechModel, phrases: Phrases, tape: Tape) -> None:
        self._phrases, self._tape = phrases, tape
        self._recogniser = model.recogniser(
            [*phrases.answers] * _ANSWER_WEIGHT + [*phrases.decoys, *phrases.names]
        )
        self._settled = 0  # all before this frame has been dealt with
        self._tried: dict[Cut, _Attempt] = {}  # so that waiting costs no decoding

    def settle(self, frame: int) -> None:
        """Look for no answer before this frame."""
        self._settled, self._tried = frame, {}

    def step(self) -> Heard | Unclear | None:
        burst = latest_burst(self._tape, self._settled, _QUIET)
        if burst is None:
            return None
        long_over = burst.quiet_for >= _LONG_QUIET or burst.softer_for >= _LONG_SOFTER
        over = burst.quiet_for >= max(_QUIET, _QUIET_AROUND - burst.quiet_before)
        if not (long_over or over or burst.softer_for >= _SOFTER):
            return None
        attempt = self._best_attempt(burst)
        result = self._result(burst, attempt) if attempt else None
        if not long_over and not (attempt and result and self._is_final(burst, attempt)):
            return None
        self.settle(self._tape.now if result else self._tape.now - burst.softer_for + _QUIET)
        return result

    def _is_final(self, burst: Burst, attempt: _Attempt) -> bool:
        if self._phrases.may_go_on(attempt.words) or burst.follows_talk(attempt.cut[0]):
            return False
        sure = _SURE_IF_WIDE if burst.in_talking_room else _SURE
        return verdict(attempt.likely, sure) is not None

    def _best_attempt(self, burst: Burst) -> _Attempt | None:
        """The widest cut that is clearly an answer, so that "twenty one" is not taken for "one"."""
        cuts = burst.cuts()
        for cut in cuts:
            if cut not in self._tried:
                self._tried[cut] = self._attempt(burst, cut, last=cut == cuts[-1])
            if cut == cuts[-1] or verdict(self._tried[cut].likely, _SURE_IF_WIDE):
                return self._tried[cut]
        return None

    def _attempt(self, burst: Burst, cut: Cut, last: bool) -> _Attempt:
        opinions: list[Shares] = []
        words: Words = ()
        for hiss_db in _HISSES_DB:
            sound, origin = lift(self._tape, *cut, hiss_db)
            readings = self._decode(sound)
            words = words or readings[0].words
            meaning = partial(self._meaning, burst, origin, last and burst.in_talking_room)
            opinions.append(shares(readings, meaning))
            if is_certain(opinions[0]) or not last:
                break
        return _Attempt(cut, words, blend(opinions))

    def _decode(self, sound: Samples) -> Sequence[Reading]:
        self._recogniser.feed(sound)
        return self._recogniser.finish()

    def _meaning(self, burst: Burst, origin: int, strays: bool, reading: Reading) -> str | None:
        """With `strays`, softer words around a phrase are taken for somebody else's."""
        words = reading.words
        if not strays:
            return self._phrases.answers.get(words)
        spans = [(origin + frames(a), origin + frames(b)) for a, b in reading.seconds]
        loud = [
            i for i, s in enumerate(spans) if self._tape.loudest(*s) > burst.peak_db - _STRAY_DB
        ]
        a, b = self._phrases.around(words, loud)
        runs_on = 0 < b < len(words) and spans[b][0] - spans[b - 1][1] < _JOINED
        if runs_on and self._phrases.may_go_on(words[a:b]):
            return None
        return self._phrases.answers.get(words[a:b])

    def _result(self, burst: Burst, attempt: _Attempt) -> Heard | Unclear | None:
        rise_db = burst.rise_db(attempt.cut)
        if heard := verdict(attempt.likely, _SURE_IF_CLEAR if rise_db >= _CLEAR_RISE_DB else _SURE):
            return heard
        if rise_db >= _UNCLEAR_RISE_DB and any(attempt.likely):
            return Unclear()
        return None
