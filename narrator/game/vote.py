"""Both votes, their runoffs, and the exile."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.cues import Ask, Flow, Happened, PublicCue, Seats, say
from narrator.game.deaths import AFTER_EXILE, kill, unmask
from narrator.game.election import elect
from narrator.game.facts import Dropped, Exiled, PollOpened, Spared, Voted, plan
from narrator.game.state import State, Step

SHERIFF_VOTES = 1.5
HANDS = "hands"  # the word of an answer that gives the leaders of a show of hands


def vote(state: State, _: Step) -> None:
    state.record(PollOpened("exile.vote", state.alive, _electorate(state)))
    plan(state, Step("poll"))


def sheriff_vote(state: State, _: Step) -> Iterator[PublicCue]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        yield from elect(state, standing[0] if standing else None)
        return
    barred = state.ran if state.rules.election_voters == "non_candidates" else ()
    state.record(PollOpened("sheriff.vote", standing, _electorate(state, barred)))
    plan(state, Step("poll"))


def _electorate(state: State, barred: Seats = ()) -> Seats:
    return tuple([s for s in state.alive if s not in state.voteless and s not in barred])


def _open_poll(state: State) -> PollOpened:
    assert state.poll
    return state.poll


def poll(state: State, _: Step) -> Flow[None]:
    opened = _open_poll(state)
    candidates, voters = state.living(opened.candidates), state.living(opened.voters)
    if opened.id == "sheriff.runoff" and len(candidates) == 1:
        yield from _declare(state, candidates)
    elif not (candidates and voters):
        yield say("vote.impossible")
        yield from _declare(state, ())
    else:
        plan(state, *[Step("ballot", voter) for voter in voters], Step("count"))
        yield say(f"{opened.id}.opens", seats=candidates, targets=voters)
        if state.sheriff in voters:
            yield say("vote.sheriff", seat=state.sheriff)
        if cursed := _cursed(state):
            yield say("vote.cursed", seat=cursed)


def _cursed(state: State) -> int | None:
    opened, cursed = _open_poll(state), state.hit("curse")
    stands = cursed in opened.candidates and cursed in state.alive
    return cursed if stands and opened.id.startswith("exile") else None


def ballot(state: State, step: Step) -> Flow[None]:
    if step.seat in state.causes:
        return
    opened = _open_poll(state)
    candidates = state.alive if opened.id == "exile.vote" else state.living(opened.candidates)
    if not candidates:  # all have been put out since the vote opened
        state.record(Dropped(("ballot", "count")))
        plan(state, Step("poll"))
        return
    countable = not state.ballots and not _needs_ballots(state)
    answer = yield Ask(
        opened.id, (step.seat,), candidates, ("pass",), why_not="not_running", countable=countable
    )
    if answer.word == HANDS:
        state.record(Dropped(("ballot", "count")))
        yield from _declare(state, answer.seats)
    else:
        state.record(Voted(step.seat, answer.seat))


def _needs_ballots(state: State) -> bool:
    bombers = [role.id for role in state.deck.values() if role.bombs]
    return _open_poll(state).id.startswith("exile") and any(map(state.may_be_alive, bombers))


def count(state: State, step: Step) -> Flow[None]:
    ballots = {voter: seat for voter, seat in state.ballots.items() if voter not in state.causes}
    # Somebody who voted for a player who has since been put out chooses again.
    if again := [voter for voter, target in ballots.items() if target in state.causes]:
        plan(state, *[Step("ballot", voter) for voter in again], step)
        return
    votes: Counter[int] = Counter()  # in halves
    backers: dict[int | None, list[int]] = {}
    for voter, target in sorted(ballots.items()):
        backers.setdefault(target, []).append(voter)
        if target:
            votes[target] += int(2 * SHERIFF_VOTES) if voter == state.sheriff else 2
    if cursed := _cursed(state):
        votes[cursed] += 2
    for target in sorted(votes, key=lambda seat: (-votes[seat], seat)):
        line = "vote.tally" if target in backers else "vote.curse_alone"
        seats = tuple(backers.get(target, ()))
        yield say(line, target=target, votes=votes[target] / 2, seats=seats)
    if None in backers:
        yield say("vote.abstained", seats=tuple(backers[None]))
    most = max(votes.values(), default=0)
    yield from _declare(state, tuple(sorted([seat for seat in votes if votes[seat] == most])))


def _declare(state: State, leaders: Seats) -> Flow[None]:
    prize, _, stage = _open_poll(state).id.partition(".")
    if len(leaders) > 1:
        yield say("vote.tie", seats=leaders)
        if stage == "vote" and state.rules.tie == "runoff":
            barred = leaders if state.rules.runoff_voters == "not_tied" else ()
            state.record(PollOpened(f"{prize}.runoff", leaders, _electorate(state, barred)))
            plan(state, *[Step("speech", seat, "runoff.speech") for seat in leaders], Step("poll"))
            yield say("vote.runoff")
            return
    chosen = leaders[0] if len(leaders) == 1 else None
    yield from elect(state, chosen) if prize == "sheriff" else _exile(state, chosen)


def _exile(state: State, seat: int | None) -> Flow[None]:
    yield say("exile.chosen", seat=seat) if seat else say("exile.nobody")
    yield Happened("exiled", {"seat": seat})
    if not seat:
        return
    voters = tuple(sorted([voter for voter, target in state.ballots.items() if target == seat]))
    state.record(Exiled(seat, state.night, state.reads(seat), voters))
    if state.roles[seat].survives_exile and seat not in state.voteless:
        state.record(Spared(seat))
        plan(state, Step("badge", seat))
        unmask(state, seat)
        yield say("exile.spared", seat=seat, a_role=state.revealed[seat])
    else:
        yield from kill(state, [(seat, "exile")], (seat,), AFTER_EXILE)
