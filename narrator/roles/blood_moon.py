"""Blood Moon Apostle: in the pack. His self-destruct takes every good player's next night action.

Exiled as the last wolf, he lives through one more night, names a victim and dies at its dawn.
"""

from narrator.game.abilities import Blocks, OnExile, OnSelfDestruct, StillCounts, Strikes
from narrator.game.causes import Blow, Cause, ShotRule, Threat
from narrator.game.cues import Flow, say
from narrator.game.deaths import reveal
from narrator.game.facts import Acted
from narrator.game.players import is_last_wolf
from narrator.game.role import Action, Role
from narrator.game.state import State

SEAL_NIGHT, LINGER = Action("seal_night"), Action("linger")
LAST_NIGHT = Cause("last_night", Threat.UNAVOIDABLE, ShotRule.NOT_ASKED, unstoppable=True)


def seal_the_night(state: State, seat: int, _own_turn: bool) -> Flow[list[Blow]]:
    if state.roles[seat] is ROLE:
        state.record(Acted(SEAL_NIGHT.id, seat, (), ()))
        yield say("blood_moon.seals", seat=seat, a_role=reveal(state, seat))
    return []


def is_sealed(state: State, seat: int) -> bool:
    return state.is_good(seat) and bool(state.last_round(SEAL_NIGHT))


def linger(state: State, seat: int) -> Flow[bool]:
    if not is_last_wolf(state, seat):
        return False
    state.record(Acted(LINGER.id, seat, (), ()))
    yield say("blood_moon.lingers", seat=seat, a_role=reveal(state, seat))
    return True


def time_is_up(state: State) -> list[Blow]:
    lingering = tuple([act.actor for act in state.last_round(LINGER) if act.actor])
    return [(seat, LAST_NIGHT) for seat in state.living(lingering)]


def had_his_last_night(state: State) -> bool:
    seats = state.holders(ROLE.id) if state.last_round(LINGER) else ()
    return any(LAST_NIGHT in state.causes.get(seat, ()) for seat in seats)


ROLE: Role = Role(
    "blood_moon",
    "wolf",
    abilities=(
        OnSelfDestruct(seal_the_night),
        Blocks(is_sealed),
        OnExile(linger),
        Strikes(time_is_up),
        StillCounts(had_his_last_night),
    ),
    actions=(SEAL_NIGHT, LINGER),
    causes=(LAST_NIGHT,),
)
