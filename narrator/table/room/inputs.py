"""Waiting for events, and keeping input that arrives before its question is ready for it."""

from collections import deque
from collections.abc import Iterator

from narrator.common.keys import OK
from narrator.script.lines import PublicLine
from narrator.table.devices import Devices
from narrator.table.events import (
    Closed,
    Drafted,
    Event,
    Fault,
    Heard,
    HostAnswered,
    HostWanted,
    Key,
    Left,
    Mended,
    MoveWanted,
    Named,
    Noted,
    PauseWanted,
    RequestDropped,
    Seated,
    SetupEdit,
    Spoken,
    Suspended,
    Tapped,
    Unclear,
    VolumeSet,
)
from narrator.table.room.authority import Authority
from narrator.table.room.host import Host
from narrator.table.room.keys import KeyEntries, PauseKeys
from narrator.table.room.notices import Notices
from narrator.table.room.roster import Roster

_MOST_EARLY_EVENTS = 100_000
_INVALID_KEY = "~"


class Stopped(Exception):
    """The table is leaving."""

    def __init__(self, power_off: bool = False) -> None:
        self.power_off = power_off


class Inputs:
    def __init__(
        self, devices: Devices, notices: Notices, roster: Roster, authority: Authority, host: Host
    ) -> None:
        self._devices, self._notices, self._roster = devices, notices, roster
        self._authority, self._host = authority, host
        self.keys = KeyEntries()
        self.pause_keys: PauseKeys | None = None  # `Privacy` decides when they are watched for.
        self.line_playing: PublicLine | None = None  # Its `Spoken` event resets this.
        self._early: deque[Event] = deque(maxlen=_MOST_EARLY_EVENTS)

    def next(self, until: float | None) -> Event | None:
        """Input, or news that is now among the notices. None once the clock reaches `until`."""
        event = self._early.popleft() if self._early else self.receive(until)
        if isinstance(event, Closed) and not (self._devices.has_keypad or self._devices.phones):
            raise Stopped
        return event

    def receive(self, until: float | None) -> Event | None:
        """As `next`, but it leaves early input where it is."""
        if isinstance(event := self._devices.inbox.next(until), Key):
            self._authority.stations_used.add(event.station)
            if self.pause_keys and self.pause_keys.end_with(event):
                event = PauseWanted()
        match event:
            case PauseWanted():
                self._notices.pause_wanted = True
            case Suspended():
                self._notices.was_suspended = True
            case Spoken(line) if line == self.line_playing:
                self.line_playing = None
            case Fault() | Mended() | Seated():
                self._notices.add(event)
            case Named() if self._roster.take_from_phone(event):
                self._notices.add(event)
            case Left(seat):
                self._roster.take_back_name(seat)
                self._notices.add(event)
            case MoveWanted() | HostWanted():
                self._notices.requests.append(event)
            case RequestDropped(request):
                self._notices.drop(request)
            case _ if isinstance(event, SetupEdit | VolumeSet):
                self._host.change(event)
            case Heard() | Noted() | Unclear() if self.line_playing:
                return self.receive(until)  # This was a late answer to the last question.
        return event

    @property
    def has_early_input(self) -> bool:
        return bool(self._early)

    def keep_for_later(self, event: Event) -> None:
        """Only keys, taps and the end of input wait for the next question. The rest is dropped."""
        if isinstance(event, Key | Tapped | Drafted | HostAnswered | Closed):
            self._early.append(event)

    def wait(self, seconds: float) -> None:
        """Wait, and ignore what is keyed meanwhile."""
        until = self._devices.inbox.now() + seconds
        while self.next(until):
            pass

    def events_unless_interrupted(self, until: float) -> Iterator[Event]:
        while not self._notices.interrupted and (event := self.next(until)):
            yield event

    def hold(self, until: float) -> None:
        """Wait, and keep what is keyed meanwhile for the next question."""
        while event := self.receive(until):
            self.keep_for_later(event)

    def is_keying(self, station: str) -> bool:
        """Whether an entry has been begun at a station, and not yet ended with OK."""
        last = next((event for event in reversed(self._early) if isinstance(event, Key)), None)
        if last and last.station == station:
            return last.key != OK
        return bool(self.keys.entry(station))

    def take_early_entries(self) -> list[str]:
        """What was keyed and ended ahead of time. An entry that is still being keyed is left."""
        keys = [event for event in self._early if isinstance(event, Key)]
        self._early = deque((e for e in self._early if not isinstance(e, Key)), self._early.maxlen)
        return [entry for key in keys if (entry := self.keys.press(key))]

    def discard(self, spoil_unfinished: bool = False) -> None:
        """Drop all unread input. Only `Privacy` decides when.

        Spoiling an unfinished entry makes sure that the rest of a half-keyed 12 is refused, and is
        not taken for a 2.
        """
        for event in self._early:
            if isinstance(event, Key):
                self.keys.press(event)
        unfinished = self.keys.unfinished() if spoil_unfinished else []
        self._early = deque((e for e in self._early if isinstance(e, Closed)), self._early.maxlen)
        self.keys.clear()
        for station in unfinished:
            self.keys.press(Key(station, _INVALID_KEY))
