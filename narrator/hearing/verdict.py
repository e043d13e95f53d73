"""From the recogniser's readings to what was meant, if that is clear enough."""

import math
from collections.abc import Callable, Sequence

from narrator.events import Heard
from narrator.hearing.model import Reading

Shares = dict[str | None, float]  # None stands for everything that is no answer

_SURE = 0.5
_RIVAL = 0.2


def shares(readings: Sequence[Reading], meaning: Callable[[Reading], str | None]) -> Shares:
    """How likely each meaning is, going by its best reading. The likeliest comes first."""
    odds: Shares = {}
    for reading in readings:
        odds.setdefault(meaning(reading), math.exp(reading.score - readings[0].score))
    return {answer: odd / sum(odds.values()) for answer, odd in odds.items()}


def verdict(likely: Shares) -> Heard | None:
    best = next(iter(likely), None)
    if best is None:
        return None
    rival = next((a for a in likely if a not in (best, None) and likely[a] >= _RIVAL), None)
    if likely[best] + (likely[rival] if rival else 0) < _SURE:
        return None
    return Heard(best, rival)
