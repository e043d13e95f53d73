"""The `Phones` port: calls are handed, in order, to the thread that serves the pages."""

import asyncio
import io
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import segno

# Without this package, uvicorn would start and then refuse every page's socket.
import websockets  # noqa: F401

from narrator.devices.phones.credentials import Credentials
from narrator.devices.phones.network import join_address, listen
from narrator.devices.phones.seating import Seating
from narrator.devices.phones.web import web_server
from narrator.script.lines import PrivateLine, PublicLine, public
from narrator.script.pack import load_script
from narrator.table.events import Post
from narrator.table.page_views import GameRecord, OwnSecrets, Prompt
from narrator.table.ports import TableView

TIMEOUT_SECONDS = 5


class PhoneService:
    def __init__(self, post: Post, host: str, port: int, credentials_file: Path) -> None:
        self._english: dict[str, str] = load_script("en").source.tables["page"]
        self._listener = listen(host, port)
        self._bound = self._listener.getsockname()[:2]
        self._credentials = Credentials(credentials_file)
        self._seating = Seating(post, self._credentials)
        self._seating.relabel("en", self._english)
        self._server = web_server(self._seating)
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
        segno.make_qr(f"{self.address}/#{self.room_code}").terminal(drawing, compact=True)
        return drawing.getvalue().rstrip("\n")

    def present(self) -> frozenset[int]:
        return self._seating.present

    def claimed(self) -> frozenset[int]:
        """The seats that have a phone, even one that is asleep or has yet to reconnect."""
        return self._credentials.taken

    def caption(self, line: PublicLine) -> None:
        public(line)
        self._call_soon(lambda: self._seating.public_channel.caption(line))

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
        self._call_soon(lambda: self._seating.public_channel.show_record(record))

    def count_down(self, seconds: int | None) -> None:
        self._call_soon(lambda: self._seating.public_channel.count_down(seconds))

    def settle_move(self, seat: int, allowed: bool) -> None:
        self._call_soon(lambda: self._seating.settle_move(seat, allowed))

    def relabel(self, language: str, labels: Mapping[str, str]) -> None:
        complete = {**self._english, **labels}
        self._call_soon(lambda: self._seating.relabel(language, complete))

    def lock_seats(self) -> None:
        """Until `forget_seats`, a claim on a free seat posts `MoveWanted` too.

        Once roles are dealt, whoever took the seat of a keypad player could read that role.
        """
        self._call_soon(self._seating.lock_seats)

    def forget_seats(self) -> None:
        """A new game: free every seat and wipe its secrets. Returns once that is on disk."""
        done = threading.Event()
        self._call_soon(self._seating.forget_seats)
        self._call_soon(done.set)
        if self._thread.is_alive():
            done.wait(TIMEOUT_SECONDS)

    def forget_game(self): ...
    def reseat(self, new_seats): ...
    def has_host(self): return False
    def settle_host(self, allowed): ...
    def update_host(self, view): ...
    def ask_host(self, prompt): ...
    def tell_host(self, text): ...

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(TIMEOUT_SECONDS)

    def _call_soon(self, call: Callable[[], None]) -> None:
        # The loop raises this once it has closed, when no page is left to update.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    def _serve(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([self._listener]))
