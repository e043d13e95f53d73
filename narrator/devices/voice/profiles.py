"""Voice profiles: the shipped ones, and the host's own."""

import importlib.util
import os
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from narrator.common import paths
from narrator.common.errors import UserError, quoted, unknown
from narrator.common.files import read_toml
from narrator.devices import models

WORDS_PER_MINUTE = 175  # This is eSpeak's default speed.
_SHAPES = {
    "language": "should be a code such as en or zh",
    "voice": "should be a name, with no spaces or folders",
}


class VoiceProfile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    language: Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}([-_][a-z0-9]+)*$")]
    engine: Literal["piper", "espeak"]
    voice: Annotated[str, StringConstraints(pattern=r"^\w[\w+.-]*$", max_length=80)]
    pace: float = Field(1.0, ge=0.5, le=2)
    default: bool = False
    description: str = Field("", max_length=200)
    sample: str = Field("1… 2… 3!", max_length=500)

    @property
    def model(self) -> Path | None:
        return models.find_piper(self.voice, own_folder())

    @property
    def missing(self) -> str | None:
        """What has to be done before it can speak."""
        if self.engine == "espeak":
            return None
        if not importlib.util.find_spec("piper"):
            return "install the `piper` extra"
        if self.model:
            return None
        if any(model.name == self.voice for model in models.catalogue()):
            return f"run `narrator models {self.voice}`"
        return f"put {self.voice}.onnx and {self.voice}.onnx.json in {own_folder()}"


def own_folder() -> Path:
    return paths.home() / "voices"


def profiles() -> dict[str, VoiceProfile]:
    """All profiles by name. The host's come first, and hide shipped ones of the same name."""
    found: dict[str, VoiceProfile] = {}
    for folder in (own_folder(), paths.shipped("voices")):
        if not os.access(folder, os.R_OK | os.X_OK):
            continue  # A box needs a shipped voice to say that its data folder cannot be read.
        for file in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
            found.setdefault(_folded(file.stem), _read(file))
    return found


def named(name: str) -> VoiceProfile:
    known = profiles()
    if _folded(name) not in known:
        paths.check_home(own_folder().name)
        raise UserError(unknown("voice", name, known))
    return known[_folded(name)]


def choose(language: str, name: str | None) -> VoiceProfile:
    """The named voice if it is installed and speaks the language, or else the best that does."""
    wanted = [named(name)] if name else []
    usable = _usable(language).values()
    ranked = sorted(usable, key=lambda p: (p not in wanted, not p.default, p.engine != "piper"))
    return ranked[0] if ranked else espeak_for(language)


def another_voice(language: str, name: str | None) -> str | None:
    """The name of the best voice that differs from the one that `choose` gives."""
    taken = choose(language, name)
    others = {other: p for other, p in _usable(language).items() if p != taken}
    # A high-quality Piper voice is slow to render, so it comes after the others.
    ranks = {other: (p.engine != "piper", p.voice.endswith("high")) for other, p in others.items()}
    return min(ranks, key=ranks.__getitem__, default=None)


def espeak_for(language: str) -> VoiceProfile:
    for profile in _speaking(language).values():
        if profile.engine == "espeak":
            return profile
    code = language.casefold().replace("_", "-")
    return VoiceProfile.model_construct(language=code, engine="espeak", voice=code)


def _usable(language: str) -> dict[str, VoiceProfile]:
    return {name: profile for name, profile in _speaking(language).items() if not profile.missing}


def _speaking(language: str) -> dict[str, VoiceProfile]:
    base = models.base_language(language)
    return {name: p for name, p in profiles().items() if models.base_language(p.language) == base}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _read(file: Path) -> VoiceProfile:
    table = {_folded(key): value for key, value in read_toml(file).items()}
    for key in ("language", "engine", "pace"):
        if isinstance(table.get(key), str):
            table[key] = _folded(table[key])
    for key in table.keys() - VoiceProfile.model_fields.keys():
        raise UserError(f"{file}: {unknown('key', key, VoiceProfile.model_fields)}")
    try:
        return VoiceProfile.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        key, cause = str(first["loc"][0]), first["msg"].removeprefix("Input ")
        if first["type"] == "missing":
            raise UserError(f"{file}: {key} is missing") from None
        if first["type"] == "string_pattern_mismatch":
            cause = _SHAPES[key]
        raise UserError(f"{file}: {key} = {quoted(table[key])}: {cause}") from None
