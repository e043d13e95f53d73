"""Poisoner: one poison for the game, on any night. He is not shown the wolves' victim."""

from narrator.game.abilities import Holding, Skill
from narrator.game.causes import POISON
from narrator.game.cues import Private
from narrator.game.effects import Attack
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

USE_POISON = Action("poisoner_poison", (Attack(POISON),))


def poison(poisoner: Awake) -> Private[None]:
    if not poisoner.has_used(USE_POISON):
        yield from poisoner.aim(USE_POISON, poisoner.state.alive)


TURN = Turn("poisoner", Stage.POTIONS, (NightQuestion("poisoner.poison", poison),))
POISON_LEFT = Holding("poison", lambda state, seat: not state.has_used(seat, USE_POISON))
ROLE = Role(
    "poisoner",
    "god",
    abilities=(TURN, POISON_LEFT, Skill("poison", poison, (POISON_LEFT,))),
    actions=(USE_POISON,),
)
