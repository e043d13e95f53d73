"""Hearing an answer that is said by itself."""

from dataclasses import dataclass, replace

from narrator.events import Heard, Unclear
from narrator.hearing.bursts import Burst, Cut, latest_burst
from narrator.hearing.cleaning import lift
from narrator.hearing.model import Reading, SpeechModel, Words
from narrator.hearing.phrases import Phrases
from narrator.hearing.sound import Tape, frames, is_voiced
from narrator.hearing.verdict import Shares, blend, is_certain, shares, verdict

Hisses = tuple[int, ...]  # decibels from the voice

_ANSWER_WEIGHT = 10  # against a decoy's 1
_HISSES_DB, _QUIET_HISSES_DB = (-22, -30), (-38, -24)
_STRAY_DB = 3
_ENDING = frames(0.4)
_FEW_WORDS = 3
_JOINED = frames(0.1)

_CLEAR_RISE_DB = 15
_SURE, _SURE_IN_TALK, _VERY_SURE = 0.56, 0.6, 0.9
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
            [*phrases.answers, *phrases.near_misses] * _ANSWER_WEIGHT
            + [*phrases.decoys, *phrases.names]
        )
        self._settled = 0  # all before this frame has been dealt with
        self._tried: dict[tuple[Cut, Hisses], _Attempt] = {}  # so that waiting costs no decoding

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
        if burst.rise_db(attempt.cut) >= _CLEAR_RISE_DB:
            return verdict(attempt.likely, _SURE) is not None
        return len(attempt.words) == 1 and verdict(attempt.likely, _VERY_SURE) is not None

    def _best_attempt(self, burst: Burst) -> _Attempt | None:
        """A wide cut may take in another's words, and a narrow one may lose the "twenty" of 21."""
        cuts = burst.cuts()
        if not burst.in_talking_room:
            return self._attempt(burst, cuts[0], _QUIET_HISSES_DB) if cuts else None
        wide = (self._attempt(burst, cut, _HISSES_DB[:1]) for cut in cuts if cut != burst.core)
        sure = next((attempt for attempt in wide if verdict(attempt.likely, _VERY_SURE)), None)
        if sure and sure.cut[1] < burst.core[1] + _ENDING:  # too short to rule out a soft ending
            sure = self._with_ending(burst, sure)
        if burst.core not in cuts:
            if sure or not cuts:
                return sure
            return replace(self._attempt(burst, cuts[0], _HISSES_DB[:1]), likely={})  # unclear
        core = self._with_ending(burst, self._attempt(burst, burst.core, _HISSES_DB))
        if sure and verdict(core.likely, _SURE_IN_TALK):
            return replace(sure, likely=blend([sure.likely, core.likely]))
        return sure or core

    def _with_ending(self, burst: Burst, attempt: _Attempt) -> _Attempt:
        """A voice trails off, so the end of a long answer may be no louder than the room."""
        start, end = attempt.cut
        is_long = len(attempt.words) > 1 or self._phrases.may_go_on(attempt.words)
        if not is_long or burst.ends_quietly(attempt.cut) or self._tape.now - end < 2 * _ENDING:
            return attempt
        longer = self._attempt(burst, (start, end + _ENDING), _HISSES_DB)
        if verdict(longer.likely, _VERY_SURE if verdict(attempt.likely, _SURE) else _SURE_IN_TALK):
            return replace(longer, cut=attempt.cut)
        return replace(attempt, likely=blend([attempt.likely, longer.likely]))

    def _attempt(self, burst: Burst, cut: Cut, hisses_db: Hisses) -> _Attempt:
        """Each hiss gives another opinion, unless the first leaves no doubt."""
        if (cut, hisses_db) not in self._tried:
            words, likely = self._opinion(burst, cut, hisses_db[0])
            if not is_certain(likely):
                likely = blend(
                    [likely, *(self._opinion(burst, cut, db)[1] for db in hisses_db[1:])]
                )
            self._tried[cut, hisses_db] = _Attempt(cut, words, likely)
        return self._tried[cut, hisses_db]

    def _opinion(self, burst: Burst, cut: Cut, hiss_db: int) -> tuple[Words, Shares]:
        sound, origin = lift(self._tape, *cut, hiss_db)
        readings = self._recogniser.read(sound)
        strays = burst.in_talking_room and cut[0] == burst.core[0]
        said = [self._loud_phrase(burst, origin, r) if strays else r.words for r in readings]
        return said[0], shares(readings, [self._phrases.answers.get(words) for words in said])

    def _loud_phrase(self, burst: Burst, origin: int, reading: Reading) -> Words:
        """Softer words around a phrase are taken for somebody else's."""
        words = reading.words
        spans = reading.spans(origin)
        least_db = burst.peak_db - _STRAY_DB
        loud = [place for place, span in enumerate(spans) if self._tape.loudest(*span) > least_db]
        a, b = self._phrases.around(words, loud)
        runs_on = b < len(words) and spans[b][0] - spans[b - 1][1] < _JOINED
        return words if runs_on and self._phrases.may_go_on(words[a:b]) else words[a:b]

    def _result(self, burst: Burst, attempt: _Attempt) -> Heard | Unclear | None:
        in_sentence = len(attempt.words) > 1 and attempt.words not in self._phrases.answers
        if heard := verdict(
            attempt.likely,
            _VERY_SURE
            if in_sentence and not burst.in_talking_room
            else _SURE_IN_TALK
            if burst.in_talking_room
            else _SURE,
        ):
            return heard
        rise_db = burst.rise_db(attempt.cut)
        if any(attempt.likely):
            meant = rise_db >= _UNCLEAR_RISE_DB
        else:  # such as a seat that is not at this table
            meant = rise_db >= _CLEAR_RISE_DB and 0 < len(attempt.words) <= _FEW_WORDS
        return Unclear() if meant and is_voiced(self._tape.samples(*attempt.cut)) else None
