"""A wolf's self-destruct, which ends the day."""

from narrator.game.abilities import CannotSelfDestruct, OnSelfDestruct
from narrator.game.causes import POISON, SELF_DESTRUCT
from narrator.game.cues import Flow, say
from narrator.game.deaths import kill, reveal
from narrator.game.discipline import punish_false_claim
from narrator.game.discussion import cut_day_short
from narrator.game.facts import plan
from narrator.game.players import abilities_of, can_act, is_lone_wolf
from narrator.game.state import State
from narrator.game.steps import OWN_TURN, Step, StepName


def can_self_destruct(state: State, seat: int) -> bool:
    if not state.is_wolf(seat) or abilities_of(state, seat, CannotSelfDestruct):
        return False
    return can_act(state, seat) and not is_lone_wolf(state, seat)


def blast_hides_poison(state: State, seat: int) -> bool:
    """He was poisoned, dawn has not said so yet, and the rules let a self-destruct hide it."""
    is_poisoned = POISON in (state.doomed or {}).get(seat, ())
    return is_poisoned and state.rules.poisoned_blast == "swallowed"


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
