"""Answers to the table's questions about the game, built from announced facts alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from narrator.game.abilities import OwnWin
from narrator.game.cues import HANDS, AskKind, Say, Seats, say
from narrator.game.engine import FinishedStep, Game
from narrator.game.facts import (
    BadgeGiven,
    DawnBroke,
    Died,
    Exiled,
    NightFell,
    Planned,
    PollOpened,
    Revealed,
    Voted,
)
from narrator.game.role import RoleSet
from narrator.game.rules import Rules
from narrator.game.steps import Step, StepName
from narrator.game.vote import EXILE_REVOTE, EXILE_RUNOFF, SHERIFF_RUNOFF, SHERIFF_VOTE

_RUNOFFS = (SHERIFF_RUNOFF, EXILE_RUNOFF)


@dataclass(frozen=True)
class PastVote:
    day: int
    poll: str
    ballots: Mapping[int, int | None]  # It is empty after a show of hands.
    leaders: Seats  # One was chosen, or several went to a runoff.
    for_a_tie: bool = False  # The votes were tied, and the one who was chosen took the blame.


@dataclass(frozen=True)
class PublicRecord:
    votes: Sequence[PastVote]  # An open vote is not among them, since its ballots may be hidden.
    dawns: Sequence[Seats]  # These are the dead that each dawn named.
    ways_to_win: tuple[str, ...]
    # These describe the open question, and are None and empty while it is a secret one.
    asked: AskKind | None
    asked_of: Seats


def public_record(game: Game) -> PublicRecord:
    ask = game.ask if game.ask and not game.ask.secret else None
    return PublicRecord(
        list(past_votes(game.history).values()),
        [fact.dead for fact in game.facts() if isinstance(fact, DawnBroke)],
        ways_to_win(game.state.deck, game.state.rules),
        ask.kind if ask else None,
        ask.to if ask else (),
    )


def ways_to_win(deck: RoleSet, rules: Rules) -> tuple[str, ...]:
    """The village's comes first, and then the wolves'. The line `win.WAY` explains each."""
    return ("good", rules.win, *(own_win.winner for _, own_win in deck.abilities(OwnWin)))


def past_votes(history: Sequence[FinishedStep]) -> dict[int, PastVote]:
    """Each vote, by the place in the history of the step that settled it."""
    day, poll, votes = 0, "", {}
    ballots: dict[int, int | None] = {}
    for place, finished in enumerate(history):
        if _settles_vote(finished):
            votes[place] = PastVote(day, poll, dict(ballots), *_outcome(finished))
        for fact in finished.facts:
            match fact:
                case NightFell():
                    day += 1
                case PollOpened():
                    poll, ballots = fact.id, {}
                case Voted(voter, target):
                    ballots[voter] = target
                case Died(seat):
                    ballots.pop(seat, None)
    return votes


def _settles_vote(finished: FinishedStep) -> bool:
    if finished.step.name != StepName.COUNT:
        return any(answer.word == HANDS for _, answer in finished.answers)
    # A count that sends somebody to vote again plans itself anew.
    planned = (step for fact in finished.facts if isinstance(fact, Planned) for step in fact.steps)
    return finished.step not in planned


def _outcome(finished: FinishedStep) -> tuple[Seats, bool]:
    for fact in finished.facts:
        match fact:
            case PollOpened():
                return fact.candidates, False
            case Revealed(seat):  # Only he who takes a tie is shown before he is chosen.
                return (seat,), True
            case Exiled(seat) | BadgeGiven(int(seat)):
                return (seat,), False
            case Planned([Step(StepName.EXILE_PAUSE, seat)]):
                return (seat,), False
    return (), False


def last_vote(record: PublicRecord) -> Iterator[Say]:
    """A runoff or a second vote is told with the votes that led to it."""
    if not (votes := record.votes):
        yield say("votes.none")
    firsts = [at for at, vote in enumerate(votes) if vote.poll not in (*_RUNOFFS, EXILE_REVOTE)]
    for vote in votes[max(firsts, default=0) :]:
        yield from tell_vote(vote)


def votes_of_day(record: PublicRecord, day: int) -> Iterator[Say]:
    if not (votes := [vote for vote in record.votes if vote.day == day]):
        yield say("votes.none_that_day", number=day)
    for vote in votes:
        yield from tell_vote(vote)


def tell_vote(vote: PastVote) -> Iterator[Say]:
    if vote.poll in _RUNOFFS:
        yield say("votes.runoff")
    elif vote.poll == EXILE_REVOTE:
        yield say("votes.revote")
    else:
        yield say("votes.sheriff" if vote.poll == SHERIFF_VOTE else "votes.exile", number=vote.day)
    if not vote.ballots:
        yield say("votes.hands")
    backers: dict[int | None, Seats] = {}
    for voter, target in sorted(vote.ballots.items()):
        backers[target] = (*backers.get(target, ()), voter)
    abstainers = backers.pop(None, ())
    for target, seats in sorted(backers.items(), key=lambda item: -len(item[1])):
        yield say("votes.ballots", seats=seats, target=target)
    if abstainers:
        yield say("vote.abstained", seats=abstainers)
    if vote.for_a_tie:
        yield say("votes.tie_taken", seat=vote.leaders[0])
    elif len(vote.leaders) > 1:
        yield say("votes.tied", seats=vote.leaders)
    else:
        yield say("votes.chosen", seat=vote.leaders[0]) if vote.leaders else say("votes.nobody")


def whose_turn(record: PublicRecord) -> Say:
    if record.asked is None:
        return say("whose_turn.secret")
    if record.asked is AskKind.BALLOT:
        return say("whose_turn.voting")
    if record.asked in (AskKind.SPEECH, AskKind.LAST_WORDS):
        return say("whose_turn.speaker", seat=record.asked_of[0])
    if record.asked is AskKind.DISCUSSION:
        return say("whose_turn.open")
    if record.asked is AskKind.CHOICE and record.asked_of:
        return say("whose_turn.asked", seat=record.asked_of[0])
    return say("whose_turn.table")


def how_to_win(record: PublicRecord) -> Iterator[Say]:
    for way in record.ways_to_win:
        yield say(f"win.{way}")
