"""Nightmare: in the pack. Before it meets, he may take another player's night action away."""

from narrator.game.abilities import PackMeetsAtNight
from narrator.game.cues import Private
from narrator.game.effects import Block
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

FEAR = Action("fear", (Block(),))


def frighten(nightmare: Awake) -> Private[None]:
    yield from nightmare.aim_without_repeat(FEAR, himself=False)


TURN = Turn("nightmare", Stage.BLOCKING, (NightQuestion("nightmare.fear", frighten),))
ROLE = Role("nightmare", "wolf", abilities=(TURN, PackMeetsAtNight()), actions=(FEAR,))
