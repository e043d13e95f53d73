"""Nightfall and the waking of roles."""

from narrator.game.cues import Flow, Happened, HuddleOver, News, Seats, say
from narrator.game.facts import NightFell, plan
from narrator.game.role import Awake, Turn
from narrator.game.state import State, Step
from narrator.roles import WAKING_ORDER

_TURNS = {turn.id: turn for turn in WAKING_ORDER}


def nightfall(state: State, step: Step) -> Flow[None]:
    if state.wounded:
        plan(state, Step("fade", min(state.wounded)), step)
        return
    state.record(NightFell())
    called = [Step("turn", word=turn.id) for turn in WAKING_ORDER if _is_called(state, turn)]
    plan(state, *called, Step("morning"))
    yield Happened("night", {"number": state.night})
    yield say("night.first" if state.night == 1 else "night.later")


def turn(state: State, step: Step) -> Flow[None]:
    waking = _TURNS[step.word]
    awake = Awake(state, _wakers(state, waking))
    yield say(f"{waking.lines or waking.id}.wake")
    for part in waking.parts:
        yield say(part.huddle.id)
        yield part.huddle
        if awake.seats:
            yield from part.play(awake)
        yield HuddleOver()
    yield say(f"{waking.lines or waking.id}.sleep")
    if waking.news:
        yield say(f"{waking.id}.news")
        yield News(waking.id, waking.news(state))


def _is_called(state: State, turn: Turn) -> bool:
    if turn.nights == ("later" if state.night == 1 else "first"):
        return False
    return turn.called(state) if turn.called else state.may_be_alive(turn.role or turn.id)


def _wakers(state: State, turn: Turn) -> Seats:
    if turn.wakers:
        return turn.wakers(state)
    seat = state.seat_of(turn.role or turn.id)
    return state.living((seat,)) if seat else ()
