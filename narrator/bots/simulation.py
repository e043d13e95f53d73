"""Many bot games of one deal, and what can be said of their results."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import sqrt
from statistics import NormalDist

from narrator.bots.player import play_out
from narrator.game.dealing import deal_out, shuffled
from narrator.game.engine import Setup
from narrator.game.role import RoleSet
from narrator.game.state import lot

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Results:
    wins: Counter[str]
    nights: list[int]  # This holds the number of nights that each game lasted.


def games_of(
    setup: Setup, games: int, reshuffle: bool, redraw_spare_from: RoleSet | None = None
) -> Iterator[Setup]:
    for number in range(games):
        seed = lot(setup.seed, f"game {number}", 2**63)
        roles, spare = shuffled(setup.roles, seed) if reshuffle else setup.roles, setup.spare
        if spare and redraw_spare_from:
            roles, spare = deal_out(redraw_spare_from, setup.cards, setup.rules, seed)
        yield replace(setup, roles=roles, spare=spare, seed=seed, own_cards=False)


def simulate(setups: Iterable[Setup]) -> Results:
    results = Results(Counter(), [])
    for setup in setups:
        state = play_out(setup).state
        results.wins[str(state.winner)] += 1
        results.nights.append(state.night)
    return results


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (wins + z**2 / 2) / (games + z**2)
    reach = z * sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(middle - reach, 0), min(middle + reach, 1)
