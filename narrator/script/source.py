"""The files of a script pack, validated. Any TOML file in the folder may hold any table."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from narrator.errors import UserError, quoted, unknown
from narrator.files import read_toml
from narrator.text import name_of, plain

PACK_VERSION = 1
MAX_FILES = 100
MAX_LINE_CHARACTERS = 2000
MAX_WORDINGS = 1000


def _several(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _spoken(value: object) -> object:
    return " ".join(plain(value).split()) if isinstance(value, str) else value


Text = Annotated[str, Field(max_length=MAX_LINE_CHARACTERS)]
Wordings = Annotated[
    list[Text], Field(min_length=1, max_length=MAX_WORDINGS), BeforeValidator(_several)
]
Phrase = Annotated[str, Field(min_length=1, max_length=100), BeforeValidator(_spoken)]
PhraseList = Annotated[list[Phrase], Field(max_length=MAX_WORDINGS), BeforeValidator(_several)]


class Sheet(BaseModel):
    """One file. Nested tables have been flattened to dotted keys."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    pack: dict[str, str | int] = {}
    public: dict[str, Wordings] = {}
    private: dict[str, Wordings] = {}
    terms: dict[str, Wordings] = {}
    page: dict[str, Text] = {}
    phrases: dict[str, PhraseList] = {}
    words: dict[str, PhraseList] = {}
    numbers: dict[str, PhraseList] = {}
    spellings: dict[str, Text] = {}


TABLES = tuple(Sheet.model_fields)


@dataclass
class Source:
    """Packs laid over each other, remembering the file that each key came from."""

    tables: dict[str, dict[str, Any]] = field(default_factory=lambda: {t: {} for t in TABLES})
    files: dict[tuple[str, str], Path] = field(default_factory=dict)

    def overlaid(self, other: "Source") -> "Source":
        tables = {name: self.tables[name] | other.tables[name] for name in TABLES}
        return Source(tables, self.files | other.files)


def read_folder(folder: Path) -> Source:
    paths = sorted(p for p in folder.glob("*.[tT][oO][mM][lL]") if not p.name.startswith("."))
    if not paths:
        raise UserError(f"{folder}: is not a folder with .toml files in it")
    if len(paths) > MAX_FILES:
        raise UserError(f"{folder}: has more than {MAX_FILES} .toml files")
    source = Source()
    for path in paths:
        sheet = _read_sheet(path)
        for table in TABLES:
            for key, value in getattr(sheet, table).items():
                if other := source.files.get((table, key)):
                    raise UserError(f"{path}: {table}.{key} is also in {other.name}; keep one")
                source.tables[table][key], source.files[table, key] = value, path
    return source


def _read_sheet(path: Path) -> Sheet:
    raw = {name_of(name): table for name, table in read_toml(path).items()}
    if isinstance(raw.get("words"), list):  # a bare word list holds the recogniser's decoys
        raw.setdefault("phrases", {})["decoys"] = raw.pop("words")
    for name, table in raw.items():
        if name not in TABLES or not isinstance(table, dict):
            raise UserError(f"{path}: {unknown('table', name, TABLES)}")
    try:
        sheet = Sheet.model_validate({name: _flat(table) for name, table in raw.items()})
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"][:2]))
        raise UserError(f"{path}: {key}: {first['msg'].lower()}") from None
    if (version := sheet.pack.get("version", PACK_VERSION)) != PACK_VERSION:
        raise UserError(
            f"{path}: pack.version is {quoted(version)}, and this narrator reads version "
            f"{PACK_VERSION}; upgrade narrator"
        )
    return sheet


def _flat(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in table.items():
        name = prefix + key.strip().lower()
        flat |= _flat(value, f"{name}.") if isinstance(value, dict) else {name: value}
    return flat
