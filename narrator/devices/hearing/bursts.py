"""Finding, by loudness alone, a few words that stand out from the room.

Every level is measured from the loudest moment, so the microphone's gain does not matter.
Positions and lengths are in frames.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from narrator.devices.hearing.sound import SILENCE_DB, AudioBuffer, Samples, Span, frames, is_voiced

QUIET = frames(0.24)  # This is the shortest pause that may end a burst.
PAUSE_IN_TALK = frames(1.3)  # This is longer than a talker's pause between sentences.

# These levels are in decibels below the burst's peak.
_LOUD_DB, _SOFT_DB, _AUDIBLE_DB, _QUIET_DB = 5, 8, 15, 20
_GAP, _HESITATION = frames(0.22), frames(0.7)
_OVER_FLOOR_DB = 5  # Sound counts only if it is this far above steady noise, such as a fan's.
_OVER_BACKGROUND_DB = 5
# These put the three measures of `margin_db` on one scale.
_RISE_ALLOWANCE_DB, _BACKGROUND_ALLOWANCE_DB, _REPEATED_DB = 1, -2, 4
_LONGEST = frames(2.5)
_MARGIN = frames(0.1)
_SEARCH = frames(2.0)
_BEFORE = frames(1.0)

# The room counts as talking if, around a burst, sound within `_MURMUR_DB` of the peak lasts longer
# than `_MURMUR`.
_MURMUR_DB, _MURMUR = 25, frames(0.2)
_TALK_DB, _TALK, _HISTORY = 8, frames(0.45), frames(5.0)


@dataclass(frozen=True)
class Burst:
    """The sound around a peak, as it stands now."""

    audio: AudioBuffer
    since: int
    peak: int
    peak_db: float

    @cached_property
    def core(self) -> Span:
        """The loud part."""
        return self._spread(_LOUD_DB, _GAP)

    @cached_property
    def _audible(self) -> Span:
        return self._spread(_AUDIBLE_DB, _HESITATION)

    @cached_property
    def extent(self) -> Span:
        """The stretch that seems by its loudness to be one voice, including any hesitation."""
        if not self.has_background_talk:
            return self._audible
        loud, (start, end) = self._spread(_LOUD_DB, _HESITATION), self._audible
        # What seemed to be background talk may be only a softer "twenty" before a hesitation.
        clear = self.background_db(self._audible) <= -_QUIET_DB and end - start <= _LONGEST
        return (start, loud[1]) if clear and start >= _MARGIN else loud

    @property
    def earliest(self) -> int:
        """Where a softer first word may have begun, if it was not somebody else's."""
        start = self.extent[0]
        return min(start, max(self._spread(_SOFT_DB, _HESITATION)[0], start - _BEFORE))

    @cached_property
    def softer_for(self) -> int:
        return self.audio.lull(self.audio.now, self.peak_db - _LOUD_DB)

    @cached_property
    def quiet_for(self) -> int:
        return self.audio.lull(self.audio.now, self._quiet_db)

    @property
    def heard_until(self) -> int:
        """Where decoding can stop, since the rest of the present quiet would add nothing."""
        return self.audio.now - max(0, self.quiet_for - QUIET)

    @property
    def quiet_before(self) -> int:
        """The length of the quiet before the burst.

        It counts only since listening began, as somebody may have been talking until then.
        """
        return self.audio.lull(self._audible[0] - _MARGIN, self._quiet_db)

    @cached_property
    def murmur(self) -> tuple[int, int]:
        """For how long there is other sound before it, and after it."""
        murmur_db = max(self.peak_db - _MURMUR_DB, self.floor_db)
        before, after = (int((side > murmur_db).sum()) for side in self._sides(self.core))
        return before, after

    @property
    def has_background_talk(self) -> bool:
        return sum(self.murmur) > _MURMUR

    @property
    def was_under_way(self) -> bool:
        """Whether the burst began as listening did, and so may be the middle of a sentence."""
        return self.extent[0] < _MARGIN

    def is_voiced(self, span: Span) -> bool:
        return span[1] - span[0] >= _MARGIN and is_voiced(self.audio.samples(*span))

    def background(self, span: Span) -> Samples:
        """The sound on either side."""
        before = self.audio.samples(max(0, span[0] - _BEFORE), max(0, span[0] - 2 * _MARGIN))
        return np.append(before, self.audio.samples(span[1] + 2 * _MARGIN, self.audio.now))

    def background_db(self, span: Span) -> float:
        """The level, from the peak, of the louder moments on either side."""
        around = np.concatenate(self._sides(span))
        return (float(np.percentile(around, 90)) if len(around) else SILENCE_DB) - self.peak_db

    def follows_talk(self, start: int) -> bool:
        """Whether somebody has lately talked about as loudly, so that this may be more talk."""
        history = self.audio.levels(start - _HISTORY, start - _MARGIN)
        return bool((history > self.peak_db - _TALK_DB).sum() > _TALK)

    def rise_db(self, span: Span) -> float:
        """How far it stands above the sound on either side."""
        before_db = self.audio.loudest(span[0] - _BEFORE, span[0] - _MARGIN)
        return self.peak_db - max(before_db, self.audio.loudest(span[1] + _MARGIN, self.audio.now))

    def may_be_alone(self) -> bool:
        """A cheap first test. Running talk fails it, and so is never decoded."""
        start, end = self.extent
        return end - start <= _LONGEST and self.may_follow(start)

    def may_follow(self, start: int) -> bool:
        """Whether an answer may start here: any talk as loud must have paused."""
        return not self.follows_talk(start) or self._paused(start)

    def is_alone(self, span: Span) -> bool:
        """Whether this stretch of it was said by itself."""
        start, end = span
        quiet_after = self.quiet_for >= self.audio.now - end - 3 * _MARGIN
        if self.follows_talk(start):
            return quiet_after and self._paused(start)
        if self.was_under_way:
            return quiet_after
        return self.background_db(span) <= -_OVER_BACKGROUND_DB

    def margin_db(self, span: Span) -> float:
        """How clearly this stretch stands out from other talk, by the least of three measures."""
        margin_db = min(
            self.rise_db(span) + _RISE_ALLOWANCE_DB,
            _BACKGROUND_ALLOWANCE_DB - self.background_db(span),
        )
        if self._paused(span[0]):
            return margin_db
        lately_db = self.audio.loudest(span[0] - _HISTORY, span[0] - _MARGIN)
        # What was as loud a moment ago may have been a first try at the same answer.
        return min(margin_db, max(self.peak_db - lately_db, _REPEATED_DB))

    def _paused(self, start: int) -> bool:
        return self.audio.lull(start - 2 * _MARGIN, self._quiet_db) >= PAUSE_IN_TALK

    def _sides(self, span: Span) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        before = self.audio.levels(max(0, span[0] - _SEARCH), max(0, span[0] - 2 * _MARGIN))
        return before, self.audio.levels(span[1] + 2 * _MARGIN, self.audio.now)

    @cached_property
    def floor_db(self) -> float:
        recent = self.audio.levels(max(self.audio.now - 2 * _SEARCH, _MARGIN), self.audio.now)
        return min(float(recent.min()) + _OVER_FLOOR_DB, self.peak_db - _LOUD_DB)

    @property
    def _quiet_db(self) -> float:
        return max(self.peak_db - _QUIET_DB, self.floor_db)

    def _spread(self, drop_db: float, gap: int) -> Span:
        first = max(self.since, self.peak - _LONGEST - gap)
        level_db = max(self.peak_db - drop_db, self.floor_db)
        over = first + np.flatnonzero(self.audio.levels(first, self.audio.now) > level_db)
        runs = np.split(over, np.flatnonzero(np.diff(over) > gap) + 1)
        return next((int(run[0]), int(run[-1]) + 1) for run in runs if run[-1] >= self.peak)


def latest_burst(
    audio: AudioBuffer,
    since: int,
    search: int = _SEARCH,
    drop_db: float = _LOUD_DB,
    pause: int = QUIET,
) -> Burst | None:
    """The burst around the loudest moment after `since`, or None until a pause has followed it."""
    first = max(since, audio.now - search)
    peak_db = audio.loudest(first, audio.now)
    if audio.loudest(audio.now - pause, audio.now) > peak_db - drop_db:
        return None
    return Burst(audio, since, first + int(audio.levels(first, audio.now).argmax()), peak_db)
