"""Waiting out the time for one secret choice, and warning the room before it runs out."""

import math
from collections.abc import Iterator

from narrator.game.cues import say
from narrator.table.events import Event
from narrator.table.night.timing import Limits
from narrator.table.room import Room

# A turn that ends early does so on a multiple of this, so its length never echoes a key's click.
_STEP_SECONDS = 0.5


class TurnClock:
    def __init__(self, room: Room, limits: Limits, *, on_station: bool = True) -> None:
        self._room, self._limits, self._on_station = room, limits, on_station
        self._opened = room.now()
        self.done_at: float | None = None  # The answer is in this many seconds after the opening.
        self.spoilt = False  # A part of the station broke, so the turn has to be taken again.

    def finish_in(self, seconds: float = 0) -> None:
        self.done_at = self._room.now() - self._opened + seconds

    @property
    def _length(self) -> float:
        least, most = self._limits.least, self._limits.most
        if self.done_at is None:
            return most
        step = _STEP_SECONDS if least or not self._room.config.quick else 0
        done_at = math.ceil(round(self.done_at / step, 6)) * step if step else self.done_at
        return min(most, max(least, done_at))

    def events(self) -> Iterator[Event]:
        """All that happens until the time for choosing is over."""
        room, limits, warned = self._room, self._limits, False
        while self.done_at is None or room.now() < self._opened + self._length:
            warns = not warned and limits.warns_at < self._length
            event = room.inputs.next(self._opened + (limits.warns_at if warns else self._length))
            if self._is_spoilt():
                return
            if event:
                yield event
            elif warns:
                warned = True
                room.announcer.start(room.announcer.worded(say(limits.warning)))
            else:
                return

    def closing_events(self, seconds: float) -> Iterator[Event]:
        """All that happens in the fixed time after that."""
        room = self._room
        until = min(room.now(), self._opened + self._length) + seconds
        if room.config.quick:  # Keys that are pressed now are for the next turn.
            room.inputs.hold(until)
        while not room.config.quick and not self._is_spoilt():
            if not (event := room.inputs.next(until)):
                return
            yield event

    def _is_spoilt(self) -> bool:
        self.spoilt = self._on_station and self._room.notices.spoil_turn
        return self.spoilt
