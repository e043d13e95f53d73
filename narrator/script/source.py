"""The files of a script, read into tables. Any TOML file in a folder may hold any table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from narrator.common.errors import UserError, quoted, unknown
from narrator.common.files import check_folder, read_text, read_toml
from narrator.common.text import name_of, plain

PACK_VERSION = 1
MAX_FILES = 100
MAX_LINE_CHARACTERS = 2000
MAX_WORDINGS = 1000
# A key with this suffix is the singular: `dawn.dead_one` replaces `dawn.dead` for one death.
SINGULAR = "_one"
LINE_TABLES = ("public", "private", "terms")
WITHOUT_KEYS = "without_keys"  # Pages show its wordings in place of those in `public`.
DOCTOR = "doctor"  # These are the words of `narrator doctor`, which no game uses.
PHRASE_TABLES = ("phrases", "words", "numbers")
SENTENCE_TABLES = ("sentences", "vocabulary")
ROLE = "role"  # Each table under this one defines a role, in a pack as in a settings file.

Tables = dict[str, dict[str, Any]]


class RoleTable(NamedTuple):
    """A role's definition as it was written, which has yet to be checked."""

    file: Path
    name: str
    table: object


def take_roles(file: Path, document: dict[str, Any]) -> list[RoleTable]:
    """Take the roles out of a file's tables."""
    keys = [key for key, value in document.items() if name_of(key) == ROLE and type(value) is dict]
    return [RoleTable(file, *role) for key in keys for role in document.pop(key).items()]


def roles_in_folder(folder: Path) -> list[RoleTable]:
    """Only the files that may hold a role are parsed, since this is asked at every start."""
    paths = toml_files(folder)[:MAX_FILES]
    likely = [path for path in paths if re.search(ROLE, read_text(path), re.IGNORECASE)]
    return [role for path in likely for role in take_roles(path, read_toml(path))]


def _several(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _spoken(value: object) -> object:
    return " ".join(plain(value).split()) if isinstance(value, str) else value


Text = Annotated[str, Field(max_length=MAX_LINE_CHARACTERS)]
Wordings = Annotated[
    list[Text], Field(min_length=1, max_length=MAX_WORDINGS), BeforeValidator(_several)
]
Phrase = Annotated[str, Field(max_length=100), BeforeValidator(_spoken)]
PhraseList = Annotated[list[Phrase], Field(max_length=MAX_WORDINGS), BeforeValidator(_several)]

Template = Annotated[str, Field(max_length=MAX_LINE_CHARACTERS), BeforeValidator(_spoken)]
Templates = Annotated[list[Template], Field(max_length=MAX_WORDINGS), BeforeValidator(_several)]


class Sheet(BaseModel):
    """One file. Nested tables have been flattened to dotted keys."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    pack: dict[str, str | int] = {}
    public: dict[str, Wordings] = {}
    without_keys: dict[str, Wordings] = {}
    private: dict[str, Wordings] = {}
    terms: dict[str, Wordings] = {}
    page: dict[str, Text] = {}
    doctor: dict[str, Text] = {}
    phrases: dict[str, PhraseList] = {}
    words: dict[str, PhraseList] = {}
    numbers: dict[str, PhraseList] = {}
    spellings: dict[str, Text] = {}
    sentences: dict[str, Templates] = {}
    vocabulary: dict[str, Templates] = {}


TABLES = tuple(Sheet.model_fields)
_MENDS = {
    "string_type": "should be text in quotes",
    "list_type": "should be text in quotes, or a list of texts",
    "too_short": "is empty",
    "too_long": "has more than {max_length} entries",
    "string_too_long": "is longer than {max_length} characters",
}


@dataclass
class Source:
    """Packs laid over each other, remembering the file that each key came from."""

    tables: Tables = field(default_factory=lambda: {table: {} for table in TABLES})
    files: dict[tuple[str, str], Path] = field(default_factory=dict)
    roles: list[RoleTable] = field(default_factory=list)  # Only a folder as it was read has these.

    def overlaid(self, other: "Source") -> "Source":
        """Lay `other` over this source.

        Replacing a line also drops its old singular, which would otherwise hide the new wording.
        Its old wording without keys goes too, since that is in another voice or another language.
        """
        stale = {(table, key + SINGULAR) for table, key in other.files if table in LINE_TABLES}
        stale |= {(WITHOUT_KEYS, key) for table, key in (*other.files, *stale) if table == "public"}
        return self.without(stale)._joined(other)

    def without(self, keys: set[tuple[str, str]]) -> "Source":
        tables = {
            name: {key: value for key, value in table.items() if (name, key) not in keys}
            for name, table in self.tables.items()
        }
        return Source(tables, {key: path for key, path in self.files.items() if key not in keys})

    def _joined(self, other: "Source") -> "Source":
        tables = {name: self.tables[name] | other.tables[name] for name in TABLES}
        return Source(tables, self.files | other.files)

    def texts(self, table: str, key: str) -> list[str]:
        """Every wording or phrase under a key, if there is one."""
        value = self.tables[table].get(key, [])
        return value if isinstance(value, list) else [value]

    def place(self, table: str, key: str) -> str:
        return _place(self.files[table, key], table, key)


def read_folder(folder: Path) -> Source:
    return _gathered(folder, _validated)


def read_shipped(folder: Path) -> Source:
    """Like `read_folder`, but skips validation for speed, since the tests check these files."""
    return _gathered(folder, _listed)


def toml_files(folder: Path) -> list[Path]:
    check_folder(folder)
    return sorted(p for p in folder.glob("*.[tT][oO][mM][lL]") if not p.name.startswith("."))


def _gathered(folder: Path, shaped: Callable[[Path, Tables], Tables]) -> Source:
    if not (paths := toml_files(folder)):
        raise UserError(f"{folder}: is not a folder with .toml files in it")
    if len(paths) > MAX_FILES:
        raise UserError(f"{folder}: has more than {MAX_FILES} .toml files")
    source = Source()
    for path in paths:
        source.roles += take_roles(path, document := read_toml(path))
        for table, entries in shaped(path, _read_tables(path, document)).items():
            for key, value in entries.items():
                if other := source.files.get((table, key)):
                    raise UserError(
                        f"{_place(path, table, key)}: is also in {other.name}; keep one"
                    )
                source.tables[table][key], source.files[table, key] = value, path
    return source


def _read_tables(path: Path, document: dict[str, Any]) -> Tables:
    tables: Tables = {name: {} for name in TABLES}
    for parts, value in _leaves(document):
        table, _, key = ".".join(map(name_of, parts)).partition(".")
        # A top-level `words` list, outside any table, holds the recogniser's decoys.
        if (table, key) == ("words", ""):
            table, key = "phrases", "decoys"
        if not key:
            raise UserError(f"{path}: {quoted(table)} needs a table above it, such as [public]")
        if key in tables.setdefault(table, {}):
            raise UserError(f"{_place(path, table, key)}: is there twice; keep one")
        tables[table][key] = value
    return tables


def _leaves(table: dict[str, Any], *above: str) -> Iterator[tuple[list[str], Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, *above, key)
        else:
            yield [*above, key], value


def _listed(_: Path, tables: Tables) -> Tables:
    listed = (*LINE_TABLES, WITHOUT_KEYS, *PHRASE_TABLES, *SENTENCE_TABLES)
    return tables | {t: {k: _several(value) for k, value in tables[t].items()} for t in listed}


def _validated(path: Path, tables: Tables) -> Tables:
    # The version comes first: a later format may well break the other rules.
    if plain(str(version := tables["pack"].get("version", PACK_VERSION))) != str(PACK_VERSION):
        raise UserError(
            f"{path}: pack.version is {quoted(version)}, and this narrator reads version "
            f"{PACK_VERSION}; upgrade narrator"
        )
    for table in tables:
        if "side" in tables[table] and table not in ("page", "spellings"):
            raise UserError(f"{path}: {quoted(table)}: a role's heading looks like [role.healer]")
        if table not in TABLES:
            raise UserError(f"{path}: {unknown('table', table, (*TABLES, ROLE))}")
    try:
        return Sheet.model_validate(tables).model_dump()
    except ValidationError as error:
        first = error.errors()[0]
        table, key = map(str, first["loc"][:2])
        mend = _MENDS.get(first["type"], "is not valid").format_map(first.get("ctx", {}))
        raise UserError(f"{_place(path, table, key)}: {mend}") from None


def _place(path: Path, table: str, key: str) -> str:
    return f"{path}: {table}.{quoted(key)[1:-1] if len(key) > 80 else key}"
