"""Lil Wolf: sleeps and reads `good` until his brother dies, then kills once and joins the pack."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn
from narrator.game.state import State


def nights_alone(state: State) -> int | None:
    """Nightfalls since the brother's death, or None while he lives."""
    brother = state.seat_of(ROLE.partner)
    return state.night - state.died_in[brother] if brother in state.died_in else None


def avenge(lil: Awake) -> Private[None]:
    if nights_alone(lil.state) == 1:
        yield from lil.aim("lil_wolf.kill", "revenge", lil.state.alive, must=True)


ROLE = Role(
    "lil_wolf",
    "wolf",
    partner="elder_wolf",
    disguised=lambda state: state.seat_of("elder_wolf") in state.alive,
    in_pack=lambda state: (nights_alone(state) or 0) > 1,
)
TURN = Turn("lil_wolf", (Part(Huddle("lil_wolf.kill"), avenge),), nights="later")
