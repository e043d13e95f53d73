"""Idiot: lives through his first exile, revealed, and has no vote and no badge from then on."""

from narrator.game.role import Role

ROLE = Role("idiot", "god", survives_exile=True, side_by_rules=lambda state: state.rules.idiot_side)
