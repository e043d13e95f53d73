"""The moderator's mouth and ears: speaking a line, waiting for input, and reporting faults."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from narrator.common.keys import OK
from narrator.game.cues import Detail, Say, say
from narrator.game.view import PublicView
from narrator.script.lines import PublicLine, public
from narrator.script.narration import Transcript
from narrator.script.wording import Script
from narrator.settings.language import script_for
from narrator.settings.layers import changed
from narrator.settings.schema import Config
from narrator.table.devices import Devices
from narrator.table.events import (
    Closed,
    Event,
    Fault,
    Heard,
    Key,
    Mended,
    MoveWanted,
    Part,
    Seated,
    Spoken,
    Tapped,
    Unclear,
)
from narrator.table.keys import Keys
from narrator.table.ports import TableView
from narrator.table.screens import table_view

# These show up when somebody keys or answers, so at night they would tell that a turn is live.
TELLTALE: tuple[Part, ...] = ("stuck_key", "disk")
_STATION_PARTS: tuple[Part, ...] = (
    "speaker",
    "earpiece",
    "display",
    "motor",
    "keypad",
    "number_pad",
)
_VOICE_FAULTS = ("fault.speaker", "fault.portaudio", "fault.speech_engine")
_PATIENCE_SECONDS, _SLOWEST_CHARACTERS_A_SECOND = 30, 2  # in case `Spoken` never comes
_READ_CHARACTERS_A_SECOND = 13
_MOST_EARLY_EVENTS = 100_000
_RETRY_SECONDS = 1.0


class Stopped(Exception):
    """The table is leaving. Everything is saved already."""

    def __init__(self, power_off: bool = False) -> None:
        self.power_off = power_off


class Room:
    def __init__(self, devices: Devices, config: Config, script: Script) -> None:
        self.devices, self.config, self.script = devices, config, script
        self.keys, self.transcript = Keys(), Transcript()
        self.view: PublicView | None = None  # None until a game starts
        self.players = 0
        self.hushed = False  # eyes are closed, or a secret is being keyed: keys change no sound
        self.broken: set[Part] = set()
        self.notices: list[Fault | Mended | Seated] = []
        self.moves: deque[int] = deque()
        self.hinted: set[str] = set()
        self.ballots: tuple[tuple[int, int | None], ...] = ()
        self.story: tuple[str, ...] = ()
        self._shown = TableView()
        self._early: deque[Event] = deque(maxlen=_MOST_EARLY_EVENTS)
        self._speaking: PublicLine | None = None
        self.adjust()

    def now(self) -> float:
        return self.devices.inbox.now()

    @property
    def can_hear(self) -> bool:
        return self.devices.ears is not None and self.devices.ears.working

    def adjust(self) -> None:
        self.devices.loudspeaker.adjust(self.config.volume, self.config.rate)
        if self.devices.earpiece:
            self.devices.earpiece.adjust(self.config.volume, self.config.earpiece_rate)

    def change(self, **settings: object) -> None:
        self.config = changed(self.config, **settings)

    def relabel_phones(self) -> None:
        if self.devices.phones:
            self.devices.phones.relabel(self.script.language, self.script.source.tables["page"])

    def restore(self, settings: Mapping[str, object]) -> None:
        """Take on other settings, and with them perhaps another language."""
        before = self.script.language
        self.config = Config.model_validate(
            self.config.model_dump(exclude_unset=True) | {**settings}
        )
        self.script = script_for(self.config)
        if self.script.language != before:
            self.devices.change_language(self.script.language)
            self.adjust()
            self.relabel_phones()
            self.hinted.clear()

    # Speaking

    def line(self, cue: Say) -> PublicLine:
        return self.script.public(*cue, self.view.night if self.view else 0)

    def say(self, line: str, /, **details: Detail) -> None:
        self.speak(self.line(Say(line, details)))

    def announce(self, cue: Say) -> None:
        """Say something of the game itself, which `repeat` can bring back."""
        self.transcript.add(line := self.line(cue))
        self.speak(line)

    def recite(self, lines: Iterable[Say | PublicLine]) -> None:
        """Something long that was asked for. One key ends all of it."""
        for line in lines:
            if self.speak(self.line(line) if isinstance(line, Say) else line):
                return

    def speak(self, line: PublicLine) -> bool:
        """Returns when the line is over, and says whether a key cut it short."""
        self.start_line(line)
        cut = self.finish_line()
        if not (self.devices.loudspeaker.working or self.devices.screens):
            self._await_voice()
            return line.id not in _VOICE_FAULTS and self.speak(line)
        if self.hushed and not (self.devices.loudspeaker.working or self.config.quick):
            # Somebody has to read it aloud, and eyes have to close before a secret shows.
            self.hold(self.now() + 1 + len(line.text) / _READ_CHARACTERS_A_SECOND)
        return cut

    def start_line(self, line: PublicLine) -> None:
        if self.devices.ears:
            self.devices.ears.stop()
        self._speaking = public(line)
        self.devices.loudspeaker.say(line)
        for screen in self.devices.screens:
            screen.caption(line)

    def finish_line(self) -> bool:
        length = len(self._speaking.text) if self._speaking else 0
        limit, cut = self.now() + _PATIENCE_SECONDS + length / _SLOWEST_CHARACTERS_A_SECOND, False
        while self._speaking and (event := self._receive(limit)):
            if isinstance(event, Key) and not self.hushed and self.devices.loudspeaker.working:
                self.devices.loudspeaker.hush()
                cut = True
                if event.key == OK and not self._is_keying(event.station):
                    continue  # it only meant "skip"
            if isinstance(event, Key | Tapped | Closed):
                self._early.append(event)
        self._speaking = None
        return cut

    def _await_voice(self) -> None:
        """With no screen either, nobody could follow the game, so it waits."""
        for notice in self._take_notices():
            self.start_line(self.line(notice))
            self.finish_line()
        while not self.devices.loudspeaker.working:
            self._receive(self.now() + _RETRY_SECONDS)
        self.forget_input()

    def _is_keying(self, station: str) -> bool:
        last = next((e for e in reversed(self._early) if isinstance(e, Key)), None)
        return (
            last.key != OK if last and last.station == station else bool(self.keys.entry(station))
        )

    # Waiting

    def next_event(self, until: float | None) -> Event | None:
        """Input, or news that is now among the `notices`. None once the clock reaches `until`."""
        event = self._early.popleft() if self._early else self._receive(until)
        if isinstance(event, Closed) and not (self.devices.has_keypad or self.devices.phones):
            raise Stopped
        return event

    def wait(self, seconds: float) -> None:
        until = self.now() + seconds
        while self.next_event(until):
            pass

    def hold(self, until: float) -> None:
        """Wait, and keep what is keyed meanwhile for the next question."""
        while event := self._receive(until):
            if isinstance(event, Key | Closed):
                self._early.append(event)

    def forget_input(self) -> None:
        """Keys meant for one question must not answer, or be shown at, another."""
        self._early = deque((e for e in self._early if isinstance(e, Closed)), self._early.maxlen)
        self.keys.forget()

    def spoil_input(self) -> None:
        """As `forget_input`, but the rest of a half-keyed 12 must not pass for a 2."""
        for event in self._early:
            if isinstance(event, Key):
                self.keys.press(event)
        half_keyed = self.keys.in_use()
        self.forget_input()
        for station in half_keyed:
            self.keys.press(Key(station, "~"))

    def _receive(self, until: float | None) -> Event | None:
        match event := self.devices.inbox.next(until):
            case Spoken(line) if line == self._speaking:
                self._speaking = None
            case Fault() | Mended():
                self.notice(event)
            case Seated():
                self.notices.append(event)
            case MoveWanted(seat):
                self.moves.append(seat)
            case Heard() | Unclear() if self._speaking:
                return self._receive(until)  # a straggler from the last question
        return event

    # Faults and arrivals

    def notice(self, event: Fault | Mended) -> None:
        if isinstance(event, Fault) != (event.part in self.broken):
            self.broken ^= {event.part}
            self.notices.append(event)

    def has_lost_station(self) -> bool:
        """A part that a turn relies on has broken, and the table has yet to be told."""
        return any(isinstance(n, Fault) and n.part in _STATION_PARTS for n in self.notices)

    def has_notices(self) -> bool:
        return any(map(self._may_tell, self.notices))

    def give_notices(self) -> None:
        while notices := self._take_notices():
            for notice in notices:
                self.speak(self.line(notice))

    def _take_notices(self) -> list[Say]:
        due = list(filter(self._may_tell, self.notices))
        self.notices = [notice for notice in self.notices if not self._may_tell(notice)]
        return [_worded(notice) for notice in due]

    def _may_tell(self, notice: Fault | Mended | Seated) -> bool:
        return not self.hushed or isinstance(notice, Seated) or notice.part not in TELLTALE

    # Screens

    def display(self, speaker: int | None = None, timer_seconds: int | None = None) -> None:
        """Bring the screens up to date with what has been announced."""
        shown = table_view(self.script, self.view, self.players, speaker)
        shown = replace(shown, timer_seconds=timer_seconds, ballots=self.ballots, story=self.story)
        if shown != self._shown:
            self._shown = shown
            for screen in self.devices.screens:
                screen.update(shown)


def _worded(notice: Fault | Mended | Seated) -> Say:
    if isinstance(notice, Seated):
        return say("phones.seated", seat=notice.seat)
    return say(f"{'fault' if isinstance(notice, Fault) else 'mended'}.{notice.part}")
