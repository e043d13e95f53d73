"""Old Rogue: cannot be charmed. Poisoned or shot, he lives until the end of his next speech."""

from narrator.game.role import Role

ROLE = Role(
    "old_rogue", "villager", resists=lambda _, cause: cause == "charm", lingers=("poison", "shot")
)
