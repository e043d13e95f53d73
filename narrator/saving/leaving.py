"""Leaving a game: one last try to save it, a rescue if that fails, and the truth about both."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from narrator.common import paths
from narrator.saving.checksums import encode
from narrator.saving.journal import Journal
from narrator.saving.records import saved_from
from narrator.saving.session import Session
from narrator.saving.unfinished import described, resume_command
from narrator.script.wording import Script


def leave(session: Session, script: Script) -> list[str]:
    """Close the session, and return what the host is to be told."""
    session.close()
    if not session.journal.is_saved:
        return list(_what_is_lost(session.journal, script))
    if not session.game.state.agenda:
        return []  # The game has ended, so there is nothing to go on with.
    return [script.term("saved", command=resume_command(session.journal.path))]


def spare_folders() -> list[Path]:
    """These are often on other disks than the journal. The last is in memory, on Linux."""
    folders = [paths.home()]
    with suppress(OSError):  # Python finds no temporary folder if all of them are full.
        folders.append(Path(tempfile.gettempdir()))
    return [*folders, Path("/dev/shm")]


def _what_is_lost(journal: Journal, script: Script) -> Iterator[str]:
    why = script.term("unsaved.removed") if journal.was_removed else journal.trouble
    yield script.term("unsaved.why", path=str(journal.path), why=why)
    if journal.records and not journal.was_removed:
        stage = described(saved_from(journal.path, journal.records)).stage(script)
        yield script.term("unsaved.partly", stage=stage, command=resume_command(journal.path))
    else:
        yield script.term("unsaved.nothing")
    if copy := _rescue(encode([*journal.records, *journal.backlog])[0]):
        yield script.term("unsaved.rescued", path=str(copy), command=resume_command(copy))


def _rescue(content: bytes) -> Path | None:
    """Only its owner can read the file, and it never takes the place of another."""
    for folder in spare_folders():
        try:
            descriptor, name = tempfile.mkstemp(".jsonl", "narrator-rescued-", folder)
        except OSError:
            continue
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            return Path(name)
        except OSError:
            with suppress(OSError):
                Path(name).unlink()
    return None
