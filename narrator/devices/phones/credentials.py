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
        lowest = 10 ** (CODE_DIGITS - 1)  # a leading zero gets lost in speech
        return _SavedCredentials(code=str(lowest + secrets.randbelow(9 * lowest)), seats={})


class Credentials:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._saved = _load(path)
        if not self._save():
            # A file that cannot be changed may still name phones that were since shut out.
            self._saved.seats.clear()

    @property
    def code(self) -> str:
        return self._saved.code

    def is_code(self, typed: str) -> bool:
        plain = "".join(unicodedata.normalize("NFKC", typed).split())
        return secrets.compare_digest(plain.encode(), self.code.encode())

    @property
    def taken(self) -> frozenset[int]:
        return frozenset(self._saved.seats)  # copied in one step, so any thread may ask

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
                self._path.unlink()  # an outdated file is worse than none
            return False
        return True
