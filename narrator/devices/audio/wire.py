"""Messages between the game and its helper processes: a kind, a length and a body."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from io import BufferedIOBase

# To a helper.
OPEN = b"o"
START = b"s"
SHUT = b"x"
TEXT = b"t"
# From a helper.
READY = b"r"
FAILED = b"f"  # the body is the cause
MISSING = b"m"  # PortAudio itself
PLAYED = b"p"  # seconds of the audio sent so far
# Both ways.
AUDIO = b"a"
INTERRUPT = b"b"  # break off this text; and the answer, if that came in time

# Audio is kept this far ahead of a device: longer rides out more load, shorter is hushed sooner.
LEAD_SECONDS = 0.1

Message = tuple[bytes, bytes]


def packed(kind: bytes, body: bytes = b"") -> bytes:
    return kind + len(body).to_bytes(4, "big") + body


def messages(pipe: BufferedIOBase) -> Iterator[Message]:
    while len(head := pipe.read(5)) == 5:
        size = int.from_bytes(head[1:], "big")
        if len(body := pipe.read(size)) < size:
            return
        yield head[:1], body


def connect_to_game(receive: Callable[[Message], None]) -> Callable[[bytes, bytes], None]:
    """A helper's end. Returns how to send. The helper ends with the game, whatever it is doing."""
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries print

    def listen() -> None:
        for message in messages(os.fdopen(sys.stdin.fileno(), "rb")):
            receive(message)
        os._exit(0)

    def send(kind: bytes, body: bytes) -> None:
        out.write(packed(kind, body))
        out.flush()

    threading.Thread(target=listen, daemon=True).start()
    return send
