"""Graveyard Keeper: from night 2, learns how the day's exile reads, or that there was none."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def visit(keeper: Awake) -> Private[None]:
    exile = keeper.state.exile
    if exile and exile.round == keeper.state.night - 1:
        yield keeper.whisper("graveyard_keeper.result", exile.reads, exile.seat)
    else:
        yield keeper.whisper("graveyard_keeper.result", None)


ROLE = Role("graveyard_keeper", "god")
TURN = Turn(
    "graveyard_keeper",
    (Part(Huddle("graveyard_keeper.result", picks=0, tells="before"), visit),),
    nights="later",
)
