"""Reading the files that people edit, and writing files that a power cut cannot tear."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from narrator.common.errors import UserError
from narrator.common.limits import check_nesting, check_toml_text, too_deep

MAX_FILE_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """UTF-8 text, with or without a BOM, with any line ends."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > MAX_FILE_BYTES:
        raise UserError(f"{path}: is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in raw:
        raise UserError(f"{path}: the encoding is UTF-16, not UTF-8; save it as UTF-8")
    try:
        return re.sub(r"\r\n?", "\n", raw.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{path}: line {line} is in another encoding than UTF-8; save it as UTF-8"
        ) from None


def read_toml(path: Path) -> dict[str, Any]:
    # Pasted text brings wide and no-break spaces, which TOML allows only inside strings.
    text = re.sub("[\u00a0\u3000]", " ", read_text(path))
    check_toml_text(text, path)
    try:
        tables = tomllib.loads(text)
    except RecursionError:
        raise too_deep(path) from None
    except ValueError as error:
        unquoted = "Invalid value" in str(error)
        hint = '; words need straight quotes, as in key = "word"' if unquoted else ""
        raise UserError(f"{path}: is not valid TOML: {error}{hint}") from None
    check_nesting(tables, path)
    return tables


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be read, which `glob` would pass off as an empty one.

    It need not exist.
    """
    try:
        # Going through "." needs the right to enter the folder, as well as the right to list it.
        os.scandir(f"{folder}{os.sep}.").close()
    except FileNotFoundError:
        return
    except OSError as error:
        if isinstance(error, NotADirectoryError) and folder.exists():
            raise UserError(f"{folder}: is a file, not a folder") from None
        raise UserError(f"{folder}: the folder cannot be read: {error.strerror}") from None


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step. Only its owner can read it. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
