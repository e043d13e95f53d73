"""Gathering roles, with their actions and causes of death, for a game to be played with."""

from collections import Counter
from collections.abc import Sequence

from narrator.game.causes import COMMON_CAUSES
from narrator.game.effects import COMMON_ACTIONS
from narrator.game.role import Registry, Role, RoleSet
from narrator.game.turns import Turn


def registry_of(roles: Sequence[Role], filler: str) -> Registry:
    """Raises ValueError if two things share an id, since a journal could not tell them apart."""
    actions = [*COMMON_ACTIONS, *(action for role in roles for action in role.actions)]
    causes = [*COMMON_CAUSES, *(cause for role in roles for cause in role.causes)]
    turns = [turn for role in roles for turn in role.get(Turn)]
    ids = {
        "role": [role.id for role in roles],
        "action": [action.id for action in actions],
        "cause": [cause.id for cause in causes],
        "turn": [turn.id for turn in turns],
    }
    for kind, names in ids.items():
        for name, count in Counter(names).items():
            if count > 1:
                raise ValueError(f"the {kind} id {name!r} is declared {count} times")
    return Registry(
        RoleSet(roles),
        filler,
        {action.id: action for action in actions},
        {cause.id: cause for cause in causes},
    )
