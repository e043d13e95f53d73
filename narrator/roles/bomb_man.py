"""Bomb Man: when exiled, may blow up his voters. If that is everybody else, he wins alone."""

from narrator.game.role import Role

ROLE = Role("bomb_man", "god", bombs=True)
