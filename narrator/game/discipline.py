"""Putting a player out of the game: for a second warning, for a false claim, or as he leaves."""

from narrator.game.causes import DISCIPLINE, LEFT
from narrator.game.cues import YES, Ask, AskKind, Flow, Say, say
from narrator.game.deaths import kill
from narrator.game.facts import Warned
from narrator.game.state import State
from narrator.game.steps import Step


def punish_false_claim(state: State, seat: int) -> Flow[None]:
    yield say("discipline.false_claim", seat=seat)
    yield from kill(state, [(seat, DISCIPLINE)])


def tell_powerless(state: State, seat: int) -> Say:
    """His claim was true, and he could not know that his card had lost its power."""
    state.forbid_undo()
    return say("discipline.powerless", seat=seat)


def warn(state: State, step: Step) -> Flow[None]:
    seat = step.seat
    if seat not in state.warned:
        state.record(Warned(seat))
        yield say("discipline.warning", seat=seat)
    elif (yield from _confirmed(seat, say("discipline.second", seat=seat))):
        yield say("discipline.eliminated", seat=seat)
        yield from kill(state, [(seat, DISCIPLINE)])


def remove(state: State, step: Step) -> Flow[None]:
    seat = step.seat
    if (yield from _confirmed(seat, say("discipline.leaving", seat=seat))):
        yield say("discipline.left", seat=seat)
        yield from kill(state, [(seat, LEFT)])


def _confirmed(seat: int, reason: Say) -> Flow[bool]:
    yield reason
    answer = yield Ask(
        "confirm",
        to=(),
        words=("yes", "no"),
        secret=False,
        kind=AskKind.CONFIRMATION,
        urgent=True,
        about=seat,
    )
    return answer == YES
