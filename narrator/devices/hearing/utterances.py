"""Finding, by loudness alone, where a whole sentence begins and ends.

Positions and lengths are in frames, and levels in decibels below the sentence's peak.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from narrator.devices.hearing.bursts import PAUSE_IN_TALK, Burst, latest_burst
from narrator.devices.hearing.sound import AudioBuffer, Span, frames

LONGEST = frames(8)  # Anything longer is running talk.

# In quiet, the speaker's own words may be as soft as the last of these drops. Beside a talker they
# must stand above him, and those within the first drop always count.
_LOUD_DB, _OVER_TALKER_DB, _SOFT_DB = 6, 4, 16
_AUDIBLE_DB = 26
# In quiet, all that is audible lies near the loud part, and there is a silence before it. Soft
# speech beyond the first length may be the speaker's, or else that of a talker who has just begun.
_USUAL_SOFT_EDGE, _LONGEST_SOFT_EDGE, _SILENCE = frames(0.7), frames(2.4), frames(0.25)
_SEARCH = frames(4)
_MARGIN = frames(0.1)


@dataclass(frozen=True)
class Utterance:
    """All that one voice has lately said, with the hesitations in it."""

    burst: Burst
    may_be_quiet: bool = True

    @cached_property
    def in_quiet(self) -> bool:
        """Whether nobody else seems to be talking."""
        # A recording may start with the sentence itself, which is then loud almost at once.
        starts_clear = self._audible_span[0] >= _SILENCE or self.loud_span[0] <= 2 * _SILENCE
        return self.may_be_quiet and starts_clear and self._soft_edge <= _LONGEST_SOFT_EDGE

    @property
    def is_trailing_off(self) -> bool:
        """Whether it goes on softly, in a room that was quiet before it."""
        return self.in_quiet and self.burst.audio.now - self._audible_span[1] < _MARGIN

    @property
    def is_one_voice(self) -> bool:
        """Whether it is safe to take all of it for one speaker's."""
        return self.in_quiet and self._soft_edge <= _USUAL_SOFT_EDGE

    @cached_property
    def _soft_edge(self) -> int:
        """The longer of the soft stretches before its first loud moment and after its last."""
        levels = self.burst.audio.levels(*self._audible_span)
        loud = np.flatnonzero(levels > self.burst.peak_db - _LOUD_DB)
        return max(int(loud[0]), len(levels) - int(loud[-1]))

    @cached_property
    def _audible_span(self) -> Span:
        return self._spread(_AUDIBLE_DB)

    @cached_property
    def drop_db(self) -> float:
        """How much softer than the peak the speaker's own words may be."""
        if self.in_quiet:
            return _SOFT_DB
        start, end = self.loud_span
        talker_db = self.burst.background_db((start - 2 * _MARGIN, end + 2 * _MARGIN))
        return float(np.clip(-talker_db - _OVER_TALKER_DB, _LOUD_DB, _SOFT_DB - _OVER_TALKER_DB))

    @cached_property
    def span(self) -> Span:
        return self._spread(self.drop_db)

    @property
    def clear_span(self) -> Span:
        """The part that is surely the speaker's own, and no distant voice."""
        return self._spread(_SOFT_DB - _OVER_TALKER_DB) if self.in_quiet else self.loud_span

    @cached_property
    def loud_span(self) -> Span:
        return self._spread(_LOUD_DB)

    @property
    def lull(self) -> int:
        return self.burst.audio.now - self.span[1]

    @property
    def was_under_way(self) -> bool:
        return self.span[0] < _MARGIN

    @property
    def is_alone(self) -> bool:
        """Whether it was said by itself, rather than in running talk."""
        start, end = self.span
        return end - start <= LONGEST and self.burst.may_follow(start)

    def _spread(self, drop_db: float) -> Span:
        burst = self.burst
        earliest = max(burst.since, burst.audio.now - LONGEST - 2 * PAUSE_IN_TALK)
        level_db = max(burst.peak_db - drop_db, burst.floor_db)
        over = earliest + np.flatnonzero(burst.audio.levels(earliest, burst.audio.now) > level_db)
        runs = np.split(over, np.flatnonzero(np.diff(over) > PAUSE_IN_TALK) + 1)
        return next((int(run[0]), int(run[-1]) + 1) for run in runs if run[-1] >= burst.peak)


def latest_utterance(audio: AudioBuffer, since: int) -> Utterance | None:
    """The speech around the loudest moment after `since`, or None while it is still loud."""
    burst = latest_burst(audio, since, _SEARCH, _LOUD_DB)
    return Utterance(burst) if burst else None
