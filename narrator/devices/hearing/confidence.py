"""From the recogniser's readings to what was meant, if that is clear enough."""

import math
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from narrator.table.events import Heard

Probabilities = dict[str | None, float]  # The key None stands for everything that is not an answer.

_RIVAL = 0.3


def probabilities(scored: Iterable[tuple[str | None, float]]) -> Probabilities:
    """How likely each meaning is, going by the best of its log odds. The likeliest comes first."""
    best: Probabilities = {}
    for meant, score in scored:
        best[meant] = max(best.get(meant, score), score)
    odds = {meant: math.exp(score - max(best.values())) for meant, score in best.items()}
    return average([{meant: odd / sum(odds.values()) for meant, odd in odds.items()}])


def pick_answer(likely: Probabilities, sure: float) -> Heard | None:
    best = next(iter(likely), None)
    if best is None:
        return None
    rival = next((a for a in likely if a not in (best, None) and likely[a] >= _RIVAL), None)
    if likely[best] + (likely[rival] if rival else 0) < sure:
        return None
    return Heard(best, rival)


def is_certain(likely: Probabilities) -> bool:
    return max(likely.values(), default=1) >= 0.98


def average(estimates: Sequence[Probabilities]) -> Probabilities:
    meanings = dict.fromkeys(meaning for estimate in estimates for meaning in estimate)
    mean = {m: sum(estimate.get(m, 0) for estimate in estimates) / len(estimates) for m in meanings}
    return dict(sorted(mean.items(), key=lambda item: -item[1]))


def likeness(first: str, second: str) -> float:
    """The share of their letters that two transcripts have in common."""
    ours, theirs = ("".join(filter(str.isalpha, text)) for text in (first, second))
    return SequenceMatcher(None, ours, theirs).ratio()
