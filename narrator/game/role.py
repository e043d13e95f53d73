"""What a role file declares: a card, its abilities, its actions and its causes of death.

The rules never ask which role a player has. They ask for his abilities of one type, such as
`Resists`, so a role is no more than the parts that it lists.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeVar

from narrator.game.causes import Cause

Side = Literal["villager", "god", "wolf", "third"]


class Ability:
    """A typed hook by which a role takes part in the rules. See `abilities` and `turns`."""


class Effect:
    """What an act does when the night is settled. See `effects`."""


A = TypeVar("A", bound=Ability)


@dataclass(frozen=True, eq=False)
class Action:
    """Something that a player can do to others."""

    id: str  # Journals save this, and `story.ID` tells it.
    effects: tuple[Effect, ...] = ()
    # The line `own.ID` tells a player what he did at night. If he may not know that it was this
    # action, he is told the line of this other one.
    seems: str = ""
    # A check, an attack or a protection can be turned back on its user, unless this says not.
    reflectable: bool = True

    def has(self, kind: type[Effect] | tuple[type[Effect], ...]) -> bool:
        return any(isinstance(effect, kind) for effect in self.effects)


@dataclass(frozen=True, eq=False)
class Role:
    id: str
    side: Side
    _: KW_ONLY
    abilities: tuple[Ability, ...] = ()
    actions: tuple[Action, ...] = ()
    causes: tuple[Cause, ...] = ()
    many: bool = False  # A deal may hold several of this card.
    copies: tuple[int, int] | None = None  # A deal that has it holds this few to this many.
    partner: str = ""  # This card is dealt only together with that one.
    house_rules: tuple[str, ...] = ()  # These matter only while a role that lists them is dealt.
    _found: dict[type, tuple[Any, ...]] = field(default_factory=dict, init=False, repr=False)

    def get(self, kind: type[A]) -> tuple[A, ...]:
        """The role's abilities of one type."""
        if kind not in self._found:
            self._found[kind] = tuple([each for each in self.abilities if isinstance(each, kind)])
        return self._found[kind]


class RoleSet(Mapping[str, Role]):
    """Roles by their ids, in the order in which they are read out."""

    def __init__(self, roles: Iterable[Role]) -> None:
        self._roles = {role.id: role for role in roles}
        self._found: dict[type, list[tuple[Role, Any]]] = {}

    def __getitem__(self, name: str) -> Role:
        return self._roles[name]

    def __contains__(self, name: object) -> bool:
        return name in self._roles

    def __iter__(self) -> Iterator[str]:
        return iter(self._roles)

    def __len__(self) -> int:
        return len(self._roles)

    def abilities(self, kind: type[A]) -> list[tuple[Role, A]]:
        """Every ability of one type, each with the role that has it."""
        if kind not in self._found:
            roles = self._roles.values()
            self._found[kind] = [(role, ability) for role in roles for ability in role.get(kind)]
        return self._found[kind]


@dataclass(frozen=True, eq=False)
class Registry:
    """All that a game can be made of. The rules are handed this, and import no role."""

    roles: RoleSet
    filler: str  # With real cards, a seat that nobody keys in holds this role.
    actions: Mapping[str, Action] = field(repr=False)
    causes: Mapping[str, Cause] = field(repr=False)
