"""The `Phones` port: calls are handed, in order, to the thread that serves the pages."""

import asyncio
import io
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

# Without this package, uvicorn would start and then refuse every page's socket.
import websockets  # noqa: F401

from narrator.devices.phones.credentials import Credentials
from narrator.devices.phones.invitation import Invitation, qr_code
from narrator.devices.phones.network import join_address, listen
from narrator.devices.phones.router import Router
from narrator.devices.phones.web import web_server
from narrator.script.lines import PrivateLine, PublicLine, public
from narrator.script.pack import load_script
from narrator.table.events import Post
from narrator.table.page_views import GameRecord, HostPrompt, HostView, OwnSecrets, Prompt
from narrator.table.ports import TableView

TIMEOUT_SECONDS = 5


class PhoneService:
    def __init__(self, post: Post, host: str, port: int, credentials_file: Path) -> None:
        self._english: dict[str, str] = load_script("en").source.tables["page"]
        self._listener = listen(host, port)
        self._bound = self._listener.getsockname()[:2]
        self._credentials = Credentials(credentials_file)
        self._invitation = Invitation(lambda: self.address, self.room_code)
        self._router = Router(post, self._credentials, self._invitation)
        self._router.relabel("en", self._english)
        self._seating = self._router.seating
        self._server = web_server(self._router)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="phones", daemon=True)
        self._thread.start()

    @property
    def address(self) -> str:
        """The address to join at, looked up each time, since a box may boot before its Wi-Fi."""
        return join_address(*self._bound)

    @property
    def room_code(self) -> str:
        return self._credentials.code

    def qr_text(self) -> str:
        """The join link as a QR code in block characters, for light text on a dark terminal."""
        drawing = io.StringIO()
        qr_code(self.address, self.room_code).terminal(drawing, compact=True)
        return drawing.getvalue().rstrip("\n")

    def present(self) -> frozenset[int]:
        return self._seating.present

    def claimed(self) -> frozenset[int]:
        """The seats that have a phone, even one that is asleep or has yet to reconnect."""
        return self._credentials.taken

    def caption(self, line: PublicLine) -> None:
        public(line)
        self._call_soon(lambda: self._router.public_channel.caption(line))

    def update(self, view: TableView) -> None:
        self._call_soon(lambda: self._seating.update(view))

    def ask(self, seat: int, prompt: Prompt | None) -> None:
        self._call_soon(lambda: self._seating.seat_channel(seat).ask(prompt))

    def show(self, seat: int, line: PrivateLine) -> None:
        self._call_soon(lambda: self._seating.seat_channel(seat).show(line))

    def clear(self, seat: int) -> None:
        self._call_soon(lambda: self._seating.seat_channel(seat).clear())

    def remember(self, seat: int, secrets: OwnSecrets) -> None:
        self._call_soon(lambda: self._seating.seat_channel(seat).remember(secrets))

    def set_eyes(self, seat: int, are_open: bool) -> None:
        self._call_soon(lambda: self._seating.seat_channel(seat).set_eyes(are_open))

    def show_record(self, record: GameRecord) -> None:
        self._call_soon(lambda: self._router.public_channel.show_record(record))

    def count_down(self, seconds: int | None) -> None:
        self._call_soon(lambda: self._router.public_channel.count_down(seconds))

    def relabel(self, language: str, labels: Mapping[str, str]) -> None:
        complete = {**self._english, **labels}
        self._call_soon(lambda: self._router.relabel(language, complete))

    # What changes who holds a seat has taken effect, and is on disk, when the call returns.

    def settle_move(self, seat: int, allowed: bool) -> None:
        self._call_and_wait(lambda: self._seating.settle_move(seat, allowed))

    def lock_seats(self) -> None:
        """Until the game is forgotten, a claim on a free seat posts `MoveWanted` too.

        Once roles are dealt, whoever took the seat of a keypad player could read that role.
        """
        self._call_and_wait(self._seating.lock_seats)

    def forget_game(self) -> None:
        self._call_and_wait(self._seating.forget_game)

    def forget_seats(self) -> None:
        self._call_and_wait(self._seating.forget_seats)

    def reseat(self, new_seats: Mapping[int, int]) -> None:
        if len(set(new_seats.values())) < len(new_seats):
            raise ValueError(f"two phones cannot share a seat: {new_seats}")
        copied = dict(new_seats)
        self._call_and_wait(lambda: self._seating.reseat(copied))

    def has_host(self) -> bool:
        return bool(self._router.host_channel.pages)

    def settle_host(self, allowed: bool) -> None:
        self._call_and_wait(lambda: self._router.hosting.settle(allowed))

    def update_host(self, view: HostView) -> None:
        self._call_soon(lambda: self._router.host_channel.update(view))

    def ask_host(self, prompt: HostPrompt | None) -> None:
        self._call_soon(lambda: self._router.host_channel.ask(prompt))

    def tell_host(self, text: str) -> None:
        self._call_soon(lambda: self._router.host_channel.tell(text))

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(TIMEOUT_SECONDS)

    def _call_and_wait(self, call: Callable[[], None]) -> None:
        done = threading.Event()
        self._call_soon(call)
        self._call_soon(done.set)
        if self._thread.is_alive():
            done.wait(TIMEOUT_SECONDS)

    def _call_soon(self, call: Callable[[], None]) -> None:
        # The loop raises this once it has closed, when no page is left to update.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    def _serve(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            self._loop.call_soon(self._invitation.keep_current)
            runner.run(self._server.serve([self._listener]))
