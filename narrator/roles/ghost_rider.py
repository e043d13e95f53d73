"""Ghost Rider: dies only by exile, heartbreak or discipline, and reflects a check or a poison."""

from narrator.game.role import Role
from narrator.game.state import Cause, State


def resists(state: State, cause: Cause) -> bool:
    if cause in ("shot", "bite", "bomb", "duel"):
        return state.rules.ghost_rider_dies_by == "vote"
    return cause not in ("exile", "heartbreak", "discipline", "left")


ROLE = Role("ghost_rider", "wolf", self_destructs=False, resists=resists, reflects=True)
