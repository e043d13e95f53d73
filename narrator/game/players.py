"""What one player is and can do. `can_act` is the one gate for every use of an ability."""

from typing import Literal

from narrator.game.abilities import Disguise, Lends, OutsidePack
from narrator.game.causes import Causes
from narrator.game.effects import Block, with_effect
from narrator.game.role import A
from narrator.game.state import State


def can_act(state: State, seat: int, dying_of: Causes = ()) -> bool:
    """A dead player acts only as he dies, so the caller says what he is dying of."""
    if seat in state.causes and not dying_of:
        return False
    for cause in dying_of:
        if cause.stops_abilities(state.rules):
            return False
    if not (state.dark or seat in state.night_dead):
        return True
    blocks = with_effect(state.round_acts, Block)
    return not (blocks and any(seat in act.landed for act, _ in blocks))


def abilities_of(state: State, seat: int, kind: type[A]) -> tuple[A, ...]:
    """Those on his own card, and then those lent to him. Passive ones need no gate."""
    found = state.roles[seat].get(kind)
    for _, lends in state.deck.abilities(Lends):
        if isinstance(lends.ability, kind) and seat in lends.to(state):
            found += (lends.ability,)
    return found


def reads(state: State, seat: int) -> Literal["wolf", "good"]:
    """What a check says of him."""
    if not state.is_wolf(seat):
        return "good"
    disguised = any(disguise.when(state) for disguise in abilities_of(state, seat, Disguise))
    return "good" if disguised else "wolf"


def is_in_pack(state: State, seat: int) -> bool:
    if not state.is_wolf(seat):
        return False
    outside = abilities_of(state, seat, OutsidePack)
    return not (outside and any(ability.when(state) for ability in outside))
