"""Cupid: on night 1 joins two lovers, who die together and, if they are of two sides, win alone."""

from typing import Literal

from narrator.game.abilities import OwnWin, WinRank
from narrator.game.causes import Cause, ShotRule, Threat
from narrator.game.cues import Ask, Detail, Private, Seats, Secret, SecretKind
from narrator.game.effects import Link
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, SeatNews, Stage, Turn


def other_lover(_: State, couple: Act, dying: int) -> Seats:
    if dying not in couple.landed:
        return ()
    return tuple([lover for lover in couple.landed if lover != dying])


HEARTBREAK = Cause("heartbreak", Threat.UNAVOIDABLE, ShotRule.PREVENTS)
BIND = Action("bind", (Link(HEARTBREAK, other_lover),))


def bind(cupid: Awake) -> Private[None]:
    ask = Ask("cupid.lovers", cupid.seats, cupid.state.alive, secret=True, fewest=2, most=2)
    cupid.act(BIND, *(yield ask).seats)


def tell_lovers(state: State) -> list[tuple[Seats, Detail]]:
    return [(couple.landed, couple.landed) for couple in state.tonight(BIND)]


def the_lovers(state: State) -> Seats:
    return tuple([lover for couple in state.ever(BIND) for lover in couple.landed])


def lovers_win(state: State) -> Literal["won", "play_on"] | None:
    """While a wolf and a good player are in love, neither side can win."""
    for couple in state.ever(BIND):
        lovers = state.living(couple.landed)
        if len(lovers) == 2 and sum(map(state.is_wolf, lovers)) == 1:
            return "won" if set(state.alive) <= {*lovers, couple.actor} else "play_on"
    return None


TURN = Turn(
    "cupid",
    Stage.DUSK,
    (NightQuestion("cupid.lovers", bind, picks=2, must=True),),
    nights="first",
    news=SeatNews(Secret("cupid.lovers", SecretKind.SEAT), tell_lovers, meeting=True),
)
ROLE = Role(
    "cupid",
    "god",
    abilities=(TURN, OwnWin("lovers", WinRank.COUPLE, lovers_win, partners=the_lovers)),
    actions=(BIND,),
    causes=(HEARTBREAK,),
)
