"""A file of records that survives a power cut: one JSON object a line, only ever appended.

Each record carries a checksum that also covers all before it, so a changed, lost or repeated line
is noticed. A last line without its line end was being written when the power went, and is dropped.
"""

import json
import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from narrator.common.errors import UserError

MAX_JOURNAL_BYTES = 50_000_000  # This is generous: a long game of 40 players takes under 1 MB.
Record = dict[str, Any]


class Damaged(UserError):
    def __init__(self, path: Path, line: int, why: str) -> None:
        super().__init__(f"{path}: line {line} is damaged ({why}); the file was left untouched")


def _checksum(record: Record, before: int) -> int:
    return zlib.crc32(json.dumps(record).encode(), before)


class Journal:
    """Records wait in `backlog` while the disk refuses them, and go out with the next write."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self.path, self._descriptor = path, descriptor
        self.backlog: list[Record] = []
        self.trouble = ""  # This says why the last write failed, and is empty if it succeeded.
        self._size = self._sum = 0
        self._lead = b""

    @classmethod
    def create(cls, path: Path, first: Record) -> "Journal":
        """Raises FileExistsError rather than touch a file with anything in it."""
        _check_plain(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        journal = cls(path, os.open(path, os.O_RDWR | os.O_CREAT | _BINARY, 0o600))
        if os.fstat(journal._descriptor).st_size or not _lock(journal._descriptor):
            journal.close()
            raise FileExistsError(path)
        journal.write(first)
        _sync_folder(path.parent)
        return journal

    @classmethod
    def reopen(cls, path: Path) -> tuple["Journal", list[Record]]:
        journal = cls(path, _open(path, os.O_RDWR))
        try:
            if not _lock(journal._descriptor):
                raise UserError(f"{path}: another narrator is playing this game")
            return journal, journal._read()
        except UserError:
            journal.close()
            raise

    @classmethod
    def peek(cls, path: Path) -> list[Record]:
        journal = cls(path, _open(path, os.O_RDONLY))
        try:
            return journal._read()
        finally:
            journal.close()

    def write(self, *records: Record, sync: bool = True) -> bool:
        self.backlog += records
        total, lines = self._sum, [self._lead]
        for record in self.backlog:
            total = _checksum(record, total)
            lines.append(json.dumps(record | {"sum": total}).encode() + b"\n")
        try:
            self._append(b"".join(lines), sync)
        except OSError as error:
            self.trouble = error.strerror or str(error)
            with suppress(OSError):
                os.ftruncate(self._descriptor, self._size)
            return False
        self._size += sum(map(len, lines))
        self._sum, self._lead, self.trouble = total, b"", ""
        self.backlog.clear()
        return True

    def close(self) -> None:
        os.close(self._descriptor)

    def _append(self, content: bytes, sync: bool) -> None:
        if os.fstat(self._descriptor).st_size != self._size:
            os.ftruncate(self._descriptor, self._size)
        os.lseek(self._descriptor, self._size, os.SEEK_SET)
        while content:
            content = content[os.write(self._descriptor, content) :]
        if sync:
            os.fsync(self._descriptor)

    def _read(self) -> list[Record]:
        try:
            with os.fdopen(self._descriptor, "rb", closefd=False) as file:
                raw = file.read(MAX_JOURNAL_BYTES + 1)
        except OSError as error:
            raise UserError(f"{self.path}: cannot be read: {error.strerror}") from None
        if len(raw) > MAX_JOURNAL_BYTES:
            raise UserError(f"{self.path}: is over the limit of {MAX_JOURNAL_BYTES:,} bytes")
        records = []
        lines = raw.split(b"\n")
        for number, line in enumerate(lines[: raw.rstrip().count(b"\n") + 1], 1):
            ended = number < len(lines)
            try:
                records.append(self._parse(line))
            except ValueError as error:
                if ended:
                    raise Damaged(self.path, number, str(error)) from None
                break
            self._size += len(line) + ended
            self._lead = b"" if ended else b"\n"
        if not records:
            raise UserError(f"{self.path}: line 1 holds no saved game")
        return records

    def _parse(self, line: bytes) -> Record:
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            raise ValueError("it is not JSON") from None
        if not isinstance(record, dict) or "sum" not in record:
            raise ValueError("it is not a record of a game")
        if record.pop("sum") != (total := _checksum(record, self._sum)):
            raise ValueError("it was changed, or a line before it is missing")
        self._sum = total
        return record


_BINARY: int = getattr(os, "O_BINARY", 0)


def _check_plain(path: Path) -> None:
    """Refuse anything but a plain file: a pipe would block, and a device would lose the game."""
    if path.exists() and not path.is_file():
        raise UserError(f"{path}: is not a plain file; name a file, such as game.jsonl")


def _open(path: Path, flags: int) -> int:
    try:
        _check_plain(path)
        return os.open(path, flags | _BINARY)
    except OSError as error:
        raise UserError(f"{path}: cannot be opened: {error.strerror}") from None


def _lock(descriptor: int) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some file systems have no locks, so only a lock held by another process is a failure.
            return not isinstance(error, BlockingIOError)
    return True


def _sync_folder(folder: Path) -> None:
    """Flush the folder, so that a new file's name is on disk. Windows cannot do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
