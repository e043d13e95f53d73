"""Crow: puts one vote against a player in the next exile, never the same seat twice running."""

from collections.abc import Iterator

from narrator.game.abilities import AddsVote, AtDawn, Skill
from narrator.game.cues import Private, Say, Seats, say
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

CURSE = Action("curse")


def curse(crow: Awake) -> Private[None]:
    yield from crow.aim_without_repeat(CURSE)


def cursed(state: State) -> Seats:
    return state.living(state.targets(CURSE))


def announce(state: State) -> Iterator[Say]:
    for seat in cursed(state):
        yield say("crow.cursed", seat=seat)


TURN = Turn("crow", Stage.CURSES, (NightQuestion("crow.curse", curse),))
VOTE = AddsVote(cursed, line="vote.cursed", tally_line="vote.curse_alone")
ROLE = Role(
    "crow", "god", abilities=(TURN, AtDawn(announce), VOTE, Skill("curse", curse)), actions=(CURSE,)
)
