"""A livelier deck than the default deal, for any number of players and three kinds of table."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from narrator.game.rules import Rules
from narrator.roles.boards import Cards, in_reading_order, with_villagers
from narrator.settings.dealer import rules_for
from narrator.settings.schema import Config

IsPlayable = Callable[[Cards, Rules], bool]


@dataclass(frozen=True)
class _Level:
    """Each list is dealt from its start. Cards joined by a plus sign come only together."""

    wolves: str
    gods: str
    villagers: str
    for_one_wolf: str  # The usual share of gods would be too much for a single wolf.
    wolves_for_each_special: int = 3
    # Each of these numbers of players adds a wolf. With a third, wolves win most large games.
    wolf_from: tuple[int, ...] = (4, 6, 10, 14, 19, 24, 29, 35)
    rules: str | None = None  # It is played by this rule set, unless the host has named one.


# The lists are longer than any table needs, since a station may be unable to carry some of them.
_LEVELS = {
    # These roles take a sentence to explain, and few of them wake at night.
    "beginners": _Level(
        wolves="wolf_king",
        gods="seer hunter witch guard idiot hunter knight bear idiot hunter doctor idiot hunter"
        " idiot hunter idiot hunter idiot",
        villagers="mason+mason mason",
        for_one_wolf="hunter guard",
        wolves_for_each_special=6,
    ),
    "regulars": _Level(
        wolves="wolf_king lady_wolf white_wolf_king gargoyle ghost_rider",
        gods="seer witch knight hunter guard bear idiot crow graveyard_keeper magician hunter"
        " mute_elder doctor idiot hunter idiot hunter idiot",
        villagers="old_rogue mason+mason lycan mason old_rogue",
        for_one_wolf="seer guard lycan",
    ),
    "club": _Level(
        wolves="nightmare wolf_king blood_moon mechanical_wolf eclipse_consort lady_wolf",
        gods="seer witch dreamweaver hunter demon_hunter order_prince guard pure_maiden knight"
        " idiot poisoner masked_man crow bear graveyard_keeper hunter idiot hunter idiot",
        villagers="half_blood mason+mason old_rogue mason old_rogue",
        for_one_wolf="seer witch",
        # Clubs seat three wolves among nine, and four among twelve.
        wolf_from=(4, 6, 9, 12, 17, 22, 27, 32, 37),
        rules="club",
    ),
}
LEVELS = tuple(_LEVELS)
_PLAIN_WOLF = "werewolf"
_MOST_GODS = 16
_PLAIN_VILLAGERS_FIRST = 3  # No villager gets a card of his own until there are this many.


@dataclass(frozen=True)
class Suggestion:
    cards: Cards
    rule_set: str | None  # It is None where the table's rules stay as they are.


def suggest(
    config: Config, players: int, level: str, is_playable: IsPlayable = lambda *_: True
) -> Suggestion:
    """It replaces any board. A card is passed over if `is_playable` refuses a deck with it."""
    wanted, roles = _LEVELS[level], config.registry.roles
    rule_set = None if config.rules else wanted.rules
    rules = rules_for(config.model_copy(update={"board": None, "rules": config.rules or rule_set}))
    wolves = bisect_right(wanted.wolf_from, players)
    deck: list[str] = []

    def deal(listed: str, most: int) -> int:
        dealt = 0
        for cards in (entry.split("+") for entry in listed.split()):
            # Every deck has a wolf, though none may have been dealt yet.
            tried = _whole((*(deck or [_PLAIN_WOLF]), *cards), players, config)
            fits = dealt + len(cards) <= most and _has_enough_copies(tried, config)
            if fits and is_playable(tried, rules):
                deck.extend(cards)
                dealt += len(cards)
        return dealt

    special = deal(wanted.wolves, (wolves + 1) // wanted.wolves_for_each_special)
    deck += [_PLAIN_WOLF] * (wolves - special)
    if wolves == 1:
        deal(wanted.for_one_wolf, players - wolves)
    else:
        villagers = players - wolves - deal(wanted.gods, _gods(players - wolves, rules))
        deal(wanted.villagers, min(villagers - _PLAIN_VILLAGERS_FIRST, villagers // 2))
    return Suggestion(in_reading_order(_whole(deck, players, config), roles), rule_set)


def _gods(good: int, rules: Rules) -> int:
    """Where the wolves win by wiping out either group, the two are kept about the same size."""
    return min((good + 1) // 2 if rules.win == "side" else good // 2 + 1, _MOST_GODS)


def _whole(specials: Iterable[str], players: int, config: Config) -> Cards:
    return with_villagers(tuple(specials), players, config.registry.roles)


def _has_enough_copies(cards: Cards, config: Config) -> bool:
    roles = config.registry.roles
    return all(cards.count(card) >= (roles[card].copies or (1,))[0] for card in set(cards))
