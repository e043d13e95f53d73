"""Nightfall and the waking of roles."""

from functools import cache, lru_cache

from narrator.game.cues import (
    Flow,
    Happened,
    LineKind,
    News,
    Phase,
    Say,
    Seats,
    Whisper,
    WindowClosed,
    say,
)
from narrator.game.facts import NightFell, Won, plan
from narrator.game.players import can_act, has_powers
from narrator.game.role import Registry, Role
from narrator.game.state import State
from narrator.game.steps import Step, StepName
from narrator.game.turns import Awake, Turn
from narrator.game.victory import NOBODY


@cache
def waking_order(registry: Registry) -> dict[str, tuple[Role, Turn]]:
    """Every turn by its id, each with the role that declares it."""
    turns = sorted(registry.roles.abilities(Turn), key=lambda pair: pair[1].stage)
    return {turn.id: (role, turn) for role, turn in turns}


@lru_cache(maxsize=64)
def turns_of_deck(registry: Registry, cards: tuple[str, ...]) -> list[tuple[Role, Turn]]:
    """The turns that a game with these cards may call, in order."""
    turns = waking_order(registry).values()
    return [(role, turn) for role, turn in turns if turn.in_every_deck or role.id in cards]


def nightfall(state: State, step: Step) -> Flow[None]:
    if state.wounded:
        plan(state, Step(StepName.ANNOUNCE_WOUND, min(state.wounded)), step)
        return
    if 0 < state.rules.draw_after <= state.night - max(state.died_in.values(), default=0):
        state.record(Won(NOBODY, "no_deaths"))
        return
    state.record(NightFell())
    called = [Step(StepName.NIGHT_TURN, word=turn.id) for _, turn in called_tonight(state)]
    plan(state, *called, Step(StepName.SETTLE_NIGHT))
    yield Happened("night", {"number": state.night})
    yield say("night.first" if state.night == 1 else "night.later", Phase.NIGHT, LineKind.NIGHTFALL)


def night_turn(state: State, step: Step) -> Flow[None]:
    role, turn = waking_order(state.registry)[step.word]
    seats, (wake, question_lines, sleep) = wakers(state, role, turn), _lines_of(turn)
    if turn.questions:
        yield wake
    for question, line in zip(turn.questions, question_lines, strict=True):
        yield line
        yield question.window(state)
        if seats:
            yield from question.play(Awake(state, seats, question))
        yield WindowClosed()
    if turn.questions:
        yield sleep
    if news := turn.news:
        yield say(turn.news_line, Phase.NIGHT)
        whispers = [Whisper(news.secret.id, to, value) for to, value in news.told(state)]
        yield News(news.secret, tuple(whispers))
        if news.meeting:
            yield say(f"{turn.id}.meet", Phase.NIGHT, LineKind.MEETING)
            yield say(f"{turn.id}.part", Phase.NIGHT, LineKind.SLEEP)


@cache
def _lines_of(turn: Turn) -> tuple[Say, list[Say], Say]:
    """What the room hears of a turn. It depends on nothing that happens in the game."""
    name = turn.line_prefix
    return (
        say(f"{name}.wake", Phase.NIGHT, LineKind.WAKE, turn=name),
        [say(question.id, Phase.NIGHT) for question in turn.questions],
        say(f"{name}.sleep", Phase.NIGHT, LineKind.SLEEP),
    )


def called_tonight(state: State) -> list[tuple[Role, Turn]]:
    """It follows from public facts, and stays the same all night."""
    turns = turns_of_deck(state.registry, state.cards)
    return [(role, turn) for role, turn in turns if is_called(state, role, turn)]


def is_called(state: State, role: Role, turn: Turn) -> bool:
    if turn.nights == ("later" if state.night == 1 else "first"):
        return False
    if turn.called:
        return turn.called(state)
    return turn.in_every_deck or state.may_be_alive(role.id)


def called_seats(state: State, role: Role, turn: Turn) -> Seats:
    """The players whom a turn is for, whether or not they can act in it."""
    return turn.wakers(state) if turn.wakers else state.holders(role.id)


def wakers(state: State, role: Role, turn: Turn) -> Seats:
    """If there are none, the turn is a decoy."""
    called = called_seats(state, role, turn)
    if turn.passive:
        return tuple([seat for seat in state.living(called) if has_powers(state, seat)])
    return tuple([seat for seat in called if can_act(state, seat)])
