"""Graveyard Keeper: from night 2, learns how the day's exile reads, or that there was none."""

from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.role import Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def visit_grave(keeper: Awake) -> Private[None]:
    exile = keeper.state.exile
    if exile and exile.round == keeper.state.night - 1:
        yield keeper.tell(exile.reads, about=exile.seat)
    else:
        yield keeper.tell(None)


RESULT = Secret("graveyard_keeper.result", SecretKind.READING)
TURN = Turn(
    "graveyard_keeper",
    Stage.REPORTS,
    (NightQuestion("graveyard_keeper.result", visit_grave, picks=0, tells=RESULT),),
    nights="later",
)
ROLE = Role("graveyard_keeper", "god", abilities=(TURN,))
