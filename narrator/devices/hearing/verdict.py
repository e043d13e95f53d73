"""From the recogniser's readings to what was meant, if that is clear enough."""

import math
from collections.abc import Iterable, Sequence

from narrator.table.events import Heard

Shares = dict[str | None, float]  # None stands for everything that is no answer

_RIVAL = 0.3


def shares(scored: Iterable[tuple[str | None, float]]) -> Shares:
    """How likely each meaning is, going by the best of its log odds. The likeliest comes first."""
    best: Shares = {}
    for meant, score in scored:
        best[meant] = max(best.get(meant, score), score)
    odds = {meant: math.exp(score - max(best.values())) for meant, score in best.items()}
    return blend([{meant: odd / sum(odds.values()) for meant, odd in odds.items()}])


def verdict(likely: Shares, sure: float) -> Heard | None:
    best = next(iter(likely), None)
    if best is None:
        return None
    rival = next((a for a in likely if a not in (best, None) and likely[a] >= _RIVAL), None)
    if likely[best] + (likely[rival] if rival else 0) < sure:
        return None
    return Heard(best, rival)


def is_certain(likely: Shares) -> bool:
    return max(likely.values(), default=1) >= 0.98


def blend(opinions: Sequence[Shares]) -> Shares:
    meanings = dict.fromkeys(meaning for opinion in opinions for meaning in opinion)
    mean = {m: sum(opinion.get(m, 0) for opinion in opinions) / len(opinions) for m in meanings}
    return dict(sorted(mean.items(), key=lambda item: -item[1]))
