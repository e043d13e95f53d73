"""Which phone holds which seat, and the lobby in which a page picks one."""

from collections.abc import Callable, Mapping

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import Credentials, new_token
from narrator.devices.phones.messages import AnswerRequest, Unseating, frame, refused
from narrator.devices.phones.page import Page, send_all
from narrator.devices.phones.public_channel import PublicChannel
from narrator.devices.phones.seat_channel import SeatChannel
from narrator.devices.phones.waiting import WaitingRequests
from narrator.script.names import BadName, Name, Names
from narrator.table.events import Left, MoveWanted, Named, Post, Seated
from narrator.table.ports import TableView


class Seating:
    def __init__(
        self,
        post: Post,
        credentials: Credentials,
        public_channel: PublicChannel,
        waiting: WaitingRequests,
        show_away: Callable[[frozenset[int] | None], None],
    ) -> None:
        # The set is replaced and never changed in place, so any thread may read it.
        self.present: frozenset[int] = frozenset()
        self._post = post
        self._credentials = credentials
        self._public_channel = public_channel
        self._waiting = waiting
        self._show_away = show_away
        self._lobby: set[Page] = set()
        self._lobby_frame = ""
        self._seated: dict[Page, SeatChannel] = {}
        self._seat_channels: dict[int, SeatChannel] = {}
        self._leavings = limits.Throttle(limits.LEAVINGS_PER_ADDRESS, limits.LEAVINGS)
        self._namings = limits.Throttle(limits.NAMES_PER_ADDRESS, limits.NAMES)
        self._publish()

    # The moderator calls these methods.

    def seat_channel(self, seat: int) -> SeatChannel:
        if seat not in self._seat_channels:
            self._seat_channels[seat] = SeatChannel(seat, self._post)
        return self._seat_channels[seat]

    def update(self, view: TableView) -> None:
        self._public_channel.update(view)
        self.review_requests()

    def settle_move(self, seat: int, allowed: bool) -> None:
        if not self._waiting.is_posted(request := MoveWanted(seat)):
            return
        if allowed:
            self._grant(request)
        else:
            self._waiting.deny(request)
        self._publish()

    def lock_seats(self) -> None:
        self._credentials.set_locked(True)
        self._publish()

    def forget_game(self) -> None:
        for seat_channel in self._seat_channels.values():
            seat_channel.forget_game()
        self._public_channel.forget_captions()
        self._credentials.set_locked(False)
        self.review_requests()

    def forget_seats(self) -> None:
        self.reseat({})
        self.forget_game()

    def reseat(self, new_seats: Mapping[int, int]) -> None:
        """A seat keeps its prompt, its secrets and its request only if it keeps its number."""
        unchanged = {old for old, new in new_seats.items() if old == new}
        for request in self._seat_requests():
            if request.seat not in unchanged:
                self._waiting.drop(request, "new_game")
        moving = {page: own.seat for page, own in self._seated.items() if own.seat not in unchanged}
        for page in moving:
            self._take_out(page)
        for seat in self._seat_channels.keys() - unchanged:
            del self._seat_channels[seat]
        self._credentials.reseat(new_seats)
        for page, old in moving.items():
            if old in new_seats:
                self._seat(page, new_seats[old])
            else:
                page.shut_out("new_game")
        self._publish()

    # These methods carry out what a page asks.

    def admit_to_lobby(self, page: Page) -> None:
        page.state = "lobby"
        self._lobby.add(page)
        page.send(self._lobby_frame)

    def admit(self, page: Page, seat: int, token: str) -> None:
        page.token = token
        self._seat(page, seat)
        self._publish()

    def remove(self, page: Page) -> None:
        self._take_out(page)
        self._publish()

    def claim(self, page: Page, seat: int) -> None:
        if seat not in self._public_channel.seats:
            page.send(refused("no_such_seat"))
        elif self._leavings.used_up(page.address):  # Each coming and going is said aloud.
            page.send(refused("slow_down"))
        elif self._is_open(seat):
            self._credentials.give(seat, token := new_token())
            self.admit(page, seat, token)
            self._post(Seated(seat))
        elif self._waiting.add(page, MoveWanted(seat)):
            self._lobby.remove(page)

    def leave(self, page: Page) -> None:
        seat = self._seated[page].seat
        self._leavings.spend(page.address)
        self._credentials.free(seat)
        self._unseat(seat, "left")
        self._publish()
        self._post(Left(seat))
        self.review_requests()

    def answer(self, page: Page, tap: AnswerRequest) -> None:
        self._seated[page].answer(page, tap)

    def name(self, page: Page, name: str) -> None:
        seat, seats = self._seated[page].seat, self._public_channel.view.seats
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

    def review_requests(self) -> None:
        """Settle the requests that need no word from the table, and put the others to it."""
        seats = self._public_channel.seats
        for request in filter(self._waiting.is_active, self._seat_requests()):
            if not (seats or self._waiting.is_posted(request)):
                continue  # The box has restarted, and has yet to say which seats there are.
            if request.seat not in seats:
                self._waiting.drop(request, "new_game")
            elif self._is_open(request.seat):
                self._waiting.withdraw(request)
                self._grant(request)
                self._post(Seated(request.seat))
            else:
                self._waiting.post_once(request)
        self._publish()

    def _seat_requests(self) -> list[MoveWanted]:
        return [each for each in self._credentials.requests if isinstance(each, MoveWanted)]

    def _is_open(self, seat: int) -> bool:
        return not (self._credentials.locked or seat in self._credentials.taken)

    def _grant(self, request: MoveWanted) -> None:
        self._unseat(request.seat, "moved")
        for page in self._waiting.grant(request):
            self._seat(page, request.seat)

    def _seat(self, page: Page, seat: int) -> None:
        page.state = "seated"
        self._lobby.discard(page)
        self._seated[page] = self.seat_channel(seat)
        self.present |= {seat}
        self._public_channel.show_joined(self._credentials.taken)
        page.send(frame("seated", seat=seat, token=page.token))
        self._public_channel.admit(page)
        self.seat_channel(seat).admit(page)

    def _unseat(self, seat: int, reason: Unseating) -> None:
        for page in list(self.seat_channel(seat).pages):
            self._take_out(page)
            page.shut_out(reason)

    def _take_out(self, page: Page) -> None:
        self._lobby.discard(page)
        if seat_channel := self._seated.pop(page, None):
            self._public_channel.pages.remove(page)
            seat_channel.pages.remove(page)
            if not seat_channel.pages:
                self.present -= {seat_channel.seat}

    def _publish(self) -> None:
        """Tell the pages whatever has changed about who sits where."""
        taken, view = self._credentials.taken, self._public_channel.view
        self._public_channel.show_joined(taken)
        self._show_away(self._away_as_far_as_known())
        seats = [
            {
                "seat": each.seat,
                "taken": each.seat in taken,
                **({"name": each.name} if each.name else {}),
            }
            for each in view.seats
        ]
        if (lobby := frame("lobby", seats=seats)) != self._lobby_frame:
            self._lobby_frame = lobby
            send_all(self._lobby, lobby)

    def _away_as_far_as_known(self) -> frozenset[int] | None:
        """A phone that slept through the night had no part in it, which the host must not learn.

        So in a game he is told only of phones that the table is waiting for. A box that has
        restarted does not know at first that it is in a game, but its seats are locked.
        """
        away, view = self._credentials.taken - self.present, self._public_channel.view
        if view.night or (self._credentials.locked and view.stage == "setup"):
            return None
        return away.intersection(view.waiting_for) if view.stage == "play" else away
