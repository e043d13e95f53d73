"""Finding, by loudness alone, a few words that stand out from the room.

Every level is measured from the loudest moment, so the microphone's gain does not matter.
Positions and lengths are in frames.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from narrator.hearing.sound import Tape, frames

Cut = tuple[int, int]

# Where a burst may begin and end, widest first: decibels below the peak, and the gap it may span.
_EDGES = ((15, frames(0.7)), (8, frames(0.35)), (5, frames(0.22)))
_LOUD_DB = 5
_QUIET_DB = 20
_OVER_FLOOR_DB = 5  # over steady noise, such as a fan's
_RISE_DB = 3
_LONGEST = frames(2.5)
_MARGIN = frames(0.1)
_SEARCH = frames(2.0)
_BEFORE = frames(1.0)

_MURMUR_DB, _MURMUR = 25, frames(0.45)  # more sound than this around a burst is a talking room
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
        return self._spread(*_EDGES[-1])

    @property
    def softer_for(self) -> int:
        return self.tape.lull(self.tape.now, self.peak_db - _LOUD_DB)

    @property
    def quiet_for(self) -> int:
        return self.tape.lull(self.tape.now, self._quiet_db)

    @property
    def quiet_before(self) -> int:
        """Only what is known: somebody may have been talking until listening began."""
        return self.tape.lull(self._spread(*_EDGES[0])[0] - _MARGIN, self._quiet_db)

    @cached_property
    def in_talking_room(self) -> bool:
        start, end = self.core
        before = self.tape.levels(start - _SEARCH, start - 2 * _MARGIN)
        around = np.concatenate([before, self.tape.levels(end + 2 * _MARGIN, self.tape.now)])
        return bool((around > max(self.peak_db - _MURMUR_DB, self._floor_db)).sum() > _MURMUR)

    def follows_talk(self, start: int) -> bool:
        """Somebody has lately been talking about as loudly, so this may be more of the same."""
        history = self.tape.levels(start - _HISTORY, start - _MARGIN)
        return bool((history > self.peak_db - _TALK_DB).sum() > _TALK)

    def rise_db(self, cut: Cut) -> float:
        """How far it stands above the sound on either side."""
        before_db = self.tape.loudest(cut[0] - _BEFORE, cut[0] - _MARGIN)
        return self.peak_db - max(before_db, self.tape.loudest(cut[1] + _MARGIN, self.tape.now))

    def ends_quietly(self, cut: Cut) -> bool:
        return self.quiet_for >= self.tape.now - cut[1] - 3 * _MARGIN

    def cuts(self) -> list[Cut]:
        """The stretches that may be an answer said by itself, widest first."""
        edges = _EDGES if self.in_talking_room else _EDGES[:1]
        return list(filter(self._is_alone, dict.fromkeys(self._spread(*edge) for edge in edges)))

    def _is_alone(self, cut: Cut) -> bool:
        start, end = cut
        if end - start > _LONGEST or self.tape.now - end < 2 * _MARGIN:
            return False
        quiet_after = self.ends_quietly(cut)
        if self.follows_talk(start):
            return quiet_after and self.tape.lull(start - _MARGIN, self._quiet_db) >= _PAUSE_IN_TALK
        if start < _MARGIN:  # listening may have begun in the middle of a sentence
            return quiet_after
        return self.rise_db(cut) >= _RISE_DB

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


def latest_burst(tape: Tape, since: int, least_lull: int) -> Burst | None:
    """Around the loudest moment after `since`, once a lull has followed it."""
    first = max(since, tape.now - _SEARCH)
    peak_db = tape.loudest(first, tape.now)
    if tape.loudest(tape.now - least_lull, tape.now) > peak_db - _LOUD_DB:
        return None
    return Burst(tape, since, first + int(tape.levels(first, tape.now).argmax()), peak_db)
