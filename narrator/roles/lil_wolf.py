"""Lil Wolf: sleeps and reads `good` until his brother dies, then kills once and joins the pack.

If the pack attacks the same player, neither a guard nor an antidote saves him.
"""

from narrator.game.abilities import Disguise, Holding, OutsidePack
from narrator.game.causes import WOLVES
from narrator.game.cues import Private
from narrator.game.effects import WOLF_KILL, Attack
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def joins_the_kill(state: State, revenge: Act) -> bool:
    return revenge.landed[0] in state.targets(WOLF_KILL)


REVENGE = Action("revenge", (Attack(WOLVES, pierces=joins_the_kill),))


def nights_alone(state: State) -> int:
    """How many nights have fallen since the brother died. It is 0 while he lives."""
    brother = state.seat_of(ROLE.partner)
    return state.night - state.died_in[brother] if brother in state.died_in else 0


def avenge(lil: Awake) -> Private[None]:
    if nights_alone(lil.state) == 1:
        yield from lil.aim(REVENGE, lil.state.alive, must=True)


TURN = Turn(
    "lil_wolf",
    Stage.BEFORE_PACK,
    (NightQuestion("lil_wolf.kill", avenge, must=True),),
    nights="later",
)
ROLE: Role = Role(
    "lil_wolf",
    "wolf",
    abilities=(
        TURN,
        Disguise(lambda state: state.seat_of(ROLE.partner) in state.alive),
        OutsidePack(lambda state: nights_alone(state) <= 1),
        Holding("revenge", lambda state, seat: not state.has_used(seat, REVENGE)),
    ),
    actions=(REVENGE,),
    partner="elder_wolf",
)
