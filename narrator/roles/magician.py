"""Magician: may swap two seats for the night. Each seat can be swapped once a game."""

from narrator.game.cues import Ask, Private
from narrator.game.effects import Redirect
from narrator.game.role import Action, Role
from narrator.game.state import Act
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def other_seat(swap: Act, _actor: int | None, seat: int) -> int:
    first, second = swap.named
    return {first: second, second: first}.get(seat, seat)


SWAP = Action("swap", (Redirect(other_seat),))


def swap(magician: Awake) -> Private[None]:
    state = magician.state
    swapped = {seat for act in state.ever(SWAP) for seat in act.named}
    among = tuple([seat for seat in state.alive if seat not in swapped])
    if len(among) < 2:
        return
    answer = yield Ask(
        "magician.swap",
        magician.seats,
        among,
        ("pass",),
        secret=True,
        fewest=2,
        most=2,
        why_not="swapped",
    )
    if answer.seats:
        magician.act(SWAP, *answer.seats)


TURN = Turn("magician", Stage.INTERFERENCE, (NightQuestion("magician.swap", swap, picks=2),))
ROLE = Role("magician", "god", abilities=(TURN,), actions=(SWAP,))
