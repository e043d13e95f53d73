"""Lines filled with made-up details, to be tried outside a game."""

from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.cues import Detail
from narrator.script.source import LINE_TABLES, SINGULAR, WITHOUT_KEYS
from narrator.script.wording import COUNTED, PLACEHOLDER, Script

_SEVERAL: dict[str, Detail] = {
    "seat": 2,
    "target": 7,
    "seats": (2, 5, 12),
    "targets": (3, 7),
    "role": "werewolf",
    "a_role": "seer",
    "roles": ("werewolf", "werewolf", "seer"),
    "gift": "gun",
    "count": 3,
    "votes": 2.5,
    "host": "192.168.1.20",
    "port": "8080",
    "code": "4 8 1 5",
}
_ONE: dict[str, Detail] = {"seats": (2,), **dict.fromkeys(COUNTED, 1)}
_ANY_OTHER = 2


def find_line(script: Script, name: str) -> tuple[str, str]:
    """The table and key for `dawn.dead` or `public.dawn.dead`. Public lines come first."""
    tables = (WITHOUT_KEYS, *LINE_TABLES[::-1])
    keys = [(table, key) for table in tables for key in script.source.tables[table]]
    by_name = {key: (table, key) for table, key in keys}
    if found := (by_name | {".".join(key): key for key in keys}).get(name_of(name)):
        return found
    raise UserError(unknown("line", name, by_name).partition("; choose from")[0])


def sample(script: Script, table: str, key: str) -> list[str]:
    """Each wording of the line, as a game would give it."""
    wordings = script.source.texts(table, key)
    known = _SEVERAL | {"brief": script.term("brief.seer")}
    known |= _ONE if key.endswith(SINGULAR) else {}
    names = PLACEHOLDER.findall(" ".join(wordings + script.source.texts("public", key)))
    details = {name: known.get(name, _ANY_OTHER) for name in names}
    if table in ("public", WITHOUT_KEYS):
        lines = [script.public(key, details, night) for night in range(1, len(wordings) + 1)]
        return [line.text if table == "public" else line.without_keys for line in lines]
    return [script.private(key, **details) if table == "private" else script.term(key, **details)]
