"""Cupid: on night 1 joins two lovers, who die together and, if they are of two sides, win alone."""

from narrator.game.cues import Ask, Huddle, Private, Whisper
from narrator.game.role import Awake, Part, Role, Turn
from narrator.game.state import State


def bind(cupid: Awake) -> Private[None]:
    ask = Ask("cupid.lovers", cupid.seats, cupid.state.alive, secret=True, fewest=2, most=2)
    cupid.act("bind", *(yield ask).seats)


def news(state: State) -> tuple[Whisper, ...]:
    couple = state.tonight("bind")
    return (Whisper("cupid.lovers", couple.landed, couple.landed),) if couple else ()


ROLE = Role("cupid", "god", needs="seat")
TURN = Turn("cupid", (Part(Huddle("cupid.lovers", picks=2), bind),), nights="first", news=news)
