"""Mute Elder: takes one player's turn in the next discussion, never the same seat twice running."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn, announces


def mute(elder: Awake) -> Private[None]:
    yield from elder.aim_afresh("mute_elder.mute", "mute")


ROLE = Role("mute_elder", "god", omen=announces("mute", "mute_elder.muted"))
TURN = Turn("mute_elder", (Part(Huddle("mute_elder.mute"), mute),))
