"""Lady Wolf: charms one other player until her next turn. When she dies, he follows."""

from narrator.game.abilities import CannotSelfDestruct, SparedByPack
from narrator.game.causes import CHARM
from narrator.game.cues import Private, Seats
from narrator.game.effects import Link
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def charmed(state: State, charm: Act, dying: int) -> Seats:
    return charm.landed if dying == charm.actor and charm.night == state.night else ()


CAST_CHARM = Action("charm", (Link(CHARM, charmed, needs_ability=True),))


def charm(lady: Awake) -> Private[None]:
    yield from lady.aim(CAST_CHARM, lady.others)


TURN = Turn("lady_wolf", Stage.AFTER_PACK, (NightQuestion("lady_wolf.charm", charm),))
ROLE = Role(
    "lady_wolf",
    "wolf",
    abilities=(TURN, CannotSelfDestruct(), SparedByPack()),
    actions=(CAST_CHARM,),
    house_rules=("pack_may_name",),
)
