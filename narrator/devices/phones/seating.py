"""Who is let in, and who sits where. Only the server's own thread may use `Seating`.

A page is in exactly one state: unidentified, in the lobby, waiting for a move, seated or watching.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import Credentials, new_token
from narrator.devices.phones.messages import (
    PONG,
    AnswerRequest,
    ClaimRequest,
    EnterRequest,
    NameRequest,
    PingRequest,
    Request,
    ResumeRequest,
    Unseating,
    frame,
    refused,
    unseated,
)
from narrator.devices.phones.page import Page, send_all
from narrator.devices.phones.public_channel import PublicChannel
from narrator.devices.phones.seat_channel import SeatChannel
from narrator.script.names import BadName, Name, Names
from narrator.table.events import MoveWanted, Named, Post, Seated
from narrator.table.ports import TableView


@dataclass
class _PendingMove:
    """A claim that the table has yet to allow. Until then its token opens nothing."""

    token: str
    pages: set[Page] = field(default_factory=set)


class Seating:
    def __init__(self, post: Post, credentials: Credentials) -> None:
        self.public_channel = PublicChannel()
        # The set is replaced and never changed in place, so any thread may read it.
        self.present: frozenset[int] = frozenset()
        self._post = post
        self._credentials = credentials
        self._labels = ""
        self._locked = False
        self._pages: set[Page] = set()
        self._unidentified: set[Page] = set()
        self._lobby: set[Page] = set()
        self._moves: dict[int, _PendingMove] = {}
        self._seated: dict[Page, SeatChannel] = {}
        self._seat_channels: dict[int, SeatChannel] = {}
        self._guesses = limits.Throttle(limits.GUESSES_PER_ADDRESS, limits.GUESSES)
        self._move_requests = limits.Throttle(limits.MOVES_PER_ADDRESS, limits.MOVES)
        self._namings = limits.Throttle(limits.NAMES_PER_ADDRESS, limits.NAMES)

    # The moderator calls these methods.

    def seat_channel(self, seat: int) -> SeatChannel:
        if seat not in self._seat_channels:
            self._seat_channels[seat] = SeatChannel(seat, self._post)
        return self._seat_channels[seat]

    def relabel(self, language: str, labels: Mapping[str, str]) -> None:
        self._labels = frame("labels", language=language, labels=labels)
        send_all(self._pages, self._labels)

    def update(self, view: TableView) -> None:
        offered = self._lobby_frame()
        self.public_channel.update(view)
        if (lobby := self._lobby_frame()) != offered:
            send_all(self._lobby, lobby)

    def settle_move(self, seat: int, allowed: bool) -> None:
        if (move := self._moves.pop(seat, None)) is None:
            return
        if allowed:
            self._unseat(self.seat_channel(seat).pages, "moved")
            self._give(seat, move.token, move.pages)
        else:
            self._unseat(move.pages, "denied")

    def lock_seats(self) -> None:
        self._locked = True

    def forget_seats(self) -> None:
        self._credentials.forget_seats()
        waiting = [page for move in self._moves.values() for page in move.pages]
        self._unseat([*self._seated, *waiting], "new_game")
        self._moves.clear()
        self._seat_channels.clear()
        self._locked = False
        send_all(self._lobby, self._lobby_frame())

    # The web server calls these methods for each page.

    def arrive(self, page: Page) -> None:
        self._pages.add(page)
        self._unidentified.add(page)
        page.send(self._labels)

    def leave(self, page: Page) -> None:
        self._unplace(page)
        self._pages.discard(page)

    def handle(self, page: Page, request: Request) -> None:
        match request:
            case AnswerRequest() if page in self._seated:
                self._seated[page].answer(page, request)
            case NameRequest() if page in self._seated and self.public_channel.view.takes_names:
                self._name(page, request.name)
            case PingRequest():
                page.send(PONG)
            case ResumeRequest() if page in self._unidentified:
                self._resume(page, request.token)
            case EnterRequest() if page in self._unidentified:
                self._enter(page, request)
            case ClaimRequest() if page in self._lobby:
                self._claim(page, request.seat)
            case _:
                page.send(refused("too_late"))

    def _enter(self, page: Page, request: EnterRequest) -> None:
        # The right code is throttled too, or the reply would still reveal whether a guess was
        # right.
        if self._guesses.used_up(page.address):
            page.send(refused("slow_down"))
        elif not self._credentials.is_code(request.code):
            self._guesses.spend(page.address)
            page.send(refused("wrong_code"))
        elif request.type == "watch":
            self._unplace(page)
            self.public_channel.admit(page)
        else:
            self._unplace(page)
            self._lobby.add(page)
            page.send(self._lobby_frame())

    def _resume(self, page: Page, token: str) -> None:
        """Seat a returning page by its token.

        This is never throttled: a token is too long to guess, and somebody who tries must not lock
        the players out.
        """
        if (seat := self._credentials.seat_of(token)) is not None:
            self._seat(page, seat, token)
        elif wanted := [seat for seat, move in self._moves.items() if move.token == token]:
            self._wait(page, wanted[0])
        else:
            page.send(unseated("unknown"))

    def _claim(self, page: Page, seat: int) -> None:
        if seat not in self.public_channel.seats:
            page.send(refused("no_such_seat"))
        elif not (self._locked or seat in self._credentials.taken):
            self._post(Seated(seat))
            self._give(seat, new_token(), {page})
        elif seat in self._moves:
            page.send(refused("move_pending"))
        elif self._move_requests.used_up(page.address):
            page.send(refused("slow_down"))
        else:
            self._move_requests.spend(page.address)
            self._moves[seat] = _PendingMove(new_token())
            self._post(MoveWanted(seat))
            self._wait(page, seat)

    def _name(self, page: Page, name: str) -> None:
        seat, seats = self._seated[page].seat, self.public_channel.view.seats
        try:
            Names(tuple(Name(each.name) for each in seats)).with_entry(seat, name)
        except BadName as bad:
            page.send(refused(bad.fault))
            return
        if self._namings.used_up(page.address):  # Each one is said aloud, and saved.
            page.send(refused("slow_down"))
        else:
            self._namings.spend(page.address)
            self._post(Named(seat, name))

    # These methods move a page from one state to another.

    def _give(self, seat: int, token: str, pages: set[Page]) -> None:
        self._credentials.give(seat, token)
        for page in pages:
            self._seat(page, seat, token)
        send_all(self._lobby, self._lobby_frame())

    def _seat(self, page: Page, seat: int, token: str) -> None:
        self._unplace(page)
        self._seated[page] = self.seat_channel(seat)
        self.present |= {seat}
        page.send(frame("seated", seat=seat, token=token))
        self.public_channel.admit(page)
        self.seat_channel(seat).admit(page)

    def _wait(self, page: Page, seat: int) -> None:
        self._unplace(page)
        self._moves[seat].pages.add(page)
        page.send(frame("waiting", seat=seat, token=self._moves[seat].token))

    def _unseat(self, pages: list[Page] | set[Page], reason: Unseating) -> None:
        for page in list(pages):
            self._unplace(page)
            self._unidentified.add(page)
            page.send(unseated(reason))

    def _unplace(self, page: Page) -> None:
        waiting = [move.pages for move in self._moves.values()]
        for place in (self._unidentified, self._lobby, self.public_channel.pages, *waiting):
            place.discard(page)
        if seat_channel := self._seated.pop(page, None):
            seat_channel.pages.remove(page)
            if not seat_channel.pages:
                self.present -= {seat_channel.seat}

    def _lobby_frame(self) -> str:
        taken = self._credentials.taken
        seats = [
            {
                "seat": each.seat,
                "taken": each.seat in taken,
                **({"name": each.name} if each.name else {}),
            }
            for each in self.public_channel.view.seats
        ]
        return frame("lobby", seats=seats)
