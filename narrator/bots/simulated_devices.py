"""Devices on a simulated clock, on which an evening takes a fraction of a second."""

import heapq
import itertools
from collections.abc import Callable, Iterable, Mapping

from narrator.script.grammar import Grammar
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Event, Spoken
from narrator.table.page_views import GameRecord, HostPrompt, HostView, OwnSecrets, Prompt
from narrator.table.ports import Medium, Sound, TableView

CHARACTERS_A_SECOND = 13  # This is slower than the English voices, pauses included.
_LONGEST_SECONDS = 30_000

Due = Event | Callable[[], object]


def speaking_seconds(text: str) -> float:
    return len(text) / CHARACTERS_A_SECOND + 0.3


class SimulatedClock:
    """It skips to whatever is due next. `on_idle` is called whenever no line is being said."""

    def __init__(self, on_idle: Callable[[], None]) -> None:
        self.time, self._on_idle = 0.0, on_idle
        self.due: list[tuple[float, int, Due]] = []
        self._order = itertools.count()

    def now(self) -> float:
        return self.time

    def post(self, event: Due, after: float = 0.0) -> None:
        heapq.heappush(self.due, (self.time + after, next(self._order), event))

    def withdraw(self, kind: type) -> list[Due]:
        gone = [entry[2] for entry in self.due if isinstance(entry[2], kind)]
        self.due = sorted(entry for entry in self.due if not isinstance(entry[2], kind))
        return gone

    def next(self, until: float | None) -> Event | None:
        assert self.time < _LONGEST_SECONDS, "the game goes on for ever"
        while True:
            if not any(isinstance(entry[2], Spoken) for entry in self.due):
                self._on_idle()
            if not self.due or (until is not None and self.due[0][0] > until):
                assert until is not None, "the game is stuck"
                self.time = max(self.time, until)
                return None
            when, _, event = heapq.heappop(self.due)
            self.time = max(self.time, when)
            if not callable(event):
                return event
            event()


class SimulatedLoudspeaker:
    working = True

    def __init__(
        self,
        clock: SimulatedClock,
        on_line: Callable[[PublicLine], None],
        on_sound: Callable[[Sound], None],
    ) -> None:
        self._clock, self._on_line, self._on_sound = clock, on_line, on_sound

    def say(self, line: PublicLine) -> None:
        self._on_line(line)
        self._clock.post(Spoken(line), speaking_seconds(line.text))

    def sound(self, sound: Sound) -> float:
        self._on_sound(sound)
        return 0.2

    def prepare(self, lines: Iterable[PublicLine]) -> None: ...

    def hush(self) -> None: ...

    def ambience(self, on: bool) -> None: ...

    def adjust(self, volume: float, rate: float) -> None: ...


class SimulatedEars:
    working = True

    def listen(self, grammar: Grammar, after_seconds: float = 0.0) -> None: ...

    def stop(self) -> None: ...

    def unknown(self, phrases: Iterable[str]) -> set[str]:
        return set()


class SimulatedOutput:
    """A screen, or an earpiece. It keeps the lines of the turn that is open."""

    working = True

    def __init__(self, medium: Medium, on_line: Callable[[PrivateLine], None]) -> None:
        self.medium, self._on_line = medium, on_line
        self.showing: list[PrivateLine] = []

    def show(self, line: PrivateLine) -> None:
        self.showing.append(line)
        self._on_line(line)

    def clear(self) -> None:
        self.showing = []

    def adjust(self, volume: float, rate: float) -> None: ...


class SimulatedPhones:
    address, room_code = "http://localhost", "0000"

    def __init__(self, seats: Iterable[int], on_prompt: Callable[[int, Prompt], None]) -> None:
        self.seats, self._on_prompt = frozenset(seats), on_prompt

    def present(self) -> frozenset[int]:
        return self.seats

    def claimed(self) -> frozenset[int]:
        return self.seats

    def ask(self, seat: int, prompt: Prompt | None) -> None:
        if prompt and seat in self.seats:
            self._on_prompt(seat, prompt)

    def caption(self, line: PublicLine) -> None: ...

    def update(self, view: TableView) -> None: ...

    def show(self, seat: int, line: PrivateLine) -> None: ...

    def clear(self, seat: int) -> None: ...

    def remember(self, seat: int, secrets: OwnSecrets) -> None: ...

    def set_eyes(self, seat: int, are_open: bool) -> None: ...

    def show_record(self, record: GameRecord) -> None: ...

    def count_down(self, seconds: int | None) -> None: ...

    def lock_seats(self) -> None: ...

    def forget_game(self) -> None: ...

    def forget_seats(self) -> None: ...

    def reseat(self, new_seats: Mapping[int, int]) -> None: ...

    def settle_move(self, seat: int, allowed: bool) -> None: ...

    def relabel(self, language: str, labels: Mapping[str, str]) -> None: ...

    def has_host(self) -> bool:
        return False

    def settle_host(self, allowed: bool) -> None: ...

    def update_host(self, view: HostView) -> None: ...

    def ask_host(self, prompt: HostPrompt | None) -> None: ...

    def tell_host(self, text: str) -> None: ...
