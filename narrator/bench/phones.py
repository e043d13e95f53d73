"""How long a phone waits for its vote to be acknowledged, alone and with 39 others.

The real server runs here, with this thread as its moderator. The phones are WebSocket clients on
loopback in a second process, so that they share no interpreter with it. A wait runs from just
before a tap is written to its socket until its acknowledgement has been read. Three kinds of vote
take turns, each after the same pause:

- alone: one phone taps;
- burst: all 40 taps are written back to back, as fast as one process can;
- spread: each of the 40 falls at a random moment in the same tenth of a second.
"""

import json
import multiprocessing
import queue
import random
import selectors
import socket
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from narrator.devices.phones.opening import open_phones
from narrator.table.events import Event, Tapped
from narrator.table.page_views import Prompt
from narrator.table.ports import Phones, SeatView, TableView

if TYPE_CHECKING:
    from websockets.client import ClientProtocol

SEATS = tuple(range(1, 41))
SPREAD_SECONDS = 0.1
PAUSE_SECONDS = 0.05
TIMEOUT_SECONDS = 20
TEXT_FRAME = 1


@dataclass(frozen=True)
class PhoneFigures:
    """The times are 95th percentiles from tap to acknowledgement."""

    phones: int
    ballots: int
    ballots_lost: int  # A ballot is lost if it never reached the moderator, or arrived changed.
    alone_ms: float
    burst_ms: float
    spread_ms: float


@dataclass(frozen=True)
class _Vote:
    id: str
    kind: str
    # Each ballot is (seconds after the vote starts, voter's seat, answer).
    ballots: tuple[tuple[float, int, str], ...]


def measure(rounds: int = 100) -> PhoneFigures:
    """Each round is one vote of each kind. At least two are needed for a percentile."""
    votes = _plan(rounds)
    inbox: queue.SimpleQueue[Event] = queue.SimpleQueue()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(
            open_phones(
                inbox.put, host="127.0.0.1", port=0, credentials_file=Path(folder, "phones.json")
            )
        ) as box,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as phone_process,
    ):
        box.update(TableView(seats=tuple(map(SeatView, SEATS))))
        tapping = phone_process.submit(_tap_all, box.address, box.room_code, votes)
        received = _moderate(box, inbox, votes)
        waits = tapping.result()
    cast: Counter[Event] = Counter(
        Tapped(seat, vote.id, answer) for vote in votes for _, seat, answer in vote.ballots
    )
    p95_ms = {
        kind: 1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]
        for kind, seconds in waits.items()
    }
    lost = (cast - received).total()
    return PhoneFigures(
        len(SEATS), cast.total(), lost, p95_ms["alone"], p95_ms["burst"], p95_ms["spread"]
    )


def _plan(rounds: int) -> list[_Vote]:
    chance = random.Random(0)
    votes = []
    for number in range(rounds):
        for kind, voters, within_seconds in (
            ("alone", 1, 0.0),
            ("burst", len(SEATS), 0.0),
            ("spread", len(SEATS), SPREAD_SECONDS),
        ):
            ballots = [
                (chance.uniform(0, within_seconds), seat, str(chance.choice(SEATS)))
                for seat in chance.sample(SEATS, voters)
            ]
            votes.append(_Vote(f"{kind}.{number}", kind, tuple(sorted(ballots))))
    return votes


def _moderate(box: Phones, inbox: "queue.SimpleQueue[Event]", votes: list[_Vote]) -> Counter[Event]:
    _gather(inbox, len(SEATS))  # Wait until every phone has taken its seat.
    received: Counter[Event] = Counter()
    for vote in votes:
        for _, seat, _ in vote.ballots:
            box.ask(seat, Prompt(vote.id, "Whom do you vote for?", seats=SEATS))
        received.update(_gather(inbox, len(vote.ballots)))
        # The pause keeps the next prompts from delaying this vote's replies.
        time.sleep(PAUSE_SECONDS)
    return received


def _gather(inbox: "queue.SimpleQueue[Event]", count: int) -> list[Event]:
    events: list[Event] = []
    try:
        while len(events) < count:
            events.append(inbox.get(timeout=TIMEOUT_SECONDS))
    except queue.Empty:
        pass  # Ballots that never arrive are counted as lost.
    return events


class _Phone:
    """A client without threads or an event loop, to add as little as it can to a wait."""

    def __init__(self, address: str, code: str, seat: int) -> None:
        from websockets import client, uri

        where = urlsplit(address)
        self.socket = socket.create_connection((where.hostname, where.port or 80))
        self.socket.settimeout(2 * TIMEOUT_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol: ClientProtocol = client.ClientProtocol(
            uri.parse_uri(f"ws://{where.netloc}/socket")
        )
        self._unread: list[dict[str, Any]] = []
        handshake = self._protocol.connect()
        handshake.headers["Origin"] = address
        self._protocol.send_request(handshake)
        self.socket.sendall(b"".join(self._protocol.data_to_send()))
        self.expect("labels")
        self.socket.sendall(self.encode(type="enter", code=code))
        self.socket.sendall(self.encode(type="claim", seat=seat))
        self.expect("seated")

    def encode(self, **message: object) -> bytes:
        self._protocol.send_text(json.dumps(message).encode())
        return b"".join(self._protocol.data_to_send())

    def read(self) -> None:
        if not (data := self.socket.recv(65536)):
            raise ConnectionError("the server dropped a phone")
        self._protocol.receive_data(data)
        # The first event is the handshake's reply, and the rest are frames.
        events: list[Any] = self._protocol.events_received()
        self._unread += [
            json.loads(e.data) for e in events if getattr(e, "opcode", 0) == TEXT_FRAME
        ]
        for pong in self._protocol.data_to_send():
            self.socket.sendall(pong)

    def take(self, kind: str) -> dict[str, Any] | None:
        while self._unread:
            if (message := self._unread.pop(0))["type"] == kind:
                return message
        return None

    def expect(self, kind: str) -> dict[str, Any]:
        while (message := self.take(kind)) is None:
            self.read()
        return message

    def next_token(self) -> str:
        while "token" not in (message := self.expect("prompt")):
            pass
        return str(message["token"])


def _tap_all(address: str, code: str, votes: list[_Vote]) -> dict[str, list[float]]:
    phones = {seat: _Phone(address, code, seat) for seat in SEATS}
    waits: dict[str, list[float]] = {}
    with selectors.DefaultSelector() as selector:
        for phone in phones.values():
            selector.register(phone.socket, selectors.EVENT_READ, phone)
        for vote in votes:
            taps = []
            for after_seconds, seat, answer in vote.ballots:
                phone = phones[seat]
                tap = phone.encode(type="answer", token=phone.next_token(), answer=answer)
                taps.append((after_seconds, phone, tap))
            time.sleep(PAUSE_SECONDS)
            waits.setdefault(vote.kind, []).extend(_time_taps(selector, taps))
    return waits


def _time_taps(
    selector: selectors.BaseSelector, taps: list[tuple[float, _Phone, bytes]]
) -> list[float]:
    start = time.perf_counter()
    tapped_at: dict[_Phone, float] = {}
    waits = []
    while taps or tapped_at:
        while taps and start + taps[0][0] <= time.perf_counter():
            _, phone, tap = taps.pop(0)
            tapped_at[phone] = time.perf_counter()
            phone.socket.sendall(tap)
        ready = selector.select(
            start + taps[0][0] - time.perf_counter() if taps else TIMEOUT_SECONDS
        )
        if not (ready or taps):
            raise TimeoutError("a tap was never acknowledged")
        for key, _ in ready:
            key.data.read()
            if key.data.take("accepted"):
                waits.append(time.perf_counter() - tapped_at.pop(key.data))
    return waits
