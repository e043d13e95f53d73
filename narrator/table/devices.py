"""The devices of one table, and the real clock."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue

from narrator.events import Event, Post, Spoken
from narrator.lines import PrivateLine, PublicLine
from narrator.ports import (
    Console,
    Earpiece,
    Ears,
    Inbox,
    Loudspeaker,
    Phones,
    PrivateOutput,
    Screen,
    Sound,
)

_LONGEST_WAIT_SECONDS = 1.0  # Windows delivers Ctrl-C only between waits


@dataclass
class Devices:
    inbox: Inbox
    loudspeaker: Loudspeaker
    ears: Ears | None = None
    console: Console | None = None
    displays: tuple[PrivateOutput, ...] = ()  # every shared private output but the earpiece
    earpiece: Earpiece | None = None
    phones: Phones | None = None
    has_keypad: bool = False
    keys_work: Callable[[], bool] = lambda: True  # of the keypad and the pads, any at all
    pad_count: Callable[[], int] = lambda: 0
    change_language: Callable[[str], None] = lambda _: None

    @property
    def outputs(self) -> tuple[PrivateOutput, ...]:
        return (*self.displays, *filter(None, [self.earpiece]))

    @property
    def screens(self) -> list[Screen]:
        return [screen for screen in (self.console, self.phones) if screen]

    def with_phone(self) -> frozenset[int]:
        return self.phones.present() if self.phones else frozenset()

    def show(self, line: PrivateLine) -> None:
        """On every shared output that takes words. Pulses can be heard, so they keep own times."""
        for output in self.outputs:
            if output.medium != "pulses":
                output.show(line)

    def show_entry(self, line: PrivateLine) -> None:
        """Half-keyed digits are for screens: spoken, they would talk over the keying."""
        for output in self.outputs:
            if output.medium == "screen":
                output.show(replace(line, id="entry"))
            elif output.medium == "speech" and line.id != "keyed":
                output.show(line)

    def pulse(self, line: PrivateLine) -> None:
        for output in self.outputs:
            if output.medium == "pulses":
                output.show(line)

    def clear(self) -> None:
        for output in self.outputs:
            output.clear()


class Silence:
    """In place of a loudspeaker, for a game in text."""

    working = False

    def __init__(self, post: Post) -> None:
        self._post = post

    def say(self, line: PublicLine) -> None:
        self._post(Spoken(line))

    def prepare(self, lines: Iterable[PublicLine]) -> None: ...

    def hush(self) -> None: ...

    def sound(self, sound: Sound) -> float:
        return 0.0

    def ambience(self, on: bool) -> None: ...

    def adjust(self, volume: float, rate: float) -> None: ...


class WallClockInbox:
    def __init__(self) -> None:
        self._events: SimpleQueue[Event] = SimpleQueue()

    def now(self) -> float:
        return time.monotonic()

    def post(self, event: Event) -> None:
        self._events.put(event)

    def next(self, until: float | None) -> Event | None:
        while until is None or self.now() < until:
            left = _LONGEST_WAIT_SECONDS if until is None else until - self.now()
            try:
                return self._events.get(timeout=max(0, min(left, _LONGEST_WAIT_SECONDS)))
            except Empty:
                continue
        return None
