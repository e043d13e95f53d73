"""Both votes, their runoffs, and the exile."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.abilities import AddsVote, NeedsBallots, OnExile
from narrator.game.causes import EXILE
from narrator.game.cues import (
    HANDS,
    Ask,
    AskKind,
    Everyone,
    EveryoneElse,
    Flow,
    Happened,
    LineKind,
    Phase,
    PublicCue,
    Seats,
    say,
)
from narrator.game.deaths import kill
from narrator.game.election import elect
from narrator.game.facts import Dropped, Exiled, PollOpened, Voted, plan
from narrator.game.players import abilities_of, can_act, reads
from narrator.game.state import Poll, State
from narrator.game.steps import AFTER_EXILE, Step, StepName

SHERIFF_VOTES = 1.5
SHERIFF_VOTE, SHERIFF_RUNOFF = "sheriff.vote", "sheriff.runoff"
EXILE_VOTE, EXILE_RUNOFF = "exile.vote", "exile.runoff"
_RUNOFFS = {SHERIFF_VOTE: SHERIFF_RUNOFF, EXILE_VOTE: EXILE_RUNOFF}
_REST_OF_POLL = (StepName.BALLOT, StepName.COUNT)


def exile_vote(state: State, _: Step) -> None:
    state.record(PollOpened(EXILE_VOTE, state.alive, _electorate(state)))
    plan(state, Step(StepName.OPEN_POLL))


def sheriff_vote(state: State, _: Step) -> Iterator[PublicCue]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        yield from elect(state, standing[0] if standing else None)
        return
    barred = state.ran if state.rules.election_voters == "non_candidates" else ()
    state.record(PollOpened(SHERIFF_VOTE, standing, _electorate(state, barred)))
    plan(state, Step(StepName.OPEN_POLL))


def _electorate(state: State, barred: Seats = ()) -> Seats:
    return tuple([s for s in state.alive if s not in state.voteless and s not in barred])


def _poll(state: State) -> Poll:
    assert state.poll
    return state.poll


def _is_for_exile(state: State) -> bool:
    return _poll(state).id in (EXILE_VOTE, EXILE_RUNOFF)


def open_poll(state: State, _: Step) -> Flow[None]:
    poll = _poll(state)
    candidates, voters = state.living(poll.candidates), state.living(poll.voters)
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
    candidates = state.alive if poll.id == EXILE_VOTE else state.living(poll.candidates)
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
        why_not="not_running",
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
    if len(leaders) > 1:
        yield say("vote.tie", seats=leaders)
        if state.rules.tie == "runoff" and (runoff := _RUNOFFS.get(_poll(state).id)):
            barred = leaders if state.rules.runoff_voters == "not_tied" else ()
            state.record(PollOpened(runoff, leaders, _electorate(state, barred)))
            speeches = [Step(StepName.SPEECH, seat, "runoff.speech") for seat in leaders]
            plan(state, *speeches, Step(StepName.OPEN_POLL))
            yield say("vote.runoff")
            return
    chosen = leaders[0] if len(leaders) == 1 else None
    yield from _exile(state, chosen) if _is_for_exile(state) else elect(state, chosen)


def _exile(state: State, seat: int | None) -> Flow[None]:
    yield say("exile.chosen", seat=seat) if seat else say("exile.nobody")
    yield Happened("exiled", {"seat": seat})
    if not seat:
        return
    voters = tuple(sorted([voter for voter, target in state.ballots.items() if target == seat]))
    state.record(Exiled(seat, state.night, reads(state, seat), voters))
    for on_exile in abilities_of(state, seat, OnExile):
        if can_act(state, seat) and (yield from on_exile.survives(state, seat)):
            return
    yield from kill(state, [(seat, EXILE)], (seat,), AFTER_EXILE)
