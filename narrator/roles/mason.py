"""Mason: a villager who is dealt two or three times. On night 1 they learn each other's seats."""

from narrator.game.cues import Secret, SecretKind
from narrator.game.role import Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

MEET = NightQuestion(
    "masons.meet",
    Awake.meet,
    picks=0,
    tells=Secret("masons", SecretKind.GROUP),
    strangers=lambda state: state.cards.count("mason") - 1,
)
TURN = Turn("masons", Stage.DUSK, (MEET,), nights="first", passive=True)
ROLE = Role("mason", "villager", abilities=(TURN,), many=True, copies=(2, 3))
