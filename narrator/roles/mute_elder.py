"""Mute Elder: takes one player's turn in the next discussion, never the same seat twice running."""

from collections.abc import Iterator

from narrator.game.abilities import AtDawn, Mutes
from narrator.game.cues import Private, Say, Seats, say
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

MUTE = Action("mute")


def mute(elder: Awake) -> Private[None]:
    yield from elder.aim_without_repeat(MUTE)


def muted(state: State) -> Seats:
    return state.living(state.targets(MUTE))


def announce(state: State) -> Iterator[Say]:
    for seat in muted(state):
        yield say("mute_elder.muted", seat=seat)


TURN = Turn("mute_elder", Stage.CURSES, (NightQuestion("mute_elder.mute", mute),))
ROLE = Role("mute_elder", "god", abilities=(TURN, AtDawn(announce), Mutes(muted)), actions=(MUTE,))
