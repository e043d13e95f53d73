"""What one player is and can do. `can_act` is the one gate for every use of an ability."""

from narrator.game.abilities import (
    Blocks,
    Copies,
    Disguise,
    Lends,
    LoneWolf,
    OutsidePack,
    Reading,
    Skill,
    TakesPowers,
)
from narrator.game.causes import Causes
from narrator.game.cues import Seats
from narrator.game.effects import Block, landed_with
from narrator.game.role import A, Role
from narrator.game.state import State


def can_act(state: State, seat: int, dying_of: Causes = ()) -> bool:
    """A dead player acts only as he dies, so the caller says what he is dying of."""
    if seat in state.causes and not dying_of:
        return False
    for cause in dying_of:
        if cause.stops_abilities(state.rules):
            return False
    if not has_powers(state, seat):
        return False
    dies_in_the_night = dying_of and (seat in state.night_dead or seat in (state.doomed or ()))
    return not ((state.dark or dies_in_the_night) and is_blocked(state, seat))


def has_powers(state: State, seat: int) -> bool:
    takers = state.deck.abilities(TakesPowers)
    return not (takers and any(taker.is_powerless(state, seat) for _, taker in takers))


def is_blocked(state: State, seat: int) -> bool:
    """Whether he is kept from acting in this round's night."""
    for _, blocks in state.deck.abilities(Blocks):
        if blocks.is_blocked(state, seat):
            return True
    return seat in landed_with(state.round_acts, Block)


def abilities_of(state: State, seat: int, kind: type[A]) -> tuple[A, ...]:
    """Those on his own card, and then those that he has been lent or has copied."""
    role = state.roles[seat]
    found = role.get(kind)
    for _, lends in state.deck.abilities(Lends):
        if isinstance(lends.ability, kind) and seat in lends.to(state):
            found += (lends.ability,)
    if role.get(Copies) and (skill := copied_skill(state, seat)):
        found += tuple([ability for ability in skill.abilities if isinstance(ability, kind)])
    return found


def passives_of(state: State, seat: int, kind: type[A]) -> tuple[A, ...]:
    """Abilities that he does not have to use. They work while he is blocked, but not powerless."""
    found = abilities_of(state, seat, kind)
    return found if found and has_powers(state, seat) else ()


def shown_card(state: State, seat: int) -> Role:
    """The card that a check takes him for."""
    role = state.roles[seat]
    for copies in role.get(Copies):
        if card := copies.card(state, seat):
            return state.registry.roles[card]
    return role


def copied_skill(state: State, seat: int) -> Skill | None:
    kinds = [kind for copies in state.roles[seat].get(Copies) for kind in copies.kinds]
    return next((each for each in shown_card(state, seat).get(Skill) if each.kind in kinds), None)


def reads(state: State, seat: int) -> Reading:
    """What a check says of him."""
    if seat in state.turned:
        return "wolf"
    card = shown_card(state, seat)
    for disguise in card.get(Disguise):
        if disguise.when(state):
            return disguise.reads
    return "wolf" if card.side == "wolf" else "good"


def is_in_pack(state: State, seat: int) -> bool:
    if not state.is_wolf(seat):
        return False
    outside = abilities_of(state, seat, OutsidePack)
    return not (outside and any(ability.when(state) for ability in outside))


def pack(state: State) -> Seats:
    return tuple([seat for seat in state.alive if is_in_pack(state, seat)])


def is_lone_wolf(state: State, seat: int) -> bool:
    return any(lone.when(state) for lone in state.roles[seat].get(LoneWolf))


def is_last_wolf(state: State, seat: int) -> bool:
    return not any(map(state.is_wolf, state.others(seat)))
