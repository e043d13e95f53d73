"""Seer: checks one other player a night, and learns how he reads."""

from narrator.game.abilities import Skill
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import Inspect
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

CHECK = Action("check", (Inspect(),))


def check(seer: Awake) -> Private[None]:
    yield from seer.check(CHECK)


RESULT = Secret("seer.result", SecretKind.READING, "after")
TURN = Turn("seer", Stage.CHECKS, (NightQuestion("seer.check", check, tells=RESULT),))
ROLE = Role("seer", "god", abilities=(TURN, Skill("check", check)), actions=(CHECK,))
