"""Waiting out the time for one secret choice, and warning the room before it runs out."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from narrator.game.cues import say
from narrator.settings.schema import Config
from narrator.table.events import Event
from narrator.table.room import Room

TurnStyle = Literal["brisk", "fixed", "quick"]

_WARNING_SECONDS = 4.0
_PATIENCE_SECONDS, _NUDGE_SECONDS = 30, 10
# A turn that ends early does so on a multiple of this, so its length never echoes a key's click.
_STEP_SECONDS = 0.5


class Limits(NamedTuple):
    """The seconds from a turn's opening. It ends when its answer is in, but within these."""

    least: float
    most: float
    warns_at: float
    warning: str


def limits(
    config: Config, style: TurnStyle, telling: float, choosing: float, least: float = 0
) -> Limits:
    """`telling` and `choosing` are what a fixed turn gives for a secret and then a choice."""
    fixed = telling + choosing
    if style == "brisk" and choosing:
        most = max(fixed, _PATIENCE_SECONDS * config.pace)
        nudges_at = most - _NUDGE_SECONDS * config.pace
        return Limits(max(telling, least * config.pace), most, nudges_at, "turn.nudge")
    warns_at = fixed - min(_WARNING_SECONDS, choosing / 2)
    return Limits(0 if style == "quick" and choosing else fixed, fixed, warns_at, "turn.warning")


class TurnClock:
    def __init__(self, room: Room, limits: Limits, *, spoilt_by_faults: bool = True) -> None:
        self._room, self._limits, self._spoilt_by_faults = room, limits, spoilt_by_faults
        self._opened = room.now()
        self.done_at: float | None = None  # The answer is in this many seconds after the opening.
        self.spoilt = False  # A fault or an interruption means that it has to be taken again.

    def finish_in(self, seconds: float = 0) -> None:
        self.done_at = self._room.now() - self._opened + seconds

    @property
    def ran_out(self) -> bool:
        """It has lasted as long as it could, which the room can hear. A fixed turn always does."""
        return self._length >= self._limits.most

    @property
    def _length(self) -> float:
        least, most, done_at = self._limits.least, self._limits.most, self.done_at
        if done_at is None:
            return most
        if not self._room.config.quick:
            done_at = math.ceil(round(done_at / _STEP_SECONDS, 6)) * _STEP_SECONDS
        return min(most, max(least, done_at))

    def events(self) -> Iterator[Event]:
        """All that happens until the time for choosing is over.

        Pages meanwhile count down the longest that it can last, which is the same for a decoy.
        """
        phones = self._room.devices.phones
        if phones:
            phones.count_down(math.ceil(self._limits.most))
        try:
            yield from self._choosing_events()
        finally:
            if phones:
                phones.count_down(None)

    def _choosing_events(self) -> Iterator[Event]:
        room, limits, warned = self._room, self._limits, False
        while not self._is_spoilt():
            if self.done_at is not None and room.now() >= self._opened + self._length:
                return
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
        if room.privacy.keys_come_ahead:  # They are for the next turn.
            room.inputs.hold(until)
            return
        while not self._is_spoilt() and (event := room.inputs.next(until)):
            yield event

    def _is_spoilt(self) -> bool:
        notices = self._room.notices
        self.spoilt = notices.spoil_turn if self._spoilt_by_faults else notices.interrupted
        return self.spoilt
