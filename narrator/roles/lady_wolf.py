"""Lady Wolf: charms one other player until her next turn. When she dies, he follows."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def charm(lady: Awake) -> Private[None]:
    yield from lady.aim("lady_wolf.charm", "charm", lady.others)


ROLE = Role("lady_wolf", "wolf", self_destructs=False)
TURN = Turn("lady_wolf", (Part(Huddle("lady_wolf.charm"), charm),))
