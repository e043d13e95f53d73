"""Masque: a lone wolf, safe from poison. From night 2 he may ask whether one player is dancing.

He may then mask one player, who counts for the other side in that night's dance.
"""

from narrator.game.abilities import LoneWolf, Resists
from narrator.game.causes import POISON
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import FlipsSide, Gathers, landed_with
from narrator.game.lone_wolves import knife_turn
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

LOOK = Action("dance_check")
MASK = Action("mask", (FlipsSide(),))


def check(masque: Awake) -> Private[None]:
    if target := (yield from masque.choose(masque.state.alive)):
        dancing = landed_with(masque.state.round_acts, Gathers)
        yield masque.tell(masque.act(LOOK, target) in dancing, about=target)


def mask(masque: Awake) -> Private[None]:
    yield from masque.aim_without_repeat(MASK)


RESULT = Secret("masque.result", SecretKind.YES_NO, "after")
TURN = Turn(
    "masque",
    Stage.AFTER_GATHERING,
    (
        NightQuestion("masque.check", check, tells=RESULT, needs=(Gathers,)),
        NightQuestion("masque.mask", mask),
    ),
    nights="later",
)
ROLE = Role(
    "masque",
    "wolf",
    abilities=(TURN, knife_turn("masque"), LoneWolf(), Resists(lambda _, cause: cause is POISON)),
    actions=(LOOK, MASK),
)
