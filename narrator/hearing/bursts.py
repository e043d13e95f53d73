"""Finding, by loudness alone, a few words that stand out from the room."""

from dataclasses import dataclass

import numpy as np

from narrator.hearing.sound import SILENCE_DB, Tape, frames

# Decibels below the loudest moment.
_LOUD_DB = 6
_SOFT_DB = 15
_QUIET_DB = 20

_OVER_ROOM_DB = 12
_OVER_FLOOR_DB = 5
_GAP = frames(0.3)
_SEARCH = frames(2.0)
_AROUND = frames(0.8)


@dataclass(frozen=True)
class Burst:
    start: int
    end: int
    peak_db: float
    quiet_for: int  # frames since anything but steady noise was heard
    softer_for: int  # frames since anything nearly as loud was


def latest_burst(tape: Tape, since: int) -> Burst | None:
    """The stretch around the loudest moment after `since`, which may not be over yet."""
    first = max(since, tape.now - _SEARCH)
    levels = tape.levels(first, tape.now)
    peak_db = float(levels.max(initial=SILENCE_DB))
    floor_db = float(tape.levels(tape.now - _SEARCH, tape.now).min())
    if peak_db < floor_db + _LOUD_DB + 1:
        return None
    peak = first + int(levels.argmax())

    def last_over(level_db: float) -> int:
        return first + int(np.flatnonzero(levels > level_db)[-1])

    start, end = _spread(tape, peak, peak_db - _LOUD_DB, since)
    around = [tape.levels(max(start - _AROUND, -30), start - 10), tape.levels(end + 10, tape.now)]
    room_db = float(np.median(np.concatenate(around)))
    edge_db = min(max(room_db + _OVER_ROOM_DB, peak_db - _SOFT_DB), peak_db - _LOUD_DB)
    softer_for = tape.now - end
    start, end = _spread(tape, peak, edge_db, since)
    quiet_for = tape.now - last_over(max(peak_db - _QUIET_DB, floor_db + _OVER_FLOOR_DB))
    return Burst(start, end, peak_db, quiet_for, softer_for)


def _spread(tape: Tape, peak: int, level_db: float, since: int) -> tuple[int, int]:
    """The first and last frames over a level that only short gaps part from the peak."""
    first = max(since, tape.now - 2 * _SEARCH)
    over = first + np.flatnonzero(tape.levels(first, tape.now) > level_db)
    runs = np.split(over, np.flatnonzero(np.diff(over) > _GAP) + 1)
    return next((int(run[0]), int(run[-1]) + 1) for run in runs if run[-1] >= peak)
