"""White Wolf King: takes one player along when he self-destructs in his own turn to speak."""

from narrator.game.role import Role

ROLE = Role("white_wolf_king", "wolf", blasts=True)
