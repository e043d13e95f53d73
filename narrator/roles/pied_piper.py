"""Pied Piper: charms two more players each night, and wins alone once all others are charmed."""

from typing import Literal

from narrator.game.abilities import OwnWin, WinRank
from narrator.game.cues import Detail, Private, Seats, Secret, SecretKind
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, SeatNews, Stage, Turn

CHARM = Action("pipe")
CHARMS_A_NIGHT = 2


def charmed(state: State) -> Seats:
    """A swap can send the charm back to the Piper, on whom it does nothing."""
    seats = {seat for act in state.ever(CHARM) for seat in act.landed if seat != act.actor}
    return state.living(tuple(sorted(seats)))


def uncharmed(state: State, piper: int) -> Seats:
    already = charmed(state)
    return tuple([seat for seat in state.others(piper) if seat not in already])


def charm(piper: Awake) -> Private[None]:
    if among := uncharmed(piper.state, piper.seat):
        count = min(CHARMS_A_NIGHT, len(among))
        yield from piper.aim_at_several(CHARM, among, count, why_not="charmed", must=True)


def tell_the_charmed(state: State) -> list[tuple[Seats, Detail]]:
    seats = charmed(state)
    return [(seats, seats)] if seats and state.tonight(CHARM) else []


def has_charmed_all(state: State) -> Literal["won"] | None:
    pipers = state.living(state.holders(ROLE.id))
    return "won" if pipers and not uncharmed(state, pipers[0]) else None


CHARMED = Secret("pied_piper.charmed", SecretKind.SEATS)
TURN = Turn(
    "pied_piper",
    Stage.REPORTS,
    (NightQuestion("pied_piper.charm", charm, picks=CHARMS_A_NIGHT, must=True),),
    news=SeatNews(CHARMED, tell_the_charmed, matters_tonight=False),
)
ROLE: Role = Role(
    "pied_piper",
    "third",
    abilities=(TURN, OwnWin("pied_piper", WinRank.AFTER_THE_SIDES, has_charmed_all)),
    actions=(CHARM,),
)
