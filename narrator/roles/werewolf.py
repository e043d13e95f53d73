"""Werewolf: the pack wakes together, learns its members and names one victim, or none."""

from narrator.game.cues import Huddle, Private, Seats
from narrator.game.role import Awake, Part, Role, Turn
from narrator.game.state import State


def pack(state: State) -> Seats:
    return tuple([s for s in state.alive if state.is_wolf(s) and state.roles[s].in_pack(state)])


def hunt(wolves: Awake) -> Private[None]:
    yield wolves.whisper("wolves.pack", wolves.seats)
    yield from wolves.aim("wolves.kill", "attack", wolves.state.alive)


ROLE = Role("werewolf", "wolf", many=True)
PACK = Turn(
    "wolves",
    (Part(Huddle("wolves.kill", picks=2, tells="before"), hunt),),
    called=lambda _: True,
    wakers=pack,
)
