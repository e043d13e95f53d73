"""Bear: roars at dawn if either nearest living neighbour reads `wolf`. A dead Bear is silent."""

from collections.abc import Iterator

from narrator.game.abilities import AtDawn
from narrator.game.cues import Happened, PublicCue, say
from narrator.game.players import can_act, reads
from narrator.game.role import Role
from narrator.game.state import State


def roar(state: State) -> Iterator[PublicCue]:
    bear, ring, roared = state.seat_of("bear"), state.alive, False
    if bear and can_act(state, bear):
        place = ring.index(bear)
        roared = any(reads(state, ring[(place + side) % len(ring)]) == "wolf" for side in (-1, 1))
    yield say("bear.roars" if roared else "bear.quiet")
    yield Happened("bear", {"roared": roared})


ROLE = Role("bear", "god", abilities=(AtDawn(roar),))
