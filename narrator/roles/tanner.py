"""Tanner: wins alone, at once, if he is exiled. Dying in any other way, he loses."""

from narrator.game.abilities import OnExile, OwnWin
from narrator.game.causes import EXILE
from narrator.game.cues import Flow, Happened
from narrator.game.facts import Died, Won
from narrator.game.role import Role
from narrator.game.state import State

WIN = OwnWin("tanner")


def win(state: State, seat: int) -> Flow[bool]:
    state.record(Died(seat, (EXILE.id,)))
    state.record(Won(WIN.winner, reason="tanner"))
    yield Happened("died", {"seat": seat})
    return True


ROLE = Role("tanner", "third", abilities=(OnExile(win, needs_powers=False), WIN))
