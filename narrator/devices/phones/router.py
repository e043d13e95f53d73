"""Lets pages in, and passes each request to the part that a page in that state may use.

Only the server's own thread may use `Router` and its parts.
"""

from collections.abc import Mapping

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import Credentials
from narrator.devices.phones.host_channel import HostChannel
from narrator.devices.phones.hosting import Hosting
from narrator.devices.phones.invitation import Invitation
from narrator.devices.phones.messages import (
    PONG,
    AnswerRequest,
    CancelRequest,
    ClaimRequest,
    EnterRequest,
    LeaveRequest,
    NameRequest,
    PingRequest,
    Request,
    ResumeRequest,
    frame,
    refused,
)
from narrator.devices.phones.page import Page, send_all
from narrator.devices.phones.public_channel import PublicChannel
from narrator.devices.phones.seating import Seating
from narrator.devices.phones.waiting import WaitingRequests
from narrator.table.events import HostWanted, Post


class Router:
    def __init__(self, post: Post, credentials: Credentials, invitation: Invitation) -> None:
        self._credentials = credentials
        self._invitation = invitation
        self._waiting = waiting = WaitingRequests(post, credentials)
        self.public_channel = public = PublicChannel()
        self.host_channel = HostChannel(post, public)
        self.seating = Seating(post, credentials, public, waiting, self.host_channel.show_away)
        self.hosting = Hosting(credentials, waiting, public, invitation, self.host_channel)
        self._labels = ""
        self._pages: set[Page] = set()
        self._guesses = limits.Throttle(limits.GUESSES_PER_ADDRESS, limits.GUESSES)

    def relabel(self, language: str, labels: Mapping[str, str]) -> None:
        self._labels = frame("labels", language=language, labels=labels)
        send_all(self._pages, self._labels)

    def arrive(self, page: Page) -> None:
        self._pages.add(page)
        page.send(self._labels)

    def depart(self, page: Page) -> None:
        """The page's socket has closed. Its token still holds whatever it held."""
        self._pages.discard(page)
        match page.state:
            case "lobby" | "seated":
                self.seating.remove(page)
            case "waiting":
                self._waiting.remove(page)
            case "hosting":
                self.hosting.remove(page)
            case "watching":
                self.public_channel.pages.remove(page)
                self._invitation.pages.remove(page)

    def handle(self, page: Page, request: Request) -> None:
        match page.state, request:
            case "seated", AnswerRequest() as tap:
                self.seating.answer(page, tap)
            case "seated", NameRequest(name=name) if self.public_channel.view.takes_names:
                self.seating.name(page, name)
            case "seated", LeaveRequest():
                self.seating.leave(page)
            case _, PingRequest():
                page.send(PONG)
            case "unidentified", ResumeRequest(token=token):
                self._resume(page, token)
            case "unidentified", EnterRequest() as entry:
                self._enter(page, entry)
            case "lobby", ClaimRequest(seat=seat):
                self.seating.claim(page, seat)
            case "waiting", CancelRequest():
                self._waiting.cancel(page)
            case "hosting", LeaveRequest():
                self.hosting.leave()
            case "hosting", _:
                self.host_channel.handle(page, request)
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
            page.state = "watching"
            self.public_channel.admit(page)
            self._invitation.admit(page)
        elif request.type == "host":
            self._waiting.add(page, HostWanted())
        else:
            self.seating.admit_to_lobby(page)

    def _resume(self, page: Page, token: str) -> None:
        """Let a returning page in by its token.

        This is never throttled: a token is too long to guess, and somebody who tries must not lock
        the players out.
        """
        if (seat := self._credentials.seat_of(token)) is not None:
            self.seating.admit(page, seat, token)
        elif self._credentials.is_host(token):
            self.hosting.admit(page, token)
        elif request := self._credentials.request_of(token):
            self._waiting.admit(page, request, token)
            if isinstance(request, HostWanted):
                self._waiting.post_once(request)
            else:
                self.seating.review_requests()
        else:
            page.shut_out("unknown")
