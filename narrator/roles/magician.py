"""Magician: may swap two seats for the night. Each seat can be swapped once a game."""

from narrator.game.cues import Ask, Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def swap(magician: Awake) -> Private[None]:
    state = magician.state
    fresh = tuple([seat for seat in state.alive if seat not in state.swapped])
    if len(fresh) < 2:
        return
    answer = yield Ask(
        "magician.swap", magician.seats, fresh, ("pass",), True, 2, 2, why_not="swapped"
    )
    if answer.seats:
        magician.act("swap", *answer.seats)


ROLE = Role("magician", "god")
TURN = Turn("magician", (Part(Huddle("magician.swap", picks=2), swap),))
