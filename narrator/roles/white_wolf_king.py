"""White Wolf King: takes one player along when he self-destructs in his own turn to speak."""

from dataclasses import replace

from narrator.game.abilities import Holding, OnSelfDestruct
from narrator.game.causes import BITE, Blow
from narrator.game.cues import Ask, Flow, say
from narrator.game.deaths import ask_in_secret, record_shot
from narrator.game.role import Role
from narrator.game.self_destruct import blast_hides_poison
from narrator.game.state import State


def take_one_along(state: State, seat: int, own_turn: bool) -> Flow[list[Blow]]:
    if not own_turn:
        return []
    is_king = state.roles[seat] is ROLE
    is_able, among = is_king and not blast_hides_poison(state, seat), state.others(seat)
    ask = Ask(
        "death.shoot", (seat,), among, ("pass",), secret=False, why_not="not_yourself", urgent=True
    )
    if not state.rules.reveal_roles:
        answer = yield from ask_in_secret(ask, able=is_able)
    elif is_king:
        # Not asking a revealed king would tell the room that he was poisoned.
        answer = yield replace(ask, decoy=not is_able)
    else:
        return []
    if not answer.seat:
        return []
    if not is_able:
        yield say("death.misfire", seat=seat)
        return []
    yield record_shot(state, seat, answer.seat)
    return [(answer.seat, BITE)]


ROLE: Role = Role(
    "white_wolf_king",
    "wolf",
    abilities=(OnSelfDestruct(take_one_along), Holding("take_along")),
    house_rules=("out_of_turn_abilities",),
)
