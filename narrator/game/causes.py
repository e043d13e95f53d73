"""Causes of death. The rules go by a cause's properties, so a role may bring a cause of its own.

The causes here are those that the common rules, or several roles, speak of.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from narrator.game.rules import Rules


class Threat(Enum):
    """How a cause reaches its victim, which is what an immunity goes by."""

    HIDDEN = auto()  # It comes from something that was done at night.
    OPEN = auto()  # Another player strikes by day.
    UNAVOIDABLE = auto()


class ShotRule(Enum):
    """What a cause means for a dying player's shot. One that prevents it overrules the others."""

    FIRES_GUN = auto()
    NEUTRAL = auto()  # It does not set off a gun, but it stops no other kind of shot.
    PREVENTS = auto()
    NOT_ASKED = auto()  # It prevents a shot, and the table knows so.


@dataclass(frozen=True, eq=False)
class Cause:
    id: str  # Journals save this, and `story.died.ID` tells it.
    threat: Threat
    shot: ShotRule
    _: KW_ONLY
    last_words: bool = True
    stays_in_body: bool = False  # It also counts when something else kills its carrier first.
    stops_abilities: Callable[[Rules], bool] = lambda _: False
    unstoppable: bool = False  # No protection stops it, though a player may still resist it.


Causes = tuple[Cause, ...]
Blow = tuple[int, Cause]  # A seat is struck by a cause, and may yet survive it.
Deaths = dict[int, Causes]


def _removal(name: str) -> Cause:
    return Cause(
        name,
        Threat.UNAVOIDABLE,
        ShotRule.NOT_ASKED,
        last_words=False,
        stops_abilities=lambda _: True,
    )


WOLVES = Cause("wolves", Threat.HIDDEN, ShotRule.FIRES_GUN)
POISON = Cause("poison", Threat.HIDDEN, ShotRule.PREVENTS, stays_in_body=True)
CHARM = Cause("charm", Threat.HIDDEN, ShotRule.PREVENTS)
DREAM = Cause("dream", Threat.HIDDEN, ShotRule.PREVENTS)
DEADLY_CHECK = Cause("check", Threat.HIDDEN, ShotRule.PREVENTS)
EXILE = Cause("exile", Threat.UNAVOIDABLE, ShotRule.FIRES_GUN)
SHOT = Cause("shot", Threat.OPEN, ShotRule.NEUTRAL)
BITE = Cause("bite", Threat.OPEN, ShotRule.FIRES_GUN)
SELF_DESTRUCT = Cause("self_destruct", Threat.UNAVOIDABLE, ShotRule.NOT_ASKED)
DISCIPLINE, LEFT = _removal("discipline"), _removal("left")
COMMON_CAUSES = (
    *(WOLVES, POISON, CHARM, DREAM, DEADLY_CHECK),
    *(EXILE, SHOT, BITE, SELF_DESTRUCT, DISCIPLINE, LEFT),
)


def ids_of(causes: Iterable[Cause]) -> tuple[str, ...]:
    return tuple([cause.id for cause in causes])


def allows_shot(causes: Causes) -> bool:
    return not any(cause.shot in (ShotRule.PREVENTS, ShotRule.NOT_ASKED) for cause in causes)


def fires_gun(causes: Causes) -> bool:
    return allows_shot(causes) and any(cause.shot is ShotRule.FIRES_GUN for cause in causes)
