"""Limits on the size and rate of what comes from the network."""

import time
from dataclasses import dataclass

MESSAGE_BYTES = 2048  # The longest is a deck of 40 roles whose ids are as long as they can be.
# A page with more than this waiting to be sent is dropped, and must reconnect.
BACKLOG_BYTES = 4_000_000
CONNECTIONS = 400
CONNECTIONS_PER_ADDRESS = 100
PAGES_PER_SEAT = 4
REQUEST_SECONDS = 20
PING_SECONDS = 5
PONG_SECONDS = 10
REMEMBERED_ADDRESSES = 1024


@dataclass(frozen=True)
class Rate:
    at_once: int
    then_every_seconds: float


MESSAGES = Rate(40, 0.1)
GUESSES_PER_ADDRESS = Rate(5, 10)
# All addresses share this allowance, which is too large for one alone to use up.
GUESSES = Rate(40, 2)
MOVES_PER_ADDRESS = Rate(5, 20)
MOVES = Rate(40, 5)
# A page may always leave its seat. One that has done so too often has to wait for another.
LEAVINGS_PER_ADDRESS = Rate(10, 10)
LEAVINGS = Rate(120, 2)
NAMES_PER_ADDRESS = Rate(40, 5)
NAMES = Rate(120, 2)


class TokenBucket:
    """Allows `at_once` uses in a burst, and then one every `then_every_seconds`."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.at_once)
        self._counted_at = time.monotonic()

    def used_up(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) / self._rate.then_every_seconds
        self._left = min(self._rate.at_once, self._left + earned)
        self._counted_at = now
        return self._left < 1

    def spend(self) -> None:
        self._left -= 1


class Throttle:
    """An allowance for each address, and one for all, since a device can change its address."""

    def __init__(self, each: Rate, everyone: Rate) -> None:
        self._rate = each
        self._everyone = TokenBucket(everyone)
        self._each: dict[str, TokenBucket] = {}

    def used_up(self, address: str) -> bool:
        own = self._each.get(address)
        return self._everyone.used_up() or (own is not None and own.used_up())

    def spend(self, address: str) -> None:
        self._everyone.spend()
        self._each.setdefault(address, TokenBucket(self._rate)).spend()
        if len(self._each) > REMEMBERED_ADDRESSES:
            del self._each[next(iter(self._each))]
