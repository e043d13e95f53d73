"""Every vote of a game with its totals, as they were read out."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, cast

from narrator.game.cues import HANDS, Cue, LineKind, Say, Seats
from narrator.game.engine import Game, state_after
from narrator.game.record import PastVote
from narrator.game.steps import Step, StepName
from narrator.game.vote import count


class Total(NamedTuple):
    target: int
    votes: float  # The Sheriff's half and any vote that a role adds are counted.
    voters: Seats


def totals_at(game: Game, place: int) -> list[Total]:
    """For the count at that place in the history, the most votes first.

    No fact holds a total, so the count is taken again on the state as it then was.
    """
    state = state_after(game.registry, game.setup, game.history[:place])
    cues = cast("Iterator[Cue]", count(state, Step(StepName.COUNT)))
    tally = cast("Iterator[Say]", takewhile(_is_tally, cues))
    return [
        Total(*cast("tuple[int, float, Seats]", (d["target"], d["votes"], d["seats"])))
        for d in (cue.details for cue in tally)
        if "target" in d
    ]


def vote_being_counted(game: Game, cue: Say) -> PastVote | None:
    """The vote whose result this line begins to tell. Its ballots are hidden until then."""
    state, hands = game.state, [answer for _, answer in game.answers if answer.word == HANDS]
    if not (state.poll and (hands or _is_tally(cue))):
        return None
    if hands:
        return PastVote(state.night, state.poll.id, {}, hands[0].seats)
    totals = totals_at(game, len(game.history))
    ballots = {voter: seat for voter, seat in state.ballots.items() if voter not in state.causes}
    most = max((total.votes for total in totals), default=0)
    leaders = tuple(total.target for total in totals if total.votes == most)
    return PastVote(state.night, state.poll.id, ballots, leaders)


def _is_tally(cue: Cue) -> bool:
    return isinstance(cue, Say) and cue.kind is LineKind.TALLY
