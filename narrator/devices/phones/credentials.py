"""The room code, who holds each seat, who hosts and who is waiting, kept across restarts.

Only hashes of tokens are kept.
"""

import hashlib
import secrets
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Literal

from pydantic import BaseModel, Field, ValidationError

from narrator.common.errors import UserError
from narrator.common.files import read_text, write_whole
from narrator.table.events import HostWanted, MoveWanted, PageRequest

CODE_DIGITS = 4
_HOST: Final = "host"


def new_token() -> str:
    return secrets.token_urlsafe(18)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class _SavedCredentials(BaseModel):
    code: str = Field(pattern=rf"^[0-9]{{{CODE_DIGITS}}}$")
    seats: dict[int, str]
    # Files from earlier releases have none of the following.
    locked: bool = False
    host: str | None = None
    requests: dict[Annotated[int | Literal["host"], Field(union_mode="left_to_right")], str] = {}


def _key(request: PageRequest) -> int | Literal["host"]:
    return request.seat if isinstance(request, MoveWanted) else _HOST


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
            self._saved = _SavedCredentials(code=self.code, seats={}, locked=self.locked)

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

    @property
    def locked(self) -> bool:
        """Whether seats have secrets. It is saved, so that a restart leaves no free seat open."""
        return self._saved.locked

    def set_locked(self, locked: bool) -> None:
        if locked != self._saved.locked:
            self._saved.locked = locked
            self._save()

    def seat_of(self, token: str) -> int | None:
        wanted = digest(token)
        return next((seat for seat, held in self._saved.seats.items() if held == wanted), None)

    def give(self, seat: int, token: str) -> None:
        self._saved.seats[seat] = digest(token)
        self._save()

    def reseat(self, new_seats: Mapping[int, int]) -> None:
        """A seat that is left out becomes free."""
        held = self._saved.seats
        self._saved.seats = {new: held[old] for old, new in new_seats.items() if old in held}
        self._save()

    def free(self, seat: int) -> None:
        self.reseat({other: other for other in self.taken - {seat}})

    def is_host(self, token: str) -> bool:
        return digest(token) == self._saved.host

    def forget_host(self) -> None:
        self._saved.host = None
        self._save()

    @property
    def requests(self) -> list[PageRequest]:
        return [
            HostWanted() if wanted == _HOST else MoveWanted(wanted)
            for wanted in self._saved.requests
        ]

    def request_of(self, token: str) -> PageRequest | None:
        wanted, held = digest(token), self._saved.requests
        return next((each for each in self.requests if held[_key(each)] == wanted), None)

    def add_request(self, request: PageRequest, token: str) -> None:
        """The token opens nothing until the request is granted."""
        self._saved.requests[_key(request)] = digest(token)
        self._save()

    def grant(self, request: PageRequest) -> None:
        hashed = self._saved.requests.pop(_key(request))
        if isinstance(request, MoveWanted):
            self._saved.seats[request.seat] = hashed
        else:
            self._saved.host = hashed
        self._save()

    def drop_request(self, request: PageRequest) -> None:
        del self._saved.requests[_key(request)]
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
