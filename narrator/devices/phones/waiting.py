"""Requests that the table has yet to allow: for a seat, or to be the host."""

from collections import defaultdict

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import Credentials, new_token
from narrator.devices.phones.messages import Unseating, frame, refused
from narrator.devices.phones.page import Page
from narrator.table.events import MoveWanted, PageRequest, Post, RequestDropped


class WaitingRequests:
    """A request is posted once, and then stands until it is settled, even if its page sleeps.

    One that was saved before a restart is posted again only when its page is back. Until then
    it gives way to any other, so that a page that never returns blocks nobody.
    """

    def __init__(self, post: Post, credentials: Credentials) -> None:
        self._post = post
        self._credentials = credentials
        self._posted: set[PageRequest] = set()
        self._pages: defaultdict[PageRequest, list[Page]] = defaultdict(list)
        self._throttle = limits.Throttle(limits.MOVES_PER_ADDRESS, limits.MOVES)

    def is_posted(self, request: PageRequest) -> bool:
        return request in self._posted

    def is_active(self, request: PageRequest) -> bool:
        """False for a saved request whose page has not come back."""
        return request in self._posted or bool(self._pages.get(request))

    def add(self, page: Page, request: PageRequest) -> bool:
        """Returns whether the page now waits. If not, it has been told why."""
        if self.is_active(request):
            is_move = isinstance(request, MoveWanted)
            page.send(refused("move_pending" if is_move else "host_pending"))
        elif self._throttle.used_up(page.address):
            page.send(refused("slow_down"))
        else:
            self._throttle.spend(page.address)
            self._credentials.add_request(request, token := new_token())
            self.post_once(request)
            self.admit(page, request, token)
        return page.state == "waiting"

    def post_once(self, request: PageRequest) -> None:
        if request not in self._posted:
            self._posted.add(request)
            self._post(request)

    def admit(self, page: Page, request: PageRequest, token: str) -> None:
        page.state, page.token = "waiting", token
        self._pages[request].append(page)
        page.send(frame("waiting", **vars(request), token=token))

    def remove(self, page: Page) -> None:
        for pages in self._pages.values():
            if page in pages:
                pages.remove(page)

    def cancel(self, page: Page) -> None:
        if request := self._credentials.request_of(page.token):
            self.drop(request, "cancelled")

    def grant(self, request: PageRequest) -> list[Page]:
        """The request's token now holds what it asked for. Returns the pages to let in."""
        self._posted.discard(request)
        self._credentials.grant(request)
        return self._pages.pop(request, [])

    def deny(self, request: PageRequest) -> None:
        self._posted.discard(request)
        self.drop(request, "denied")

    def withdraw(self, request: PageRequest) -> None:
        """The table need not answer it any more."""
        if request in self._posted:
            self._posted.remove(request)
            self._post(RequestDropped(request))

    def drop(self, request: PageRequest, reason: Unseating) -> None:
        self.withdraw(request)
        self._credentials.drop_request(request)
        for page in self._pages.pop(request, []):
            page.shut_out(reason)
