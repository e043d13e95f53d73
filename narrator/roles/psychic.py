"""Psychic: learns one other player's exact role each night."""

from narrator.game.abilities import Skill
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import Inspect
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

CHECK = Action("psychic_check", (Inspect(exact=True),))


def check(psychic: Awake) -> Private[None]:
    yield from psychic.check_card(CHECK, psychic.others)


RESULT = Secret("psychic.result", SecretKind.WORDS, "after")
TURN = Turn("psychic", Stage.CHECKS, (NightQuestion("psychic.check", check, tells=RESULT),))
ROLE = Role("psychic", "god", abilities=(TURN, Skill("check", check)), actions=(CHECK,))
