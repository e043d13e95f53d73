"""Crow: puts one vote against a player in the next exile, never the same seat twice running."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn, announces


def curse(crow: Awake) -> Private[None]:
    yield from crow.aim_afresh("crow.curse", "curse")


ROLE = Role("crow", "god", omen=announces("curse", "crow.cursed"))
TURN = Turn("crow", (Part(Huddle("crow.curse"), curse),))
