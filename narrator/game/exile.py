"""What becomes of the player whom a vote has chosen: a pause for objections, then his exile."""

from collections.abc import Iterator

from narrator.game.abilities import CancelsExile, OnExile, TakesTheTie
from narrator.game.causes import EXILE
from narrator.game.cues import Ask, AskKind, Flow, Happened, PublicCue, say
from narrator.game.deaths import kill, reveal
from narrator.game.discipline import punish_false_claim, tell_powerless
from narrator.game.facts import Exiled, plan
from narrator.game.players import abilities_of, can_act, reads
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.steps import AFTER_EXILE, FOR_A_TIE, Step, StepName


def takes_the_tie(state: State) -> int | None:
    """The player who is exiled in place of a runoff, if there is one."""
    roles = state.deck.abilities(TakesTheTie)
    holders = (seat for role, _ in roles for seat in state.holders(role.id))
    return next((seat for seat in holders if can_act(state, seat)), None)


def exile_nobody() -> Iterator[PublicCue]:
    yield say("exile.nobody")
    yield Happened("exiled", {"seat": None})


def choose_for_exile(state: State, seat: int, is_first_ballot: bool, why: str = "") -> Flow[None]:
    if why == FOR_A_TIE:
        yield say(state.roles[seat].get(TakesTheTie)[0].line, seat=seat, a_role=reveal(state, seat))
    if is_first_ballot and _objection_on_offer(state):
        plan(state, Step(StepName.EXILE_PAUSE, seat, why))
        yield say("exile.pending", seat=seat)
    else:
        yield from _exile(state, seat, why)


def _objection_on_offer(state: State) -> tuple[Role, CancelsExile] | None:
    offered = (pair for pair in state.deck.abilities(CancelsExile) if pair[1].is_on_offer(state))
    return next(offered, None)


def objector(state: State) -> int | None:
    """The one player who could really cancel the exile. It is a secret."""
    offer = _objection_on_offer(state)
    seat = state.seat_of(offer[0].id) if offer else None
    return seat if seat and can_act(state, seat) else None


def pause(state: State, step: Step) -> Flow[None]:
    """The same question is put to the whole table, whoever holds the card and if nobody does."""
    if step.seat in state.causes:  # He was put out of the game during the pause.
        yield from exile_nobody()
        return
    offer = _objection_on_offer(state)
    assert offer
    objection, kind = offer[1], AskKind.OBJECTION
    answer = yield Ask(objection.question, (), state.alive, ("no",), secret=False, kind=kind)
    if not answer.seat:
        yield from _exile(state, step.seat, step.word)
    elif answer.seat == objector(state):
        yield from objection.cancel(state, answer.seat, step.seat)
    elif state.roles[answer.seat] is offer[0]:
        yield tell_powerless(state, answer.seat)
        yield from _exile(state, step.seat, step.word)
    else:
        plan(state, step)
        yield from punish_false_claim(state, answer.seat)


def _exile(state: State, seat: int, why: str) -> Flow[None]:
    yield say("exile.chosen", seat=seat)
    yield Happened("exiled", {"seat": seat})
    voters = tuple(sorted([voter for voter, target in state.ballots.items() if target == seat]))
    state.record(Exiled(seat, state.night, reads(state, seat), voters))
    if why == FOR_A_TIE:
        plan(state, Step(state.roles[seat].get(TakesTheTie)[0].step, seat))
    for on_exile in abilities_of(state, seat, OnExile):
        is_able = can_act(state, seat) or not on_exile.needs_powers
        if is_able and (yield from on_exile.instead(state, seat)):
            return
    yield from die_in_exile(state, seat)


def die_in_exile(state: State, seat: int) -> Flow[None]:
    yield from kill(state, [(seat, EXILE)], (seat,), AFTER_EXILE)
