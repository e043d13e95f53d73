"""The cards in play: the default deal, the named boards, and what makes a deal legal."""

from collections import Counter
from dataclasses import dataclass

from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.role import RoleSet
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from narrator.game.state import lot
from narrator.roles import ROLES

Cards = tuple[str, ...]

_NICKNAMES = dict.fromkeys(("wolf", "wolves", "werewolves"), "werewolf") | {"villagers": "villager"}


def with_villagers(specials: Cards, players: int) -> Cards:
    return specials + ("villager",) * (players - len(specials))


def default_cards(players: int) -> Cards:
    gods = {"seer": FEWEST_PLAYERS, "guard": 7, "witch": 8, "hunter": 10}
    dealt = tuple(god for god, fewest in gods.items() if players >= fewest)
    return with_villagers(("werewolf",) * (players // 3) + dealt, players)


@dataclass(frozen=True)
class Board:
    id: str
    chinese: str
    sizes: tuple[int, ...]
    specials: Cards


def _board(name: str, chinese: str, werewolves: int, others: str, *sizes: int) -> Board:
    return Board(name, chinese, sizes or (12,), ("werewolf",) * werewolves + tuple(others.split()))


_BOARDS = (
    _board("seer_witch_hunter", "预女猎", 3, "seer witch hunter", 9, 10),
    _board("seer_witch_hunter_idiot", "预女猎白", 4, "seer witch hunter idiot", 12, 13),
    _board("seer_witch_hunter_guard", "预女猎守", 4, "seer witch hunter guard"),
    _board("seer_witch_hunter_mute_elder", "预女猎禁", 4, "seer witch hunter mute_elder"),
    _board("seer_witch_hunter_cupid", "预女猎丘", 4, "seer witch hunter cupid"),
    _board("wolf_king_guard", "狼王守卫", 3, "wolf_king seer witch hunter guard"),
    _board("wolf_king_magician", "狼王魔术师", 3, "wolf_king seer witch hunter magician"),
    _board("white_wolf_king_guard", "白狼王守卫", 3, "white_wolf_king seer witch hunter guard"),
    _board("lady_wolf_knight", "狼美骑士", 3, "lady_wolf seer witch guard knight"),
    _board("gargoyle_keeper", "石像鬼守墓人", 3, "gargoyle seer witch hunter graveyard_keeper"),
    _board("ghost_rider", "恶灵骑士", 3, "ghost_rider seer witch hunter guard"),
    _board("wolf_brothers", "狼兄狼弟", 2, "elder_wolf lil_wolf seer witch guard merchant"),
    _board("invisible_wolf_crow", "隐狼乌鸦", 3, "invisible_wolf seer witch hunter crow"),
    _board("bear_invisible_wolf", "熊隐狼", 3, "invisible_wolf bear witch hunter idiot"),
    _board("feral_child", "野孩子", 3, "seer witch hunter idiot feral_child"),
)
BOARDS = {board.id: board for board in _BOARDS}


def kinds_in(cards: Cards) -> RoleSet:
    return RoleSet(role for role in ROLES.values() if role.id in cards)


def in_reading_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=list(ROLES).index))


def role_named(name: str) -> str:
    role = name_of(name)
    if (role := _NICKNAMES.get(role, role)) not in ROLES:
        raise UserError(unknown("role", name.strip(), ROLES))
    return role


def check_cards(cards: Cards, rules: Rules) -> None:
    if not FEWEST_PLAYERS <= len(cards) <= MOST_PLAYERS:
        raise UserError(
            f"a deal needs {FEWEST_PLAYERS} to {MOST_PLAYERS} roles, and this has {len(cards)}"
        )
    for name, count in Counter(cards).items():
        role = ROLES[name]
        if count > 1 and not role.many:
            raise UserError(f"a deal may hold only one {name}, and this has {count}")
        if role.partner and role.partner not in cards:
            raise UserError(f"{name} and {role.partner} come as a pair; add {role.partner}")
    wolves = sum(ROLES[name].side == "wolf" for name in cards)
    if wolves in (0, len(cards)):
        raise UserError("a deal needs at least one wolf and one player who is not a wolf")
    if rules.win == "parity" and 2 * wolves >= len(cards):
        raise UserError(
            f"{wolves} wolves among {len(cards)} players have won before the game starts; "
            "deal fewer wolves or set win=side"
        )


def shuffled(cards: Cards, seed: int) -> Cards:
    """Unlike `random.shuffle`, this gives the same deal for a seed on every Python."""
    pile = list(cards)
    return tuple(pile.pop(lot(seed, f"card {seat}", len(pile))) for seat in range(len(cards)))
