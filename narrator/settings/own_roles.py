"""Gathering the roles that a host has written, from his settings file and his pack."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from narrator.common.errors import UserError, quoted
from narrator.common.text import name_of
from narrator.roles import registry_with
from narrator.roles.boards import role_named
from narrator.roles.written.reading import from_json, shipped_definitions
from narrator.script.expected import Expected
from narrator.script.pack import load_script, own_roles
from narrator.script.role_clashes import names_of
from narrator.script.source import RoleTable

Definitions = tuple[str, ...]  # Each is a role's definition, as JSON.


def gathered(tables: Iterable[RoleTable], saved: Definitions | None = None) -> Definitions:
    """A saved game brings its own roles, and no fault in those of the files may keep it shut."""
    if not (tables := list(tables)):
        return saved or ()
    own = own_roles()
    own.keep(map(from_json, saved or ()))
    for table in tables:
        with suppress(*(() if saved is None else (UserError,))):
            own.add(table)
    return tuple(role.as_json() for role in own.roles.values())


def role_id(name: str, definitions: Definitions) -> str:
    """Find a role by its id or by any of its Chinese names, and a written one by any name."""
    roles = registry_with(definitions).roles
    written = {role.id: role for role in (*shipped_definitions(), *map(from_json, definitions))}
    by_name = {each: role.id for role in written.values() for each in names_of(role)}
    if not name.isascii():
        sayings = load_script("zh").parser(Expected()).sentences.names_of_roles()
        coded = {w.replace(" ", ""): r for r in sayings if r not in written for w in sayings[r]}
        by_name = coded | by_name
    found = by_name.get(name_of(name)) or by_name.get(name_of(name.strip(" 个")))
    return role_named(found or name, roles)


def refuse_misplaced_role(file: Path, key: str, value: object) -> None:
    """Refuse a role that stands under the wrong heading, and say which is right."""
    if not isinstance(value, dict) or name_of(key) == "boards":
        return
    inner = {name: table for name, table in value.items() if isinstance(table, dict)}
    if name_of(key) == "roles" and inner:
        name = next(iter(inner))
    elif "side" in map(name_of, value):
        name = key
    else:
        return
    raise UserError(f"{file}: {quoted(key)}: a role's heading is [role.{quoted(name)[1:-1]}]")
