"""Invisible Wolf: in the pack, but reads `good`."""

from narrator.game.role import Role

ROLE = Role("invisible_wolf", "wolf", disguised=lambda _: True)
