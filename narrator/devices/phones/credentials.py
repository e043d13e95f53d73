"""The room code and who holds each seat, kept across restarts. Only hashes of tokens are kept."""

import hashlib
import secrets
import unicodedata
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from narrator.common.errors import UserError
from narrator.common.files import read_text, write_whole

CODE_DIGITS = 4


def new_token() -> str:
    return secrets.token_urlsafe(18)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class _SavedCredentials(BaseModel):
    code: str = Field(pattern=rf"^[0-9]{{{CODE_DIGITS}}}$")
    seats: dict[int, str]


def _load(path: Path) -> _SavedCredentials:
    try:
        return _SavedCredentials.model_validate_json(read_text(path))
    except (UserError, ValidationError):
        # The code never starts with a zero, which is easily lost when it is said aloud.
        lowest = 10 ** (CODE_DIGITS - 1)
        return _SavedCredentials(code=str(lowest + secrets.randbelow(9 * lowest)), seats={})


class Credentials:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._saved = _load(path)
        if not self._save():
            # A file that cannot be rewritten may still list phones that have since lost their
            # seats.
            self._saved.seats.clear()

    @property
    def code(self) -> str:
        return self._saved.code

    def is_code(self, typed: str) -> bool:
        plain = "".join(unicodedata.normalize("NFKC", typed).split())
        return secrets.compare_digest(plain.encode(), self.code.encode())

    @property
    def taken(self) -> frozenset[int]:
        # The seats are copied in one step, so any thread may call this.
        return frozenset(self._saved.seats)

    def seat_of(self, token: str) -> int | None:
        wanted = digest(token)
        return next((seat for seat, held in self._saved.seats.items() if held == wanted), None)

    def give(self, seat: int, token: str) -> None:
        self._saved.seats[seat] = digest(token)
        self._save()

    def forget_seats(self) -> None:
        self._saved.seats.clear()
        self._save()

    def _save(self) -> bool:
        try:
            write_whole(self._path, self._saved.model_dump_json().encode())
        except OSError:
            with suppress(OSError):
                # An outdated file could let a phone back into a seat that it has lost.
                self._path.unlink()
            return False
        return True
