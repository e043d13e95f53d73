"""Cursed Fox: safe from the knife, but killed by a check of how he reads. He steals a side's win.

He must be alive for that, or have died in the very batch that decided the game.
"""

from typing import Literal

from narrator.game.abilities import OwnWin, Resists, Strikes, WinRank
from narrator.game.causes import DEADLY_CHECK, WOLVES, Blow
from narrator.game.effects import Inspect, with_effect
from narrator.game.role import Role
from narrator.game.state import State


def found_out(state: State) -> list[Blow]:
    checks = with_effect(state.round_acts, Inspect)
    found = [seat for act, inspect in checks if not inspect.exact for seat in act.landed]
    return [(seat, DEADLY_CHECK) for seat in found if state.roles[seat] is ROLE]


def steals_the_win(state: State) -> Literal["won"] | None:
    return "won" if state.seat_of(ROLE.id) in state.alive + state.last_batch else None


ROLE: Role = Role(
    "cursed_fox",
    "third",
    abilities=(
        Resists(lambda _, cause: cause is WOLVES),
        Strikes(found_out),
        OwnWin("cursed_fox", WinRank.IN_PLACE_OF_A_SIDE, steals_the_win),
    ),
)
