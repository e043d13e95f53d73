"""Elder Wolf: in the pack. He meets his little brother on night 1."""

from narrator.game.cues import Seats, Secret, SecretKind
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def brothers(state: State) -> Seats:
    return tuple(sorted(state.holders(ROLE.id) + state.holders(ROLE.partner)))


MEET = NightQuestion(
    "brothers.meet",
    Awake.meet,
    picks=0,
    tells=Secret("brothers", SecretKind.GROUP),
    strangers=lambda _: 1,
)
TURN = Turn(
    "brothers",
    Stage.BEFORE_PACK,
    (MEET,),
    nights="first",
    wakers=brothers,
    may_wake=lambda card: card.id in (ROLE.id, ROLE.partner),
    passive=True,
)
ROLE: Role = Role("elder_wolf", "wolf", abilities=(TURN,), partner="lil_wolf")
