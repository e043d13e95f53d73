"""Wolf King: bites one player as he dies, unless the cause of his death prevents a shot.

Poison, following another player, a bomb and his own self-destruct all prevent it.
"""

from narrator.game.abilities import Holding, Shot
from narrator.game.causes import BITE, allows_shot
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import DECIDE_DEATHS
from narrator.game.fate import could_shoot_at_dawn
from narrator.game.role import Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def tell_status(king: Awake) -> Private[None]:
    yield king.tell(could_shoot_at_dawn(king.state, king.seat))


STATUS = Secret("wolf_king.status", SecretKind.YES_NO)
TURN = Turn(
    "wolf_king",
    Stage.OUTCOME,
    (NightQuestion("wolf_king.status", tell_status, picks=0, tells=STATUS, needs=DECIDE_DEATHS),),
    called=lambda state: state.rules.wolf_king_status and state.may_be_alive("wolf_king"),
    passive=True,
)
ROLE = Role(
    "wolf_king",
    "wolf",
    abilities=(TURN, Shot(BITE, fires=allows_shot), Holding("shot")),
    house_rules=("wolf_king_status",),
)
