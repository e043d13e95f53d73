"""Wolf King: bites one player as he dies, unless the cause of his death prevents a shot.

Poison, following another player, a bomb and his own self-destruct all prevent it.
"""

from narrator.game.abilities import Holding, Shot
from narrator.game.causes import BITE, allows_shot
from narrator.game.role import Role

ROLE = Role("wolf_king", "wolf", abilities=(Shot(BITE, fires=allows_shot), Holding("shot")))
