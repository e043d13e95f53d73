"""Finding, by loudness alone, a few words that stand out from the room.

Every level is measured from the loudest moment, so the microphone's gain does not matter.
Positions and lengths are in frames.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from narrator.devices.hearing.sound import SILENCE_DB, Cut, Samples, Tape, frames, is_voiced

QUIET = frames(0.24)  # the least lull that may end a burst

_LOUD_DB, _SOFT_DB, _AUDIBLE_DB, _QUIET_DB = 5, 8, 15, 20  # below the peak
_GAP, _HESITATION = frames(0.22), frames(0.7)
_OVER_FLOOR_DB = 5  # over steady noise, such as a fan's
_OVER_ROOM_DB = 5
_RISE_ALLOWANCE_DB, _ROOM_ALLOWANCE_DB, _REPEATED_DB = 1, -2, 4  # put three measures on one scale
_LONGEST = frames(2.5)
_MARGIN = frames(0.1)
_SEARCH = frames(2.0)
_BEFORE = frames(1.0)

_MURMUR_DB, _MURMUR = 25, frames(0.2)  # more sound than this around a burst is a talking room
_TALK_DB, _TALK, _HISTORY = 8, frames(0.45), frames(5.0)
_PAUSE_IN_TALK = frames(1.3)


@dataclass(frozen=True)
class Burst:
    """The sound around a peak, as it stands now."""

    tape: Tape
    since: int
    peak: int
    peak_db: float

    @cached_property
    def core(self) -> Cut:
        """The loud part."""
        return self._spread(_LOUD_DB, _GAP)

    @cached_property
    def _audible(self) -> Cut:
        return self._spread(_AUDIBLE_DB, _HESITATION)

    @cached_property
    def reach(self) -> Cut:
        """All that loudness alone gives to the same voice, over any hesitation."""
        if not self.in_talking_room:
            return self._audible
        loud, (start, end) = self._spread(_LOUD_DB, _HESITATION), self._audible
        # A softer "twenty", and a hesitation, may be all the talk that there is.
        clear = self.room_db(self._audible) <= -_QUIET_DB and end - start <= _LONGEST
        return (start, loud[1]) if clear and start >= _MARGIN else loud

    @property
    def earliest(self) -> int:
        """Where a softer first word may have begun, if it was not somebody else's."""
        start = self.reach[0]
        return min(start, max(self._spread(_SOFT_DB, _HESITATION)[0], start - _BEFORE))

    @cached_property
    def softer_for(self) -> int:
        return self.tape.lull(self.tape.now, self.peak_db - _LOUD_DB)

    @cached_property
    def quiet_for(self) -> int:
        return self.tape.lull(self.tape.now, self._quiet_db)

    @property
    def heard_until(self) -> int:
        """More of the present quiet would add nothing to a look at it."""
        return self.tape.now - max(0, self.quiet_for - QUIET)

    @property
    def quiet_before(self) -> int:
        """Only what is known: somebody may have been talking until listening began."""
        return self.tape.lull(self._audible[0] - _MARGIN, self._quiet_db)

    @cached_property
    def murmur(self) -> tuple[int, int]:
        """For how long there is other sound before it, and after it."""
        murmur_db = max(self.peak_db - _MURMUR_DB, self._floor_db)
        before, after = (int((side > murmur_db).sum()) for side in self._sides(self.core))
        return before, after

    @property
    def in_talking_room(self) -> bool:
        return sum(self.murmur) > _MURMUR

    @property
    def was_under_way(self) -> bool:
        """Listening may have begun in the middle of a sentence."""
        return self.reach[0] < _MARGIN

    def is_voiced(self, cut: Cut) -> bool:
        return cut[1] - cut[0] >= _MARGIN and is_voiced(self.tape.samples(*cut))

    def room(self, cut: Cut) -> Samples:
        """The sound on either side."""
        before = self.tape.samples(max(0, cut[0] - _BEFORE), max(0, cut[0] - 2 * _MARGIN))
        return np.append(before, self.tape.samples(cut[1] + 2 * _MARGIN, self.tape.now))

    def room_db(self, cut: Cut) -> float:
        """The level, from the peak, of the louder moments on either side."""
        around = np.concatenate(self._sides(cut))
        return (float(np.percentile(around, 90)) if len(around) else SILENCE_DB) - self.peak_db

    def follows_talk(self, start: int) -> bool:
        """Somebody has lately been talking about as loudly, so this may be more of the same."""
        history = self.tape.levels(start - _HISTORY, start - _MARGIN)
        return bool((history > self.peak_db - _TALK_DB).sum() > _TALK)

    def rise_db(self, cut: Cut) -> float:
        """How far it stands above the sound on either side."""
        before_db = self.tape.loudest(cut[0] - _BEFORE, cut[0] - _MARGIN)
        return self.peak_db - max(before_db, self.tape.loudest(cut[1] + _MARGIN, self.tape.now))

    def may_be_alone(self) -> bool:
        """Running talk fails this, and so costs no decoding."""
        start, end = self.reach
        return end - start <= _LONGEST and (not self.follows_talk(start) or self._paused(start))

    def is_alone(self, cut: Cut) -> bool:
        """Whether this stretch of it was said by itself."""
        start, end = cut
        quiet_after = self.quiet_for >= self.tape.now - end - 3 * _MARGIN
        if self.follows_talk(start):
            return quiet_after and self._paused(start)
        if self.was_under_way:
            return quiet_after
        return self.room_db(cut) <= -_OVER_ROOM_DB

    def margin_db(self, cut: Cut) -> float:
        """How clearly this stretch stands out from other talk, by the least of three measures."""
        margin_db = min(
            self.rise_db(cut) + _RISE_ALLOWANCE_DB, _ROOM_ALLOWANCE_DB - self.room_db(cut)
        )
        if self._paused(cut[0]):
            return margin_db
        lately_db = self.tape.loudest(cut[0] - _HISTORY, cut[0] - _MARGIN)
        # What was as loud a moment ago may have been a first try at the same answer.
        return min(margin_db, max(self.peak_db - lately_db, _REPEATED_DB))

    def _paused(self, start: int) -> bool:
        return self.tape.lull(start - 2 * _MARGIN, self._quiet_db) >= _PAUSE_IN_TALK

    def _sides(self, cut: Cut) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        before = self.tape.levels(max(0, cut[0] - _SEARCH), max(0, cut[0] - 2 * _MARGIN))
        return before, self.tape.levels(cut[1] + 2 * _MARGIN, self.tape.now)

    @cached_property
    def _floor_db(self) -> float:
        recent = self.tape.levels(max(self.tape.now - 2 * _SEARCH, _MARGIN), self.tape.now)
        return min(float(recent.min()) + _OVER_FLOOR_DB, self.peak_db - _LOUD_DB)

    @property
    def _quiet_db(self) -> float:
        return max(self.peak_db - _QUIET_DB, self._floor_db)

    def _spread(self, drop_db: float, gap: int) -> Cut:
        first = max(self.since, self.peak - _LONGEST - gap)
        level_db = max(self.peak_db - drop_db, self._floor_db)
        over = first + np.flatnonzero(self.tape.levels(first, self.tape.now) > level_db)
        runs = np.split(over, np.flatnonzero(np.diff(over) > gap) + 1)
        return next((int(run[0]), int(run[-1]) + 1) for run in runs if run[-1] >= self.peak)


def latest_burst(tape: Tape, since: int) -> Burst | None:
    """Around the loudest moment after `since`, once a lull has followed it."""
    first = max(since, tape.now - _SEARCH)
    peak_db = tape.loudest(first, tape.now)
    if tape.loudest(tape.now - QUIET, tape.now) > peak_db - _LOUD_DB:
        return None
    return Burst(tape, since, first + int(tape.levels(first, tape.now).argmax()), peak_db)
