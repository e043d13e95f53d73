"""Village Elder: survives the first knife. If the village kills him, it loses all its abilities.

A player who was spared an exile dies whenever the Elder does.
"""

from narrator.game.abilities import ExtraLife, TakesAlong, TakesPowers
from narrator.game.causes import EXILE, POISON, SHOT, WOLVES, Cause, ShotRule, Threat
from narrator.game.role import Role
from narrator.game.state import State

WITH_THE_ELDER = Cause("with_elder", Threat.UNAVOIDABLE, ShotRule.PREVENTS)
_BY_THE_VILLAGE = {EXILE, POISON, SHOT}


def is_powerless(state: State, seat: int) -> bool:
    his_deaths = (causes for dead, causes in state.causes.items() if state.roles[dead] is ROLE)
    return not state.is_wolf(seat) and any(map(_BY_THE_VILLAGE.intersection, his_deaths))


ROLE: Role = Role(
    "village_elder",
    "god",
    abilities=(
        ExtraLife(WOLVES),
        TakesPowers(is_powerless),
        TakesAlong(WITH_THE_ELDER, followers=lambda state: tuple(sorted(state.voteless))),
    ),
    causes=(WITH_THE_ELDER,),
)
