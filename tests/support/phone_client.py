"""A phone without a browser, and a box that a test moderates by hand. All on loopback."""

import json
import queue
import re
import time
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from narrator.devices.phones.opening import open_phones
from narrator.table.events import HostWanted
from narrator.table.ports import SeatView, TableView

TIMEOUT_SECONDS = 20


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def table_of(players, **facts):
    return TableView(seats=tuple(SeatView(seat) for seat in range(1, players + 1)), **facts)


class PhoneClient:
    """Speaks the pages' protocol. `frames` is every text frame read so far, pongs aside."""

    def __init__(self, address, **options):
        assert address.startswith("http://127.0.0.1:")
        options = {"origin": address, "proxy": None, "max_queue": None, **options}
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(
            connect(f"ws{address[4:]}/socket", close_timeout=1, **options)
        )
        self.frames = []
        self.token = None  # the seat's or the host's
        self.prompt = None  # the open one, as a dict
        self.prompt_token = None
        self.commands = []  # those that may interrupt the host's prompt

    def close(self):
        self._stack.close()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def read(self, timeout=TIMEOUT_SECONDS):
        text = self.socket.recv(timeout)
        message = json.loads(text)
        if message["type"] != "pong":
            self.frames.append(text)
        if message["type"] in ("seated", "hosting", "waiting"):
            self.token = message["token"]
        elif message["type"] in ("prompt", "host_prompt", "accepted", "unseated"):
            self.prompt, self.prompt_token = message.get("prompt"), message.get("token")
            self.commands = message.get("commands", [])
        return message

    @property
    def host_prompt(self):
        """The host's open prompt as a dict, with its `commands`, or None. As last read."""
        return self.prompt and {**self.prompt, "commands": self.commands}

    def expect(self, *kinds):
        """Read up to the next message of one of these types."""
        while (message := self.read())["type"] not in kinds:
            pass
        return message

    def poll(self):
        """Read what has arrived, without waiting or sending: safe to call in a tight loop."""
        with suppress(TimeoutError):
            while True:
                self.read(timeout=0)

    def catch_up(self):
        """The messages not yet read, up to the moderator's latest call. It costs one message."""
        before = len(self.frames)
        self.send("ping")
        self.expect("pong")
        return [json.loads(text) for text in self.frames[before:]]

    def received(self, kind):
        """Every message of this type, up to the moderator's latest call."""
        self.catch_up()
        return [message for message in map(json.loads, self.frames) if message["type"] == kind]

    def latest(self, kind):
        return self.received(kind)[-1]

    def enter(self, code):
        self.send("enter", code=code)
        return self.expect("lobby", "refused")

    def watch(self, code):
        self.send("watch", code=code)
        return self.expect("captions", "refused")

    def claim(self, seat):
        self.send("claim", seat=seat)
        return self.expect("seated", "waiting", "refused")

    def resume(self, token):
        self.send("resume", token=token)
        return self.expect("seated", "hosting", "waiting", "unseated")

    def ask_to_host(self, code):
        self.send("host", code=code)
        return self.expect("waiting", "refused")

    def request(self, kind, **fields):
        """Send a request that gets no reply unless it is refused. Returns the reason, or None."""
        self.send(kind, **fields)
        return next((each["reason"] for each in self.catch_up() if each["type"] == "refused"), None)

    def join(self, code, seat):
        assert self.enter(code)["type"] == "lobby"
        assert self.claim(seat)["type"] == "seated"
        self.catch_up()
        return self

    def await_prompt(self):
        while self.prompt is None:
            self.read()
        return self.prompt

    def answer(self, answer, token=None):
        """Tap, once a prompt is open. Returns "accepted" or the reason for the refusal."""
        if token is None:
            self.await_prompt()
        self.send("answer", token=token or self.prompt_token, answer=answer)
        reply = self.expect("accepted", "refused")
        return reply.get("reason", reply["type"])

    def read_to_the_end(self):
        """Wait for the box to hang up. Returns its close code, if it sent one."""
        try:
            while True:
                self.read()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def transcript(self):
        """Every byte read, with each token's characters masked and its length kept."""
        return re.sub(r'(?<="token":")[^"]*', lambda t: "x" * len(t[0]), "\n".join(self.frames))


class PhoneServer:
    """The real server, with the test as its moderator."""

    def __init__(self, credentials_file, players=6):
        self._credentials_file = credentials_file
        self._events = queue.SimpleQueue()
        self._clients = []
        self.phones = open_phones(
            self._events.put, host="127.0.0.1", port=0, credentials_file=credentials_file
        )
        self.port = int(self.phones.address.rpartition(":")[2])
        if players:
            self.phones.update(table_of(players))

    def stop(self):
        self.phones.close()

    def start(self):
        self.phones = open_phones(
            self._events.put,
            host="127.0.0.1",
            port=self.port,
            credentials_file=self._credentials_file,
        )

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.stop()
        for client in self._clients:
            client.close()

    def connect(self, **options):
        self._clients.append(PhoneClient(self.phones.address, **options))
        return self._clients[-1]

    def lobby(self):
        client = self.connect()
        assert client.enter(self.phones.room_code)["type"] == "lobby"
        return client

    def seat(self, seat):
        """A phone in that seat. Its `Seated` is taken off the queue."""
        client = self.connect().join(self.phones.room_code, seat)
        assert self.next_event().seat == seat
        return client

    def host(self):
        """The host's page, already allowed. Its `HostWanted` is taken off the queue."""
        client = self.connect()
        assert client.ask_to_host(self.phones.room_code)["type"] == "waiting"
        assert self.next_event() == HostWanted()
        self.phones.settle_host(True)
        client.expect("hosting")
        client.catch_up()
        return client

    def next_event(self):
        return self._events.get(timeout=TIMEOUT_SECONDS)

    def events(self):
        return [self._events.get() for _ in range(self._events.qsize())]
