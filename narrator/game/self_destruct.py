"""A wolf's self-destruct, which ends the day."""

from narrator.game.abilities import CannotSelfDestruct, OnSelfDestruct
from narrator.game.causes import SELF_DESTRUCT
from narrator.game.cues import Flow, say
from narrator.game.deaths import kill, reveal
from narrator.game.discipline import punish_false_claim
from narrator.game.discussion import cut_day_short
from narrator.game.facts import plan
from narrator.game.players import abilities_of, can_act
from narrator.game.state import State
from narrator.game.steps import OWN_TURN, Step, StepName


def can_self_destruct(state: State, seat: int) -> bool:
    if not state.is_wolf(seat) or abilities_of(state, seat, CannotSelfDestruct):
        return False
    return can_act(state, seat)


def claim_self_destruct(state: State, step: Step) -> Flow[None]:
    seat = step.seat
    if not can_self_destruct(state, seat):
        yield from punish_false_claim(state, seat)
        return
    state.forbid_undo()
    plan(state, step._replace(name=StepName.SELF_DESTRUCT))
    yield say("explode.done", seat=seat)
    yield from cut_day_short(state, costs_badge=True)
    if state.rules.reveal_roles:
        yield say("death.role", seat=seat, a_role=reveal(state, seat))


def self_destruct(state: State, step: Step) -> Flow[None]:
    """He dies in one batch with anybody that he takes along."""
    blows = [(step.seat, SELF_DESTRUCT)]
    for _, ability in state.deck.abilities(OnSelfDestruct):
        blows += yield from ability.blows(state, step.seat, step.word == OWN_TURN)
    yield from kill(state, blows)
