"""Invisible Wolf: in the pack, but reads `good`."""

from narrator.game.abilities import Disguise
from narrator.game.role import Role

ROLE = Role("invisible_wolf", "wolf", abilities=(Disguise(),))
