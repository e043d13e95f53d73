"""How to join: the address, the room code and their QR code, for the table's and host's pages."""

import asyncio
from collections.abc import Callable

import segno

from narrator.devices.phones.messages import frame
from narrator.devices.phones.page import Page, send_all

LOOK_UP_EVERY_SECONDS = 5


def qr_code(address: str, code: str) -> segno.QRCode:
    return segno.make_qr(f"{address}/#{code}")


class Invitation:
    def __init__(self, look_up_address: Callable[[], str], code: str) -> None:
        self.pages: set[Page] = set()
        self._look_up_address = look_up_address
        self._code = code
        self._address = ""
        self._frame = ""

    def admit(self, page: Page) -> None:
        self._refresh()
        self.pages.add(page)
        page.send(self._frame)

    def keep_current(self) -> None:
        """The address can change at any time, since a box may boot before its Wi-Fi."""
        asyncio.get_running_loop().call_later(LOOK_UP_EVERY_SECONDS, self.keep_current)
        if self.pages:
            self._refresh()

    def _refresh(self) -> None:
        if (address := self._look_up_address()) != self._address:
            rows = ["".join(map(str, row)) for row in qr_code(address, self._code).matrix]
            self._address = address
            self._frame = frame("invitation", address=address, code=self._code, qr=rows)
            send_all(self.pages, self._frame)
