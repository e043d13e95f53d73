"""Dancer: from night 2 may name three players, each once a game. The odd one out by side dies.

If she is one of the three, the knife kills none of them. Poison does nothing to her.
"""

from narrator.game.abilities import Resists
from narrator.game.causes import POISON, Cause, ShotRule, Threat
from narrator.game.cues import Private, Seats
from narrator.game.effects import Attack, FlipsSide, Gathers, Protect, Protection, landed_with
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

DANCERS = 3


def odd_one_out(state: State, dance: Act) -> Seats:
    flipped = landed_with(state.round_acts, FlipsSide)
    sides = {seat: state.is_wolf(seat) != (seat in flipped) for seat in dance.landed}
    return tuple([seat for seat, side in sides.items() if list(sides.values()).count(side) == 1])


def dancing_with_her(_: State, dance: Act) -> Seats:
    return dance.landed if dance.actor in dance.landed else ()


ODD_ONE_OUT = Cause("dance", Threat.HIDDEN, ShotRule.PREVENTS, unstoppable=True)
DANCE = Action(
    "dance",
    (
        Gathers(),
        Attack(ODD_ONE_OUT, victims=odd_one_out),
        Protect(Protection.IMMUNITY, covers=dancing_with_her),
    ),
    reflectable=False,
)


def dance(dancer: Awake) -> Private[None]:
    danced = {seat for act in dancer.state.ever(DANCE) for seat in act.named}
    among = tuple([seat for seat in dancer.state.alive if seat not in danced])
    if len(among) >= DANCERS:
        yield from dancer.aim_at_several(DANCE, among, DANCERS, why_not="danced")


TURN = Turn(
    "dancer",
    Stage.GATHERING,
    (NightQuestion("dancer.dance", dance, picks=DANCERS),),
    nights="later",
)
ROLE = Role(
    "dancer",
    "god",
    abilities=(TURN, Resists(lambda _, cause: cause is POISON)),
    actions=(DANCE,),
    causes=(ODD_ONE_OUT,),
)
