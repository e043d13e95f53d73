"""Which page is the host's."""

from narrator.devices.phones.credentials import Credentials
from narrator.devices.phones.host_channel import HostChannel
from narrator.devices.phones.invitation import Invitation
from narrator.devices.phones.messages import Unseating, frame
from narrator.devices.phones.page import Page
from narrator.devices.phones.public_channel import PublicChannel
from narrator.devices.phones.waiting import WaitingRequests
from narrator.table.events import HostWanted


class Hosting:
    def __init__(
        self,
        credentials: Credentials,
        waiting: WaitingRequests,
        public_channel: PublicChannel,
        invitation: Invitation,
        host_channel: HostChannel,
    ) -> None:
        self._credentials = credentials
        self._waiting = waiting
        self._channels = (public_channel, invitation, host_channel)
        self._pages = host_channel.pages

    def settle(self, allowed: bool) -> None:
        if not self._waiting.is_posted(HostWanted()):
            return
        if allowed:
            self._shut_out_all("moved")
            for page in self._waiting.grant(HostWanted()):
                self.admit(page, page.token)
        else:
            self._waiting.deny(HostWanted())

    def admit(self, page: Page, token: str) -> None:
        page.state, page.token = "hosting", token
        page.send(frame("hosting", token=token))
        for channel in self._channels:
            channel.admit(page)

    def remove(self, page: Page) -> None:
        for channel in self._channels:
            channel.pages.remove(page)

    def leave(self) -> None:
        self._credentials.forget_host()
        self._shut_out_all("left")

    def _shut_out_all(self, reason: Unseating) -> None:
        for page in list(self._pages):
            self.remove(page)
            page.shut_out(reason)
