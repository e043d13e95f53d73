"""Elder Wolf: in the pack. He meets his little brother on night 1."""

from narrator.game.cues import Huddle, Private, Seats
from narrator.game.role import Awake, Part, Role, Turn
from narrator.game.state import State


def brothers(state: State) -> Seats:
    return tuple([s for s in state.alive if state.roles[s].id in (ROLE.id, ROLE.partner)])


def meet(both: Awake) -> Private[None]:
    yield both.whisper("brothers", both.seats)


ROLE = Role("elder_wolf", "wolf", partner="lil_wolf")
MEETING = Turn(
    "brothers",
    (Part(Huddle("brothers.meet", picks=0, tells="before"), meet),),
    role="elder_wolf",
    nights="first",
    wakers=brothers,
)
