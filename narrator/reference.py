"""Roles, boards and settings in words, for `narrator roles` and for the tables in the docs.

`python -m narrator.reference docs/*.md` brings those tables up to date.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.role import RoleSet
from narrator.game.rules import NUMBER_LIMITS, RULE_SETS, SETTINGS, Value, spelt
from narrator.roles.boards import BOARDS, Board, seats_for, with_villagers
from narrator.script.pack import load_script
from narrator.script.wording import Script
from narrator.settings.dealer import board_named, cards_for
from narrator.settings.hardware import HardwareSettings
from narrator.settings.schema import KEYS, Config
from narrator.settings.suggestions import LEVELS, suggest

_TABLE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_MOST_BOARDS_LISTED = 13  # A role that is on more boards than this is on most of them.


@dataclass(frozen=True)
class Entry:
    section: str
    id: str
    name: str
    text: str
    details: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


def entries(script: Script, config: Config) -> Iterator[Entry]:
    roles = config.registry.roles
    yield from (_role(script, role, roles) for role in roles)
    for board in BOARDS.values():
        name, seats = script.term(f"board.{board.id}"), _seats(script, board, roles)
        aliases = (board.chinese, *board.aliases)
        yield Entry("boards", board.id, name, seats, _rules_of(script, board), aliases)
    yield from (_own_board(script, name, config) for name in config.boards)
    for name, rules in RULE_SETS.items():
        values = tuple(_rule(script, key, getattr(rules, key)) for key in SETTINGS)
        yield Entry("rule_sets", name, name, script.term(f"reference.rules.{name}"), values)
    yield from (_setting(script, key) for key in SETTINGS)


def entries_named(name: str, script: Script, config: Config) -> list[Entry]:
    """A role and a board may share a name. A setting of the table is described in English."""
    index: dict[str, list[Entry]] = {}
    table = (Entry("table", key, key, _described(key).replace("`", "")) for key in KEYS)
    for entry in (*entries(script, config), *table):
        for key in {entry.id, name_of(entry.name), *entry.aliases}:
            index.setdefault(key, []).append(entry)
    if name_of(name) not in index:
        ids = dict.fromkeys([*config.registry.roles, *BOARDS, *SETTINGS, *config.boards])
        raise UserError(unknown("role, board or setting", name, list(ids)))
    return index[name_of(name)]


def suggested_decks(script: Script, config: Config, players: int) -> Iterator[tuple[str, str]]:
    """Each level's deck in words, with the command that plays it."""
    for level in LEVELS:
        suggestion = suggest(config, players, level)
        label = script.term(f"level.{level}")
        counts = Counter(suggestion.cards)
        del counts[config.registry.filler]
        listed = ",".join(card if n == 1 else f"{n} {card}" for card, n in counts.items())
        command = f'narrator play --players {players} --roles "{listed}"'
        if rule_set := suggestion.rule_set or config.rules:
            command += f" --rules {rule_set}"
        yield script.term("reference.suggestion", label=label, roles=suggestion.cards), command


def _role(script: Script, role: str, roles: RoleSet) -> Entry:
    boards = [board.id for board in BOARDS.values() if role in board.specials]
    side = script.term(f"side.{roles[role].side}")
    details = [_pair(script, script.term(f"role.{role}"), side)]
    if 0 < len(boards) <= _MOST_BOARDS_LISTED:
        details.append(script.term("reference.on_boards", list=script.join(boards)))
    about = script.public(f"about.{role}", {}).text
    return Entry("roles", role, script.term(f"role.{role}"), about, tuple(details))


def _seats(script: Script, board: Board, roles: RoleSet) -> str:
    sentences = []
    for size in board.sizes:
        cards = with_villagers(board.specials, size, roles)
        sentences.append(script.term("reference.board", sizes=size, roles=cards))
        if spare := len(cards) - seats_for(cards, roles):
            sentences.append(script.public("opening.spare", {"count": spare}).text)
    return script.term("list.space").join(sentences)


def _rules_of(script: Script, board: Board) -> tuple[str, ...]:
    rule_set = [script.term("reference.played_by", id=board.rules)] if board.rules else []
    return (*rule_set, *(_rule(script, key, value) for key, value in board.house.items()))


def _own_board(script: Script, name: str, config: Config) -> Entry:
    # This raises if the board cannot be dealt.
    cards_for(Config(board=name, boards=config.boards, definitions=config.definitions))
    board = board_named(name, config)
    seats = _seats(script, board, config.registry.roles)
    return Entry("own_boards", name, name, seats, _rules_of(script, board))


def _setting(script: Script, key: str) -> Entry:
    details = []
    for value in SETTINGS[key]:
        text = script.rule_value(key, value)
        if sets := [name for name, rules in RULE_SETS.items() if getattr(rules, key) == value]:
            text = script.term("reference.default_in", text=text, list=script.join(sets))
        details.append(_pair(script, f"{key}={spelt(value)}", text))
    if limit := NUMBER_LIMITS.get(key):
        details[1:] = [_pair(script, f"{key}=N", script.term("reference.up_to", number=limit))]
    return Entry("settings", key, key, script.term(f"setting.{key}"), tuple(details))


def _rule(script: Script, key: str, value: Value) -> str:
    meaning = _pair(script, script.term(f"setting.{key}"), script.rule_value(key, value))
    return script.term("reference.heading", name=meaning, id=f"{key}={spelt(value)}")


def _pair(script: Script, name: str, text: str) -> str:
    return script.term("reference.entry", name=name, text=text)


def _described(key: str) -> str:
    return Config.model_fields[key].description or ""


def with_current_tables(page: str) -> str:
    """The page, with each table between `<!-- table: NAME -->` and `<!-- end -->` written anew."""
    tables = _tables(load_script("en"))
    return _TABLE.sub(lambda found: found[1] + tables[found[2]] + found[3], page)


def _tables(script: Script) -> dict[str, str]:
    config = Config()
    listed, cards = list(entries(script, config)), config.registry.roles
    roles = [(f"`{e.id}`", cards[e.id].side, e.text) for e in listed if e.section == "roles"]
    boards = [
        (f"`{e.id}`", "; ".join((e.name, *e.aliases)), e.text, _rule_cell(BOARDS[e.id]))
        for e in listed
        if e.section == "boards"
    ]
    wiring_last = sorted(KEYS, key=HardwareSettings.model_fields.__contains__)
    settings = [(f"`{key}`", _default(key), _described(key)) for key in wiring_last]
    return {
        "roles": _markdown(("Role", "Side", "Rule"), roles),
        "boards": _markdown(("Board", "Also called", "Cards", "Rules"), boards),
        "rules": _markdown(("Setting", "Meaning", *RULE_SETS), _rule_rows(script)),
        "settings": _markdown(("Setting", "Default", "Meaning"), settings),
    }


def _rule_cell(board: Board) -> str:
    house = (f"{key}={spelt(value)}" for key, value in board.house.items())
    return ", ".join(f"`{each}`" for each in (board.rules or "classic", *house))


def _rule_rows(script: Script) -> Iterator[tuple[str, ...]]:
    for key, values in SETTINGS.items():
        meaning = script.term(f"setting.{key}")
        if limit := NUMBER_LIMITS.get(key):
            meaning += f": `0` ({script.rule_value(key, 0)}), or up to `{limit}`"
        elif not isinstance(values[0], bool):
            ways = (f"`{value}` ({script.rule_value(key, value)})" for value in values)
            meaning += ": " + ", ".join(ways)
        chosen = (f"`{spelt(getattr(rules, key))}`" for rules in RULE_SETS.values())
        yield f"`{key}`", meaning, *chosen


def _default(key: str) -> str:
    default = Config.model_fields[key].default
    text = ",".join(map(str, default)) if isinstance(default, tuple) else spelt(default)
    return "" if default in (None, (), {}) else f"`{text}`"


def _markdown(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(with_current_tables(path.read_text("utf-8")), "utf-8")
