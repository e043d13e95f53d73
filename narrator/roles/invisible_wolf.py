"""Invisible Wolf: reads `good`. He is in the pack, or by a house rule a lone wolf who knows it."""

from narrator.game.abilities import Disguise, LoneWolf
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.lone_wolves import knife_turn
from narrator.game.players import pack
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def is_apart(state: State) -> bool:
    return state.rules.invisible_wolf == "apart"


def learn_pack(wolf: Awake) -> Private[None]:
    yield wolf.tell(pack(wolf.state))


PACK = Secret("invisible_wolf.pack", SecretKind.SEATS)
TURN = Turn(
    "invisible_wolf",
    Stage.BEFORE_PACK,
    (NightQuestion("invisible_wolf.pack", learn_pack, picks=0, tells=PACK),),
    nights="first",
    called=is_apart,
    passive=True,
)
ROLE = Role(
    "invisible_wolf",
    "wolf",
    abilities=(Disguise(), LoneWolf(is_apart), TURN, knife_turn("invisible_wolf")),
    house_rules=("invisible_wolf",),
)
