"""The `Phones` port: calls are handed, in order, to the thread that serves the pages."""

import asyncio
import io
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import segno
import websockets  # noqa: F401  Without it uvicorn would start, and refuse every page's socket.

from narrator.common.files import read_toml
from narrator.common.paths import shipped
from narrator.devices.phones.keys import Keys
from narrator.devices.phones.network import join_address, listen
from narrator.devices.phones.room import Room
from narrator.devices.phones.web import web_server
from narrator.script.lines import PrivateLine, PublicLine, public
from narrator.table.events import Post
from narrator.table.ports import Prompt, TableView

PATIENCE_SECONDS = 5


class PhoneService:
    def __init__(self, post: Post, host: str, port: int, keys: Path) -> None:
        self._english: dict[str, str] = read_toml(shipped("scripts") / "en/page.toml")["page"]
        self._listener = listen(host, port)
        self._bound = self._listener.getsockname()[:2]
        self._keys = Keys(keys)
        self._room = Room(post, self._keys)
        self._room.relabel("en", self._english)
        self._server = web_server(self._room)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="phones", daemon=True)
        self._thread.start()

    @property
    def address(self) -> str:
        """Looked up afresh, since a box may boot before its Wi-Fi is up."""
        return join_address(*self._bound)

    @property
    def room_code(self) -> str:
        return self._keys.code

    def qr_text(self) -> str:
        """The join link as a QR code in block characters, for light text on a dark terminal."""
        drawing = io.StringIO()
        segno.make_qr(f"{self.address}/#{self.room_code}").terminal(drawing, compact=True)
        return drawing.getvalue().rstrip("\n")

    def present(self) -> frozenset[int]:
        return self._room.present

    def claimed(self) -> frozenset[int]:
        """The seats that have a phone, even one that is asleep or has yet to reconnect."""
        return self._keys.taken

    def caption(self, line: PublicLine) -> None:
        public(line)
        self._soon(lambda: self._room.board.caption(line))

    def update(self, view: TableView) -> None:
        self._soon(lambda: self._room.update(view))

    def ask(self, seat: int, prompt: Prompt | None) -> None:
        self._soon(lambda: self._room.station(seat).ask(prompt))

    def show(self, seat: int, line: PrivateLine) -> None:
        self._soon(lambda: self._room.station(seat).show(line))

    def clear(self, seat: int) -> None:
        self._soon(lambda: self._room.station(seat).clear())

    def remember(self, seat: int, secrets: Sequence[PrivateLine]) -> None:
        so_far = tuple(secrets)
        self._soon(lambda: self._room.station(seat).remember(so_far))

    def settle_move(self, seat: int, allowed: bool) -> None:
        self._soon(lambda: self._room.settle_move(seat, allowed))

    def relabel(self, language: str, labels: Mapping[str, str]) -> None:
        complete = {**self._english, **labels}
        self._soon(lambda: self._room.relabel(language, complete))

    def lock_seats(self) -> None:
        """Until `forget_seats`, a claim on a free seat posts `MoveWanted` too.

        Once roles are dealt, whoever took the seat of a keypad player could read that role.
        """
        self._soon(self._room.lock_seats)

    def forget_seats(self) -> None:
        """A new game: free every seat and wipe its secrets. Returns once that is on disk."""
        done = threading.Event()
        self._soon(self._room.forget_seats)
        self._soon(done.set)
        if self._thread.is_alive():
            done.wait(PATIENCE_SECONDS)

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(PATIENCE_SECONDS)

    def _soon(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # closed: there is nobody left to tell
            self._loop.call_soon_threadsafe(call)

    def _serve(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([self._listener]))
