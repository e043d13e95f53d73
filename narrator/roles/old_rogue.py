"""Old Rogue: cannot be charmed. Poisoned or shot, he lives until the end of his next speech."""

from narrator.game.abilities import DiesSlowly, Resists
from narrator.game.causes import CHARM, POISON, SHOT
from narrator.game.role import Role

ROLE = Role(
    "old_rogue",
    "villager",
    abilities=(Resists(lambda _, cause: cause is CHARM), DiesSlowly((POISON, SHOT))),
    many=True,
)
