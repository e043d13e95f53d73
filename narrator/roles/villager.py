"""Villager: no ability."""

from narrator.game.role import Role

ROLE = Role("villager", "villager", many=True)
