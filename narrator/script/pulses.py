"""Encoding a secret as pulses of the vibration motor.

Every answer is the same 15 pulses, lasting the same time, cut into three groups by two pauses. Only
where the pauses fall carries the meaning. The first group says which ten a seat is in and the
second which seat of that ten; a first group of five means a mark. The third is filler.
"""

from narrator.script.lines import Mark, Sign

PULSES = 15
# The gap between pulses allows for a coin motor, which takes about 0.1 seconds to stop.
ON_SECONDS, OFF_SECONDS = 0.12, 0.16
PAUSE_SECONDS = 0.4  # This pause is added between groups of pulses.
REST_SECONDS = 0.6  # This rest is added after the last group.
PULSE_SECONDS = round(PULSES * (ON_SECONDS + OFF_SECONDS) + 2 * PAUSE_SECONDS + REST_SECONDS, 2)

MARK_GROUP = 5
# The second group has one pulse for the first of these marks, two for the next, and so on.
MARKS: tuple[Mark | None, ...] = ("wolf", "good", "yes", "no", "nobody", None)

PulseGroups = tuple[int, int, int]


def encode(sign: Sign) -> list[PulseGroups]:
    """One pattern for each seat, or a single one for a mark or a sign with nothing to pulse."""
    if sign.seats and not sign.mark:
        return [_filled((seat - 1) // 10 + 1, (seat - 1) % 10 + 1) for seat in sign.seats]
    return [_filled(MARK_GROUP, MARKS.index(sign.mark if sign.mark in MARKS else None) + 1)]


def _filled(first: int, second: int) -> PulseGroups:
    return first, second, PULSES - first - second
