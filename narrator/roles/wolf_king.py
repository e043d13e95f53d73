"""Wolf King: bites one player as he dies, unless poisoned, led to death, blown up or self-slain."""

from narrator.game.fate import keeps_ability
from narrator.game.role import Role
from narrator.game.state import Causes, State

TOOTHLESS: Causes = ("poison", "heartbreak", "charm", "bomb", "self_destruct")


def bites(state: State, causes: Causes) -> bool:
    return keeps_ability(state, causes) and set(causes).isdisjoint(TOOTHLESS)


ROLE = Role("wolf_king", "wolf", fires=bites, weapon="bite")
