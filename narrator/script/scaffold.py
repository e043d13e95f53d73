"""A new pack: a shipped script with every line commented out, so that it changes nothing yet."""

import re
from pathlib import Path

from narrator.common.errors import UserError
from narrator.common.files import read_text
from narrator.script.pack import REFERENCE, language_folder, languages
from narrator.script.source import PACK_VERSION, toml_files

_PACK_TABLE = re.compile(r"^\[pack\]\n(.+\n)*\n?", re.MULTILINE)
_ENTRY = re.compile(r"^(?!#|\[[\w.]+\]|$)", re.MULTILINE)
_INTRODUCTION = """\
# To change a line in the other files, take away the "# " before it and write your own words.
# Keep each {placeholder} as it is, and save as UTF-8. `narrator script check` finds mistakes.
"""


def scaffold(folder: Path, language: str) -> None:
    if toml_files(folder):
        raise UserError(f"{folder}: already has .toml files; name a new folder")
    base = language_folder(language if language in languages() else REFERENCE)
    sheets = {
        path.name: _ENTRY.sub("# ", _PACK_TABLE.sub("", read_text(path)))
        for path in toml_files(base)
    }
    sheets["pack.toml"] = (
        f'{_INTRODUCTION}\n[pack]\nversion = {PACK_VERSION}\nlanguage = "{language}"\n'
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in sheets.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise UserError(f"{folder}: cannot be written: {error.strerror}") from None
