"""Seer: checks one other player a night, and learns how he reads."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def check(seer: Awake) -> Private[None]:
    yield from seer.check("seer.check", "seer.result", "check")


ROLE = Role("seer", "god")
TURN = Turn("seer", (Part(Huddle("seer.check", tells="after"), check),))
