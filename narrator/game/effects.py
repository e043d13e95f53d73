"""The effects that an action can declare. `fate` settles them in one fixed order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from narrator.game.causes import POISON, WOLVES, Cause
from narrator.game.cues import Seats
from narrator.game.role import Action, Effect, Role
from narrator.game.state import Act, State

E = TypeVar("E", bound=Effect)


@dataclass(eq=False, repr=False)
class Attack(Effect):
    """Strikes at dawn. By default it strikes the seats on which the act landed."""

    cause: Cause
    victims: Callable[[State, Act], Seats] = lambda _, act: act.landed
    pierces: Callable[[State, Act], bool] = lambda *_: False  # It beats a guard and a cure.
    passes_guard: bool = False  # A guard does nothing against it, though a cure does.


class Protection(Enum):
    GUARD = auto()
    CURE = auto()  # A guard and a cure together may cancel out: see `guard_plus_antidote`.
    IMMUNITY = auto()  # Nothing pierces or cancels it.


@dataclass(eq=False, repr=False)
class Protect(Effect):
    """Stops some of tonight's blows, by default on the seats where the act landed."""

    protection: Protection
    against: Callable[[Cause], bool] = lambda cause: cause is WOLVES
    covers: Callable[[State, Act], Seats] = lambda _, act: act.landed


@dataclass(eq=False, repr=False)
class Inspect(Effect):
    """Learns something of a player. It does no harm itself, but a role may react to it."""

    exact: bool = False  # It learns his card, and not only how he reads.
    hostile: bool = False  # It is the wolves' check, which is deadly to some.


@dataclass(eq=False, repr=False)
class ChangesCard(Effect):
    """Its user has another role afterwards, so it decides who wakes for the rest of the night."""


@dataclass(eq=False, repr=False)
class CopiesCard(Effect):
    """Its user shows another card to the night's later checks."""


@dataclass(eq=False, repr=False)
class Gathers(Effect):
    """Puts the players on whom it lands in a group, which a later turn may ask about."""


@dataclass(eq=False, repr=False)
class FlipsSide(Effect):
    """In tonight's gathering, and nowhere else, he counts for the other side."""


@dataclass(eq=False, repr=False)
class Block(Effect):
    """The players on whom it lands cannot act for the rest of the night, nor shoot at its dawn."""


@dataclass(eq=False, repr=False)
class Redirect(Effect):
    """Changes where the night's later acts land.

    `route` takes the redirecting act, the player who acts later and the seat that he aims at.
    """

    route: Callable[[Act, int | None, int], int]


@dataclass(eq=False, repr=False)
class Reflect(Effect):
    """A good player's check, attack or protection that lands on the seat named hits its user."""


@dataclass(eq=False, repr=False)
class Link(Effect):
    """Makes players follow another to his death.

    `followers` takes the linking act and a dying seat. It is asked for the rest of the game, so
    a link that expires has to check the act's night.
    """

    cause: Cause
    followers: Callable[[State, Act, int], Seats]
    needs_ability: bool = False  # Nobody follows a player whose death stops his abilities.


def with_effect(acts: Iterable[Act], kind: type[E]) -> list[tuple[Act, E]]:
    """The acts that have one type of effect, each with that effect."""
    return [(act, e) for act in acts for e in act.action.effects if isinstance(e, kind)]


def landed_with(acts: Iterable[Act], kind: type[Effect]) -> Seats:
    """The seats on which acts with one type of effect landed."""
    return tuple([seat for act, _ in with_effect(acts, kind) for seat in act.landed])


def changes_card(role: Role) -> bool:
    return any(action.has(ChangesCard) for action in role.actions)


def poisons(acts: Iterable[Act]) -> list[Act]:
    """The acts that aim a poison at the seat where they landed."""
    attacks = with_effect(acts, Attack)
    return [act for act, hit in attacks if hit.cause is POISON and not act.action.has(Protect)]


# Who dies tonight is known only once every act with one of these has been made.
DECIDE_DEATHS = (Attack, Protect, Inspect, Link, FlipsSide)

WOLF_KILL = Action("attack", (Attack(WOLVES),))
SHOOT = Action("shoot")  # It kills at once, by day, so there is nothing to settle at dawn.
COMMON_ACTIONS = (WOLF_KILL, SHOOT)
