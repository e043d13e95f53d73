"""Finding a language's script and laying a host's pack over it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from os.path import isdir
from pathlib import Path

from narrator.common.errors import UserError, quoted, unknown
from narrator.common.paths import shipped
from narrator.common.text import name_of
from narrator.roles.written.reading import from_json, shipped_definitions
from narrator.script.phrases import Phrases
from narrator.script.role_clashes import OwnRoles
from narrator.script.role_words import with_roles
from narrator.script.scenes import SCENES, unsuitable_scenes
from narrator.script.source import (
    SENTENCE_TABLES,
    RoleTable,
    Source,
    read_folder,
    read_shipped,
    roles_in_folder,
)
from narrator.script.wording import Script

REFERENCE = "en"  # This language defines the ids and the placeholders of every line.
PACKS = "packs"
# Each of these lines tells a special case of another, which is all that an older pack rewords.
_SPECIAL_CASES = {"story.died.guarded_and_saved": "story.died.wolves"}


def languages() -> list[str]:
    return [name for name in _folders(shipped("scripts")) if name != PACKS]


def shipped_packs(language: str) -> list[str]:
    """A pack in another language than English has that language's code after its name."""
    names = (name.partition("_") for name in _folders(shipped("scripts") / PACKS))
    return [name for name, _, code in names if (code or REFERENCE) == language]


def pack_folder(pack: Path, language: str | None = None) -> Path:
    """A host's folder, or the name of a pack that ships, in this language if it has it."""
    if isdir(pack) or len(pack.parts) > 1:  # noqa: PTH112 (pathlib raises on a long name)
        return pack
    names = _folders(shipped("scripts") / PACKS)
    if (in_language := f"{name_of(pack.name)}_{language}") in names:
        return shipped("scripts") / PACKS / in_language
    if name_of(pack.name) not in names:
        raise UserError(f"{pack}: is not a folder; {unknown('pack', pack, names)}")
    return shipped("scripts") / PACKS / name_of(pack.name)


def load_script(
    language: str | None, pack: Path | None = None, definitions: Iterable[str] | None = None
) -> Script:
    """With no language given, the pack's own, or else English. A faulty pack is refused.

    `definitions` are all of the host's own roles, which the settings have gathered and checked.
    Without them, the script has the lines of the pack's own roles.
    """
    opened = open_pack(pack, language) if pack else None
    if opened and (found := opened.faults(of_roles_too=definitions is None)):
        more = f" (and {len(found) - 1} more: see `narrator script check`)"
        raise UserError(found[0] + more if len(found) > 1 else found[0])
    if opened and language in (None, opened.language):  # Its lines apply only to its own language.
        script = opened.script
    else:
        script = _script(language or REFERENCE, _language(language or REFERENCE))
    if definitions is None:
        roles = [*opened.roles[0].roles.values()] if opened and opened.own.roles else []
    else:
        roles = [*map(from_json, definitions)]
    return with_roles(script, roles) if roles else script


def own_roles() -> OwnRoles:
    """An empty set of a host's roles, to be checked against the shipped scripts."""
    codes = sorted(languages(), key=lambda code: code != REFERENCE)
    return OwnRoles([_bare_script(code, _language(code)) for code in codes])


def pack_roles(pack: Path, language: str | None) -> list[RoleTable]:
    """The packs that ship define no role, so they are not read."""
    folder = pack_folder(pack, language)
    return [] if folder.parent == shipped("scripts") / PACKS else roles_in_folder(folder)


@dataclass(frozen=True)
class Pack:
    """A folder that has been read, and may yet have faults."""

    folder: Path
    language: str
    own: Source

    @property
    def adds_language(self) -> bool:
        return self.language not in languages()

    @property
    def english(self) -> Source:
        return _language(REFERENCE)

    @cached_property
    def script(self) -> Script:
        if not self.adds_language:
            base = _language(self.language).without(unsuitable_scenes(self.own))
            return _script(self.language, base.overlaid(_with_special_cases(self.own)))
        # English fills the gaps, but not with its decoys, sentences or scenes.
        sentences = {key for key in self.english.files if key[0] in SENTENCE_TABLES}
        # Without words of its own for a group, the language lists the group's seats.
        groups = {("terms", "everyone"), ("terms", "everyone_else")}
        scenes = {("public", scene) for scene in SCENES.values()}
        base = self.english.without({("phrases", "decoys"), *sentences, *groups, *scenes})
        return _script(self.language, base.overlaid(_with_special_cases(self.own)))

    @cached_property
    def roles(self) -> tuple[OwnRoles, list[str]]:
        """The sound ones among the roles that it defines, and a fault of each of the others."""
        roles, found = own_roles(), []
        for table in self.own.roles:
            try:
                roles.add(table)
            except UserError as error:
                found.append(str(error))
        return roles, found

    def faults(self, of_roles_too: bool = True) -> list[str]:
        from narrator.script.faults import clashes, faults

        found = [*faults(self.own, self.english)]
        sound = replace(self, own=self.own.without({key for key, _ in found}))
        return [
            *(f"{self.own.place(*key)}: {fault}" for key, fault in found),
            *clashes(sound.own, sound.script.source, sound.script.phrases),
            *(self.roles[1] if of_roles_too and self.own.roles else ()),
        ]


def _with_special_cases(own: Source) -> Source:
    """A pack's general line also tells the special case, so that it keeps its voice there."""
    filled = own.without(set())
    for special, general in _SPECIAL_CASES.items():
        if ("public", general) in own.files and ("public", special) not in own.files:
            filled.tables["public"][special] = own.tables["public"][general]
            filled.files["public", special] = own.files["public", general]
    return filled


def open_pack(pack: Path, language: str | None) -> Pack:
    """`language` is for a pack that names none."""
    own = read_folder(folder := pack_folder(pack, language))
    if "language" in own.tables["pack"]:
        language = language_code(own.tables["pack"]["language"], own.place("pack", "language"))
        own.tables["pack"]["language"] = language
    return Pack(folder, language or REFERENCE, own)


def language_named(value: object) -> str:
    """The code for a name such as "Mandarin" or "zh-CN"."""
    code = name_of(str(value))
    aliases = {"english": "en", "chinese": "zh", "mandarin": "zh", "中文": "zh"}
    return aliases.get(code, re.sub("^(en|zh)_.*", r"\1", code))


def language_code(written: object, place: str) -> str:
    """As `--language` would take it."""
    code = language_named(written)
    if not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,8}){0,2}", code):
        raise UserError(f"{place}: {quoted(written)} is not a language code, such as fr or pt-BR")
    return code


def language_folder(language: str) -> Path:
    if language not in languages():
        raise UserError(unknown("language", language, languages()))
    return shipped("scripts") / language


@cache
def _language(language: str) -> Source:
    return read_shipped(language_folder(language))


def _folders(parent: Path) -> list[str]:
    return sorted(path.name for path in parent.iterdir() if path.is_dir())


def _script(language: str, source: Source) -> Script:
    return with_roles(_bare_script(language, source), shipped_definitions())


def _bare_script(language: str, source: Source) -> Script:
    tables = source.tables
    phrases = Phrases(
        names=tables["phrases"]["names"],
        seats=tables["phrases"]["seats"],
        fillers=tables["phrases"]["fillers"],
        numbers={int(number): ways for number, ways in tables["numbers"].items()},
        words=tables["words"],
        spellings=tables["spellings"],
        decoys=tables["phrases"].get("decoys", ()),
    )
    return Script(language, source, phrases)
