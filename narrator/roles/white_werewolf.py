"""White Werewolf: in the pack, but on odd nights may kill one of it. He wins as the last one alive.

While he lives the pack cannot win.
"""

from typing import Literal

from narrator.game.abilities import OwnWin, WinRank
from narrator.game.causes import WOLVES
from narrator.game.cues import Private
from narrator.game.effects import Attack
from narrator.game.players import is_in_pack
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

KILL = Action("betray", (Attack(WOLVES),))


def kill(wolf: Awake) -> Private[None]:
    """A lone wolf is not on offer, since that would tell him who it is."""
    among = tuple([seat for seat in wolf.others if is_in_pack(wolf.state, seat)])
    if among and (victim := (yield from wolf.choose(among, why_not="not_in_pack"))):
        wolf.act(KILL, victim)


def outlives_all(state: State) -> Literal["won", "play_on"] | None:
    if state.seat_of(ROLE.id) not in state.alive:
        return None
    return "won" if len(state.alive) == 1 else "play_on"


TURN = Turn(
    "white_werewolf",
    Stage.AFTER_PACK,
    (NightQuestion("white_werewolf.kill", kill),),
    called=lambda state: state.night % 2 == 1 and state.may_be_alive("white_werewolf"),
)
ROLE: Role = Role(
    "white_werewolf",
    "wolf",
    abilities=(TURN, OwnWin("white_werewolf", WinRank.LAST_ONE_ALIVE, outlives_all)),
    actions=(KILL,),
)
