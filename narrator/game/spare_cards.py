"""Cards that are dealt to no seat, and which role sees which of them."""

from collections.abc import Sequence

from narrator.game.abilities import SpareCards
from narrator.game.role import Role, RoleSet
from narrator.game.state import State

Cards = tuple[str, ...]


def spare_count(roles: RoleSet, cards: Sequence[str]) -> int:
    """How many more cards than seats a deck of these must have."""
    return sum(len(spare.tests) for role, spare in roles.abilities(SpareCards) if role.id in cards)


def share_out(roles: RoleSet, seated: Sequence[str], spare: Cards) -> dict[str, Cards] | None:
    """The spare cards of each seated role that has some, or None if they are not what it needs."""
    left, shares = list(enumerate(spare)), {}
    for role, wanted in roles.abilities(SpareCards):
        if role.id not in seated:
            continue
        share = []
        for test in wanted.tests:
            if not (found := next((each for each in left if test(roles[each[1]])), None)):
                return None
            left.remove(found)
            share.append(found)
        shares[role.id] = tuple([card for _, card in sorted(share)])
    return None if left else shares


def must_be_seated(role: Role) -> bool:
    """A card that sees the spare ones, or that comes as one of a pair, is never spare itself."""
    return bool(role.get(SpareCards) or role.partner)


def wolves_among(roles: RoleSet, cards: Sequence[str]) -> int:
    return sum(roles[card].side == "wolf" for card in cards)


def is_playable(roles: RoleSet, seated: Sequence[str], spare: Cards) -> bool:
    wolves = wolves_among(roles, seated)
    if not 0 < wolves < len(seated) or any(must_be_seated(roles[card]) for card in spare):
        return False
    return share_out(roles, seated, spare) is not None


def spare_cards_of(state: State, role: str) -> Cards:
    dealt = [state.dealt_as.get(seat, held.id) for seat, held in state.roles.items()]
    return (share_out(state.deck, dealt, state.spare) or {})[role]
