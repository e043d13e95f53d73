"""Shuffling a deck, and setting aside the cards that some roles need to be spare."""

from collections import Counter

from narrator.game.abilities import SpareCards
from narrator.game.role import RoleSet
from narrator.game.rules import Rules
from narrator.game.spare_cards import Cards, is_playable, must_be_seated, share_out, wolves_among
from narrator.game.state import lot

_MOST_DRAWS = 300


def shuffled(cards: Cards, seed: int) -> Cards:
    """Unlike `random.shuffle`, this gives the same deal for a seed on every Python."""
    pile = list(cards)
    return tuple(pile.pop(lot(seed, f"card {seat}", len(pile))) for seat in range(len(cards)))


def without(cards: Cards, spare: Cards) -> Cards:
    """The last copies are the ones taken out, so that a list in seat order stays as it is."""
    left = list(reversed(cards))
    for card in spare:
        left.remove(card)
    return tuple(reversed(left))


def wolves_have_won(roles: RoleSet, seated: Cards, rules: Rules) -> bool:
    return rules.win == "parity" and 2 * wolves_among(roles, seated) >= len(seated)


def draw_spare(roles: RoleSet, cards: Cards, rules: Rules, seed: int) -> Cards | None:
    """Spare cards, drawn by lot, that leave a game to play. None if the deck has no such cards."""
    needs = [need for role, need in roles.abilities(SpareCards) if role.id in cards]
    if not needs:
        return ()
    # A deck is accepted if seed 0 finds its spare cards, so every other seed can fall back on that.
    for draw in range(2 * _MOST_DRAWS):
        spare = _draw(roles, cards, needs, seed if draw < _MOST_DRAWS else 0, draw % _MOST_DRAWS)
        if _is_fair(roles, without(cards, spare), spare, rules):
            return spare
    return None


def _draw(roles: RoleSet, cards: Cards, needs: list[SpareCards], seed: int, draw: int) -> Cards:
    pile = Counter(sorted(card for card in cards if not must_be_seated(roles[card])))
    spare: list[str] = []
    for test in (test for need in needs for test in need.tests):
        if fitting := [card for card in pile.elements() if test(roles[card])]:
            spare.append(fitting[lot(seed, f"spare {draw} {len(spare)}", len(fitting))])
            pile[spare[-1]] -= 1
    return tuple(spare)


def _is_fair(roles: RoleSet, seated: Cards, spare: Cards, rules: Rules) -> bool:
    if not is_playable(roles, seated, spare) or wolves_have_won(roles, seated, rules):
        return False
    return all(
        need.is_fair(rules, tuple(roles[card] for card in share))
        for role, share in (share_out(roles, seated, spare) or {}).items()
        for need in roles[role].get(SpareCards)
    )


def deal_out(roles: RoleSet, cards: Cards, rules: Rules, seed: int) -> tuple[Cards, Cards]:
    """The cards in seat order and the spare ones, from a deck that has been checked."""
    spare = draw_spare(roles, cards, rules, seed) or ()
    return shuffled(without(cards, spare), seed), spare
