"""The cards in play: the default deal, the named boards, and what makes a deal legal."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.abilities import SpareCards
from narrator.game.dealing import draw_spare, without, wolves_have_won
from narrator.game.role import Role, RoleSet
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules, Value
from narrator.game.spare_cards import must_be_seated, share_out, spare_count, wolves_among
from narrator.roles import ROLES

Cards = tuple[str, ...]

_NICKNAMES = dict.fromkeys(("wolf", "wolves", "werewolves"), "werewolf") | {"villagers": "villager"}


def seats_for(cards: Cards, roles: RoleSet = ROLES) -> int:
    """How many play with this deck, since some roles add cards that go to no seat."""
    return len(cards) - spare_count(roles, cards)


def with_villagers(specials: Cards, players: int, roles: RoleSet = ROLES) -> Cards:
    return specials + ("villager",) * (players - seats_for(specials, roles))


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
    rules: str | None = None  # It is played by this rule set, unless the host names another.
    house: Mapping[str, Value] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    variant_of: str = ""  # That board's names mean this one, at a table of this one's size.


def _board(name: str, chinese: str, werewolves: int, others: str, *sizes: int) -> Board:
    return Board(name, chinese, sizes or (12,), ("werewolf",) * werewolves + tuple(others.split()))


def _club(name: str, chinese: str, werewolves: int, others: str, *sizes: int) -> Board:
    """Any Chinese names after the first are aliases."""
    first, *aliases = chinese.split()
    board = _board(name, first, werewolves, others, *sizes)
    return replace(board, rules="club", aliases=tuple(aliases))


# A board's place gives its number in the menu, so a new one goes at the end of the second list.
_FIRST_BOARDS = (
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
_CLUB_BOARDS = (
    _club("half_blood", "预女猎白混", 4, "seer witch hunter idiot half_blood"),
    _club(
        "mechanical_wolf_psychic", "机械狼通灵师", 3, "mechanical_wolf psychic witch hunter guard"
    ),
    _club("wolf_king_dreamweaver", "狼王摄梦人", 3, "wolf_king seer witch hunter dreamweaver"),
    _club(
        "nightmare_dreamweaver", "噩梦之影 梦魇摄梦人", 3, "nightmare seer witch hunter dreamweaver"
    ),
    _club("blood_moon_demon_hunter", "血月猎魔", 3, "blood_moon seer witch idiot demon_hunter"),
    _club("thief_cupid", "盗贼丘比特", 3, "seer witch hunter idiot cupid thief"),
    _club("eclipse_order_prince", "永序之轮", 3, "eclipse_consort seer witch guard order_prince"),
    _club("pure_maiden_wolf_witch", "纯白夜影", 3, "wolf_witch pure_maiden witch hunter guard"),
    _club("masquerade", "假面舞会", 3, "masque seer witch idiot dancer"),
    replace(
        _club("cursed_fox_crow", "咒狐乌鸦", 2, "wolf_king seer witch hunter crow cursed_fox"),
        house={"badge_lost_after": 1},
    ),
    replace(
        _club(
            "treasure_master",
            "盗宝大师",
            3,
            "wolf_king treasure_master psychic poisoner hunter dreamweaver masked_man",
        ),
        house={"first_night_kill": False},
    ),
    _club("nightmare_guard", "噩梦之影守卫 梦魇守卫", 3, "nightmare seer witch hunter guard"),
    _club("lonely_girl", "孤独少女", 4, "seer witch hunter guard half_blood"),
    _club("pied_piper", "吹笛者", 4, "seer witch hunter guard pied_piper"),
    replace(
        _club("idiot_for_ten", "十人预女猎白", 3, "seer witch hunter idiot", 10),
        variant_of="seer_witch_hunter_idiot",
    ),
    _club("seer_witch_idiot", "预女白", 3, "seer witch idiot", 9),
    _club("bear_witch_hunter", "熊局", 3, "bear witch hunter", 9),
    _club("invisible_wolf_idiot", "隐狼", 3, "invisible_wolf seer witch hunter idiot"),
)
FIRST_BOARDS = {board.id: board for board in _FIRST_BOARDS}
BOARDS = FIRST_BOARDS | {board.id: board for board in _CLUB_BOARDS}


def kinds_in(cards: Cards, roles: RoleSet = ROLES) -> RoleSet:
    return RoleSet(role for role in roles.values() if role.id in cards)


def in_reading_order(cards: Cards, roles: RoleSet = ROLES) -> Cards:
    return tuple(sorted(cards, key=list(roles).index))


def role_named(name: str, roles: RoleSet = ROLES) -> str:
    role = name_of(name)
    if (role := _NICKNAMES.get(role, role)) not in roles:
        raise UserError(unknown("role", name.strip(), roles))
    return role


def check_cards(cards: Cards, rules: Rules, roles: RoleSet = ROLES, spare: Cards = ()) -> None:
    """`cards` is the whole deck. `spare` names those of them that the host wants left over."""
    seats = seats_for(cards, roles)
    if spare or seats != len(cards):
        spare = _checked_spare(cards, rules, roles, spare)
    if not FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        raise UserError(
            f"a deal needs {FEWEST_PLAYERS} to {MOST_PLAYERS} roles, and this has {seats}"
        )
    for name, count in Counter(cards).items():
        _check_copies(roles[name], count, cards)
    seated = without(cards, spare)
    wolves = wolves_among(roles, seated)
    if wolves in (0, seats):
        raise UserError("a deal needs at least one wolf and one player who is not a wolf")
    if wolves_have_won(roles, seated, rules):
        raise UserError(
            f"{wolves} wolves among {seats} players have won before the game starts; "
            "deal fewer wolves or set win=side"
        )


def _check_copies(role: Role, count: int, cards: Cards) -> None:
    if count > 1 and not role.many:
        raise UserError(f"a deal may hold only one {role.id}, and this has {count}")
    if role.copies and not role.copies[0] <= count <= role.copies[1]:
        fewest, most = role.copies
        raise UserError(f"{role.id} is dealt {fewest} to {most} times, and this has {count}")
    if role.partner and role.partner not in cards:
        raise UserError(f"{role.id} and {role.partner} come as a pair; add {role.partner}")


def _checked_spare(cards: Cards, rules: Rules, roles: RoleSet, spare: Cards) -> Cards:
    """The host's spare cards, or else some that a shuffle could leave."""
    needs = [(role.id, need) for role, need in roles.abilities(SpareCards) if role.id in cards]
    if not needs:
        raise UserError("spare is set, but no role in this deal uses spare cards; leave it out")
    wanted = ", and ".join(f"{role} needs {need.wanted} to be spare" for role, need in needs)
    if missing := Counter(spare) - Counter(cards):
        raise UserError(f"spare names more of {', '.join(missing)} than the deck has")
    if seated := [card for card in spare if must_be_seated(roles[card])]:
        raise UserError(f"{seated[0]} must be dealt to a seat; take it out of spare")
    if spare and share_out(roles, without(cards, spare), spare) is None:
        raise UserError(f"{wanted}, but spare is {','.join(spare)}")
    if not (found := spare or draw_spare(roles, cards, rules, seed=0)):
        raise UserError(
            f"{wanted}, and this deck cannot spare them and still seat a fair game; add cards"
        )
    return found
