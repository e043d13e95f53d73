"""The Sheriff's election, up to its vote."""

from collections.abc import Iterator

from narrator.game.abilities import OnSelfDestruct
from narrator.game.cues import Ask, AskKind, Flow, Happened, PublicCue, Seats, say
from narrator.game.facts import (
    BadgeGiven,
    CandidatesListed,
    Dropped,
    ElectionOpened,
    ElectionStopped,
    plan,
)
from narrator.game.state import State
from narrator.game.steps import OWN_TURN, Step, StepName

CAMPAIGN_SPEECH = "sheriff.speech"
WITHDRAW_CLAIM = StepName.WITHDRAW.value


def wolves_may_self_destruct(state: State) -> bool:
    return state.rules.self_destruct or bool(state.deck.abilities(OnSelfDestruct))


def election(state: State, _: Step) -> Iterator[PublicCue]:
    state.record(ElectionOpened())
    if state.ran and state.rules.election_resumes_at == "withdrawals":
        plan(state, Step(StepName.WITHDRAWALS), Step(StepName.SHERIFF_VOTE))
        yield say("election.resumes_at_withdrawals", seats=state.living(state.standing))
        return
    plan(state, Step(StepName.CANDIDATE_SPEECHES if state.ran else StepName.NOMINATIONS))
    yield say("election.resumes" if state.ran else "election.opens")


def _volunteers(question: str, to: Seats, among: Seats, why_not: str = "not_offered") -> Ask:
    kind, most = AskKind.VOLUNTEERS, len(among)
    return Ask(question, to, among, ("pass",), secret=False, kind=kind, most=most, why_not=why_not)


def nominations(state: State, _: Step) -> Flow[None]:
    answer = yield _volunteers("sheriff.candidates", to=(), among=state.alive)
    state.record(CandidatesListed(answer.seats))
    plan(state, Step(StepName.CANDIDATE_SPEECHES))


def candidate_speeches(state: State, _: Step) -> Iterator[PublicCue]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        yield from elect(state, standing[0] if standing else None)
        return
    speeches = [Step(StepName.SPEECH, seat, CAMPAIGN_SPEECH) for seat in _in_order(state, standing)]
    plan(state, *speeches, Step(StepName.WITHDRAWALS), Step(StepName.SHERIFF_VOTE))
    yield say("election.candidates", seats=standing)


def _in_order(state: State, candidates: Seats) -> Seats:
    order = state.rules.campaign_order
    ends = candidates[0], candidates[-1]
    from_last = order == "random" and state.draw("campaign", ends) == candidates[-1]
    return candidates[::-1] if from_last or order == "counterclockwise" else candidates


def withdraw(state: State, step: Step) -> Iterator[PublicCue]:
    """A candidate steps down in the middle of the campaign."""
    yield from _step_down(state, (step.seat,))
    if len(state.living(state.standing)) < 2:
        state.record(Dropped((StepName.SPEECH,)))


def withdrawals(state: State, step: Step) -> Flow[None]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        return
    ask = _volunteers("sheriff.withdraw", standing, standing, why_not="not_running")
    if state.rules.election_resumes_at == "withdrawals" and wolves_may_self_destruct(state):
        ask.claims = (StepName.CLAIM_SELF_DESTRUCT.value,)
    answer = yield ask
    if answer.word in ask.claims:
        timing = OWN_TURN if state.rules.out_of_turn_abilities else ""
        plan(state, Step(answer.word, answer.seats[0], timing), step)
    elif answer.seats:
        yield from _step_down(state, answer.seats)


def _step_down(state: State, seats: Seats) -> Iterator[PublicCue]:
    staying = tuple([seat for seat in state.living(state.standing) if seat not in seats])
    state.record(CandidatesListed(staying))
    yield say("election.withdrew", seats=seats)


def elect(state: State, sheriff: int | None) -> Iterator[PublicCue]:
    state.record(BadgeGiven(sheriff))
    yield say("election.won", seat=sheriff) if sheriff else say("election.nobody")
    yield Happened("sheriff", {"seat": sheriff})


def stop_election(state: State, costs_badge: bool) -> Iterator[PublicCue]:
    if state.election != "running":
        return
    state.record(ElectionStopped(costs_badge))
    if state.elections_stopped < state.rules.badge_lost_after:
        yield say("election.postponed")
    else:
        yield say("election.lost")
        yield from elect(state, None)
