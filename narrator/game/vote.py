"""Both votes and their runoffs, up to the player whom they choose."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.abilities import AddsVote, BarsVoters, NeedsBallots
from narrator.game.cues import (
    HANDS,
    Ask,
    AskKind,
    Everyone,
    EveryoneElse,
    Flow,
    LineKind,
    Phase,
    PublicCue,
    Seats,
    say,
)
from narrator.game.election import elect
from narrator.game.exile import choose_for_exile, exile_nobody, takes_the_tie
from narrator.game.facts import Dropped, PollOpened, Voted, plan
from narrator.game.state import Poll, State
from narrator.game.steps import FOR_A_TIE, Step, StepName

SHERIFF_VOTES = 1.5
SHERIFF_VOTE, SHERIFF_RUNOFF = "sheriff.vote", "sheriff.runoff"
EXILE_VOTE, EXILE_RUNOFF = "exile.vote", "exile.runoff"
EXILE_REVOTE = "exile.revote"  # It follows an exile that was cancelled.
EXILE_POLLS = (EXILE_VOTE, EXILE_REVOTE, EXILE_RUNOFF)
_FULL_EXILE_VOTES = (EXILE_VOTE, EXILE_REVOTE)  # These choose among all the living.
_RUNOFFS = {SHERIFF_VOTE: SHERIFF_RUNOFF} | dict.fromkeys(_FULL_EXILE_VOTES, EXILE_RUNOFF)
_REST_OF_POLL = (StepName.BALLOT, StepName.COUNT)


def exile_vote(state: State, step: Step) -> None:
    """The step's word is the id of its question, unless it is the day's first ballot."""
    poll = step.word or EXILE_VOTE
    state.record(PollOpened(poll, _open_to_exile(state), _electorate(state, poll)))
    plan(state, Step(StepName.OPEN_POLL))


def _open_to_exile(state: State) -> Seats:
    if state.rules.spared_idiot == "votable":
        return state.alive
    return tuple([seat for seat in state.alive if seat not in state.voteless])


def sheriff_vote(state: State, _: Step) -> Iterator[PublicCue]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        yield from elect(state, standing[0] if standing else None)
        return
    barred = state.ran if state.rules.election_voters == "non_candidates" else ()
    state.record(PollOpened(SHERIFF_VOTE, standing, _electorate(state, SHERIFF_VOTE, barred)))
    plan(state, Step(StepName.OPEN_POLL))


def _electorate(state: State, poll: str, barred: Seats = ()) -> Seats:
    if poll in EXILE_POLLS:
        for _, bars in state.deck.abilities(BarsVoters):
            barred += bars.seats(state)
    return tuple([s for s in state.alive if s not in state.voteless and s not in barred])


def _poll(state: State) -> Poll:
    assert state.poll
    return state.poll


def _is_for_exile(state: State) -> bool:
    return _poll(state).id in EXILE_POLLS


def open_poll(state: State, _: Step) -> Flow[None]:
    poll = _poll(state)
    candidates, voters = state.living(poll.candidates), state.living(poll.voters)
    if poll.id in _FULL_EXILE_VOTES:
        for _role, bars in state.deck.abilities(BarsVoters):
            if barred := state.living(bars.seats(state)):
                yield say(bars.line, seats=barred)
    if poll.id == SHERIFF_RUNOFF and len(candidates) == 1:
        yield from _declare(state, candidates)
    elif not (candidates and voters):
        yield say("vote.impossible")
        yield from _declare(state, ())
    else:
        plan(state, *[Step(StepName.BALLOT, voter) for voter in voters], Step(StepName.COUNT))
        if voters == state.alive:
            voters = Everyone(voters)
        elif sorted(voters + candidates) == list(state.alive):
            voters = EveryoneElse(voters)
        yield say(
            f"{poll.id}.opens", Phase.DAY, LineKind.VOTE_OPENS, seats=candidates, targets=voters
        )
        if state.sheriff in voters:
            yield say("vote.sheriff", seat=state.sheriff)
        for seat, added in _added_votes(state):
            yield say(added.line, seat=seat)


def _added_votes(state: State) -> list[tuple[int, AddsVote]]:
    if not _is_for_exile(state):
        return []
    return [
        (seat, added)
        for _, added in state.deck.abilities(AddsVote)
        for seat in state.living(added.seats(state))
        if seat in _poll(state).candidates
    ]


def ballot(state: State, step: Step) -> Flow[None]:
    if step.seat in state.causes:
        return
    poll = _poll(state)
    candidates = state.living(poll.candidates)
    if not candidates:  # They have all been put out since the vote opened.
        state.record(Dropped(_REST_OF_POLL))
        plan(state, Step(StepName.OPEN_POLL))
        return
    answer = yield Ask(
        poll.id,
        (step.seat,),
        candidates,
        ("pass",),
        secret=False,
        kind=AskKind.BALLOT,
        why_not="spared" if poll.id in _FULL_EXILE_VOTES else "not_running",
        countable=not state.ballots and not _needs_ballots(state),
    )
    if answer.word == HANDS:
        state.record(Dropped(_REST_OF_POLL))
        yield from _declare(state, answer.seats)
    else:
        state.record(Voted(step.seat, answer.seat))


def _needs_ballots(state: State) -> bool:
    roles = state.deck.abilities(NeedsBallots)
    return _is_for_exile(state) and any(state.may_be_alive(role.id) for role, _ in roles)


def count(state: State, step: Step) -> Flow[None]:
    ballots = {voter: seat for voter, seat in state.ballots.items() if voter not in state.causes}
    # Somebody who voted for a player who has since been put out chooses again.
    if again := [voter for voter, target in ballots.items() if target in state.causes]:
        plan(state, *[Step(StepName.BALLOT, voter) for voter in again], step)
        return
    halves: Counter[int] = Counter()  # Counting half votes keeps the sums whole.
    backers: dict[int | None, list[int]] = {}
    for voter, target in sorted(ballots.items()):
        backers.setdefault(target, []).append(voter)
        if target:
            halves[target] += int(2 * SHERIFF_VOTES) if voter == state.sheriff else 2
    added = _added_votes(state)
    for seat, _ in added:
        halves[seat] += 2
    for target in sorted(halves, key=lambda seat: (-halves[seat], seat)):
        line = "vote.tally" if target in backers else dict(added)[target].tally_line
        seats, votes = tuple(backers.get(target, ())), halves[target] / 2
        yield say(line, Phase.DAY, LineKind.TALLY, target=target, votes=votes, seats=seats)
    if None in backers:
        yield say("vote.abstained", Phase.DAY, LineKind.TALLY, seats=tuple(backers[None]))
    most = max(halves.values(), default=0)
    yield from _declare(state, tuple(sorted([seat for seat in halves if halves[seat] == most])))


def _declare(state: State, leaders: Seats) -> Flow[None]:
    poll = _poll(state).id
    if len(leaders) > 1:
        yield say("vote.tie", seats=leaders)
        if poll in _FULL_EXILE_VOTES and (seat := takes_the_tie(state)):
            yield from choose_for_exile(state, seat, poll == EXILE_VOTE, FOR_A_TIE)
            return
        if state.rules.tie == "runoff" and (runoff := _RUNOFFS.get(poll)):
            barred = leaders if state.rules.runoff_voters == "not_tied" else ()
            state.record(PollOpened(runoff, leaders, _electorate(state, runoff, barred)))
            speeches = [Step(StepName.SPEECH, seat, "runoff.speech") for seat in leaders]
            plan(state, *speeches, Step(StepName.OPEN_POLL))
            yield say("vote.runoff")
            return
    chosen = leaders[0] if len(leaders) == 1 else None
    if not _is_for_exile(state):
        yield from elect(state, chosen)
    elif chosen:
        yield from choose_for_exile(state, chosen, poll == EXILE_VOTE)
    else:
        yield from exile_nobody()
