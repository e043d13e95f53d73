"""Knight: once, by day, duels a player. A wolf dies and night falls; otherwise the Knight dies."""

from narrator.game.role import Role

ROLE = Role("knight", "god", duels=True)
