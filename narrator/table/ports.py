"""What the moderator needs of its devices.

No method blocks, and none raises because of hardware: a device that breaks posts one `Fault`,
keeps trying in the background, and posts `Mended` when it is back.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from narrator.script.grammar import Grammar
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Event
from narrator.table.page_views import GameRecord, HostPrompt, HostView, OwnSecrets, Prompt

Sound = Literal["listening", "accepted", "refused", "night", "dawn"]


class Inbox(Protocol):
    """The clock and the queue of events: one object, so that a simulation can skip the waiting."""

    def now(self) -> float: ...

    def post(self, event: Event) -> None: ...

    def next(self, until: float | None) -> Event | None:
        """The next event, or None once the clock reaches `until`."""


class Loudspeaker(Protocol):
    @property
    def working(self) -> bool:
        """True until it is known that the room cannot hear it."""

    def say(self, line: PublicLine) -> None:
        """Speak after whatever is queued. One `Spoken` follows, even if it fails or is hushed."""

    def prepare(self, lines: Iterable[PublicLine]) -> None:
        """These will be wanted soon: render them ahead, behind any `say`."""

    def hush(self) -> None:
        """Cut short what is playing and queued."""

    def sound(self, sound: Sound) -> float:
        """Queue a sound, and return its length in seconds. `accepted` keeps no line waiting."""

    def ambience(self, on: bool) -> None: ...

    def adjust(self, volume: float, rate: float) -> None:
        """Volume from 0 to 1; rate from 0.5 to 2.5 times the voice's own."""


class Ears(Protocol):
    @property
    def working(self) -> bool:
        """False without a microphone or a model; true while the model is still loading."""

    def listen(self, grammar: Grammar, after_seconds: float = 0.0) -> None:
        """Post `Noted`, `Heard` and `Unclear` until stopped.

        The first `after_seconds` of sound are ignored, since they hold the box's own sound.
        """

    def stop(self) -> None:
        """Take in no more sound, and post nothing more."""

    def unknown(self, phrases: Iterable[str]) -> set[str] | None:
        """Those of the phrases that the model has no words for, or None while it loads."""


Medium = Literal["screen", "speech", "pulses"]


class PrivateOutput(Protocol):
    """The secret side of a shared station."""

    @property
    def medium(self) -> Medium: ...

    @property
    def working(self) -> bool: ...

    def show(self, line: PrivateLine) -> None:
        """Add a line to those shown in this turn. Speech and pulses play in order."""

    def clear(self) -> None:
        """The turn is over: wipe or silence everything at once."""


class Earpiece(PrivateOutput, Protocol):
    def adjust(self, volume: float, rate: float) -> None: ...


Standing = Literal["speaking", "badge", "dead"]
Stage = Literal["setup", "play", "over"]


@dataclass(frozen=True)
class SeatView:
    seat: int
    alive: bool = True
    badge: bool = False
    speaking: bool = False
    role: str = ""  # This is the role's name, and is empty until the role is announced.
    name: str = ""
    role_id: str = ""


@dataclass(frozen=True)
class TableView:
    """The table as announced so far, already worded."""

    title: str = ""  # The title is a heading such as "Night 2".
    night: bool = False
    seats: tuple[SeatView, ...] = ()
    # This is the time left on a running timer. Screens count down by themselves.
    timer_seconds: int | None = None
    stage: Stage = "setup"
    waiting_for: tuple[int, ...] = ()  # The table is waiting for these players' ballots or phones.
    scores: tuple[tuple[str, ...], ...] = ()  # Between games, these are headings and then rows.
    takes_names: bool = False  # A phone may give its player's name.
    # A terminal explains the keys that answer now, and its marks for a seat's standing.
    keys: tuple[tuple[str, str], ...] = ()
    legend: tuple[tuple[Standing, str], ...] = ()


class Screen(Protocol):
    """A public display."""

    def caption(self, line: PublicLine) -> None: ...

    def update(self, view: TableView) -> None: ...


class Console(Screen, Protocol):
    def echo(self, typed: str) -> None:
        """Show what has been typed so far towards a public answer."""


class Phones(Screen, Protocol):
    """Stations that are each bound to one seat, the table's page and the host's page."""

    @property
    def address(self) -> str: ...

    @property
    def room_code(self) -> str: ...

    def present(self) -> frozenset[int]:
        """The seats whose phone is connected now."""

    def claimed(self) -> frozenset[int]:
        """The seats that a phone has taken, connected or not."""

    def ask(self, seat: int, prompt: Prompt | None) -> None:
        """Open a prompt for one answer, in place of the last; None closes it."""

    def show(self, seat: int, line: PrivateLine) -> None:
        """Show a remark, such as a tally, to that seat alone. It stays until `clear`."""

    def clear(self, seat: int) -> None: ...

    def remember(self, seat: int, secrets: OwnSecrets) -> None: ...

    def set_eyes(self, seat: int, are_open: bool) -> None:
        """Whether that player's eyes should be open now, for one who cannot hear the calls."""

    def show_record(self, record: GameRecord) -> None: ...

    def count_down(self, seconds: int | None) -> None:
        """Show every page how long the night's turn can still last. None takes that away."""

    def lock_seats(self) -> None:
        """From now on a claim on a free seat is a `MoveWanted` too, since the seat has secrets."""

    def forget_game(self) -> None:
        """Wipe every seat's secrets and the captions, and let a free seat be taken again."""

    def forget_seats(self) -> None:
        """A new table: forget the game, and free every seat. The host's page stays."""

    def reseat(self, new_seats: Mapping[int, int]) -> None:
        """Move phones from their old seats to new ones. A phone that is left out loses its seat."""

    def settle_move(self, seat: int, allowed: bool) -> None:
        """Allow or refuse a `MoveWanted`, as the table has decided."""

    def relabel(self, language: str, labels: Mapping[str, str]) -> None:
        """Set the language and the text of the pages' own labels."""

    def has_host(self) -> bool:
        """Whether the host's page is connected now."""

    def settle_host(self, allowed: bool) -> None:
        """Allow or refuse a `HostWanted`, as the table has decided."""

    def update_host(self, view: HostView) -> None: ...

    def ask_host(self, prompt: HostPrompt | None) -> None:
        """Open a prompt for one answer, in place of the last; None closes it."""

    def tell_host(self, text: str) -> None:
        """Say why a change was refused."""
