"""The Sheriff's election, up to its vote."""

from collections.abc import Iterator

from narrator.game.cues import Ask, Flow, Happened, PublicCue, say
from narrator.game.facts import BadgeGiven, ElectionOpened, ElectionStopped, Stood, plan
from narrator.game.state import State, Step


def election(state: State, _: Step) -> Iterator[PublicCue]:
    state.record(ElectionOpened())
    plan(state, Step("hustings" if state.ran else "nominations"))
    yield say("election.resumes" if state.ran else "election.opens")


def nominations(state: State, _: Step) -> Flow[None]:
    answer = yield Ask("sheriff.candidates", (), state.alive, ("pass",), most=len(state.alive))
    state.record(Stood(answer.seats))
    plan(state, Step("hustings"))


def hustings(state: State, _: Step) -> Iterator[PublicCue]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        yield from elect(state, standing[0] if standing else None)
        return
    speeches = [Step("speech", seat, "sheriff.speech") for seat in standing]
    plan(state, *speeches, Step("withdrawals"), Step("sheriff_vote"))
    yield say("election.candidates", seats=standing)


def withdrawals(state: State, _: Step) -> Flow[None]:
    standing = state.living(state.standing)
    if len(standing) < 2:
        return
    answer = yield Ask(
        "sheriff.withdraw", standing, standing, ("pass",), most=len(standing), why_not="not_running"
    )
    if answer.seats:
        state.record(Stood(tuple([seat for seat in standing if seat not in answer.seats])))
        yield say("election.withdrew", seats=answer.seats)


def elect(state: State, sheriff: int | None) -> Iterator[PublicCue]:
    state.record(BadgeGiven(sheriff))
    yield say("election.won", seat=sheriff) if sheriff else say("election.nobody")
    yield Happened("sheriff", {"seat": sheriff})


def stop_election(state: State, counts: bool) -> Iterator[PublicCue]:
    if state.election != "running":
        return
    state.record(ElectionStopped(counts))
    if state.elections_stopped < state.rules.badge_lost_after:
        yield say("election.postponed")
    else:
        yield say("election.lost")
        yield from elect(state, None)
