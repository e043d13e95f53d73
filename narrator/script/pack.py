"""Finding a language's script and laying a host's pack over it."""

from pathlib import Path

from narrator.errors import UserError, unknown
from narrator.paths import shipped
from narrator.script.phrases import Phrases
from narrator.script.source import Source, read_folder
from narrator.script.wording import Script
from narrator.settings import Config

REFERENCE = "en"  # it defines the ids and the placeholders of every line
PACKS = "packs"


def languages() -> list[str]:
    return sorted(p.name for p in shipped("scripts").iterdir() if p.is_dir() and p.name != PACKS)


def pack_folder(pack: Path) -> Path:
    """A host's folder, or the name of a pack that ships."""
    built_in = shipped("scripts") / PACKS / pack.name
    return built_in if not pack.is_dir() and pack == Path(pack.name) and built_in.is_dir() else pack


def script_for(config: Config) -> Script:
    chosen = config.language if "language" in config.model_fields_set else None
    return load_script(chosen, config.pack)


def load_script(language: str | None, pack: Path | None = None) -> Script:
    """With no language given, the pack's own, or else English."""
    own = read_folder(pack_folder(pack)) if pack else Source()
    spoken = str(own.tables["pack"].get("language", language or REFERENCE))
    if language and language != spoken:
        own, spoken = Source(), language  # a pack never leaks into another language
    if spoken not in languages() and not own.files:
        raise UserError(unknown("language", spoken, languages()))
    base = read_folder(shipped("scripts") / (spoken if spoken in languages() else REFERENCE))
    source = base.overlaid(own)
    return Script(spoken, source, _phrases(source))


def _phrases(source: Source) -> Phrases:
    tables = source.tables
    return Phrases(
        names=tables["phrases"]["names"],
        seats=tables["phrases"]["seats"],
        fillers=tables["phrases"]["fillers"],
        numbers={int(number): ways for number, ways in tables["numbers"].items()},
        words=tables["words"],
        spellings=tables["spellings"],
        decoys=tables["phrases"].get("decoys", ()),
    )
