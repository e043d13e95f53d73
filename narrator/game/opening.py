"""The start and the end of a game."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.cues import (
    Ask,
    Flow,
    Happened,
    Huddle,
    HuddleOver,
    News,
    PublicCue,
    Say,
    Whisper,
    say,
)
from narrator.game.facts import Dealt, plan
from narrator.game.state import State, Step


def opening(state: State, _: Step) -> Iterator[PublicCue]:
    yield say("opening.deck", count=len(state.cards), roles=state.cards)
    yield say("opening.rules")


def deal(state: State, _: Step) -> Flow[None]:
    yield say("deal.box")
    yield News("role", tuple(Whisper("role", (s,), role.id) for s, role in state.roles.items()))


def hand_out(state: State, _: Step) -> Flow[None]:
    yield say("deal.cards")
    yield Ask("deal.ready", (), words=("done",), urgent=True)
    state.seal()
    plan(state, Step("enrol"))


def enrol(state: State, step: Step) -> Flow[None]:
    """Players with real cards key in their seats. No seat is refused: that would tell of others."""
    yield say("deal.close_eyes")
    wanted = Counter(state.cards)
    claimed: dict[int, str] = {}
    for role, count in wanted.items():
        if role == "villager":
            continue
        yield say("deal.wake", role=role, count=count)
        yield Huddle("deal.seats", picks=count)
        answer = yield Ask("deal.seats", (), state.alive, ("pass",), True, count, count)
        yield HuddleOver()
        yield say("deal.sleep", role=role, count=count)
        state.seal()
        claimed |= dict.fromkeys(answer.seats, role)
    roles = tuple(claimed.get(seat, "villager") for seat in state.alive)
    if Counter(roles) == wanted:
        state.record(Dealt(roles))
    else:
        plan(state, step)
        yield say("deal.mismatch")


def roll_of_roles(state: State) -> Iterator[Say]:
    for role in state.deck:
        seats = tuple([seat for seat, held in state.roles.items() if held.id == role])
        yield say("end.role", seats=seats, a_role=role, roles=(role,) * len(seats))


def ending(state: State, step: Step) -> Iterator[PublicCue]:
    yield say(f"end.{step.word}")
    yield from roll_of_roles(state)
    yield Happened("end", {"winner": state.winner})
