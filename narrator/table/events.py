"""What devices tell the moderator. Any thread may post an event; only the moderator reads them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from narrator.script.lines import PublicLine

Part = Literal[
    "portaudio",
    "speaker",
    "speech_engine",
    "microphone",
    "model",
    "earpiece",
    "keypad",
    "number_pad",
    "stuck_key",
    "display",
    "motor",
    "disk",
]


@dataclass(frozen=True)
class Key:
    """One press: OK, CLEAR or a single character. `station` stays the same across replugging."""

    station: str
    key: str


@dataclass(frozen=True)
class Heard:
    """An answer from the open grammar. If `rival` is set, either of the two may have been said."""

    answer: str
    rival: str | None = None
    sure: bool = True  # An answer that is not sure is checked with the table.


@dataclass(frozen=True)
class Noted:
    """A lone word that is likely to be the answer. `Heard` or `Unclear` follows it."""

    answer: str


@dataclass(frozen=True)
class Unclear:
    """Somebody seemed to answer, and it could not be made out."""


@dataclass(frozen=True)
class Spoken:
    """The line's last sound has left the loudspeaker, or it could not be played."""

    line: PublicLine


@dataclass(frozen=True)
class Tapped:
    """A phone's answer to the prompt that was open for its seat."""

    seat: int
    prompt: str  # This is the id of the prompt that was answered.
    answer: str


@dataclass(frozen=True)
class Drafted:
    """A phone's answer that waits for its player to confirm it. It is empty if he has gone back."""

    seat: int
    prompt: str
    answer: str


@dataclass(frozen=True)
class Seated:
    """A phone took a free seat."""

    seat: int


@dataclass(frozen=True)
class Left:
    """A phone gave up its seat."""

    seat: int


@dataclass(frozen=True)
class Named:
    """A seat's phone gave its player's name."""

    seat: int
    name: str


@dataclass(frozen=True)
class MoveWanted:
    """Another phone asks for a seat that is taken."""

    seat: int


@dataclass(frozen=True)
class HostWanted:
    """A page asks to be the host's."""


@dataclass(frozen=True)
class RequestDropped:
    """A page has taken back what it asked for."""

    request: MoveWanted | HostWanted


@dataclass(frozen=True)
class HostAnswered:
    """The host's answer to the prompt that was open on his page, or one of its commands."""

    prompt: str
    answer: str


@dataclass(frozen=True)
class VolumeSet:
    volume: float


@dataclass(frozen=True)
class PlayersSet:
    count: int


@dataclass(frozen=True)
class SeatMoved:
    """A player now sits at another seat, and those in between move along."""

    seat: int
    to: int


@dataclass(frozen=True)
class SeatRemoved:
    """A player has gone home, and those after him move up."""

    seat: int


@dataclass(frozen=True)
class SeatFreed:
    """The phone in this seat has to pick again. With no seat, every phone has to."""

    seat: int | None = None


@dataclass(frozen=True)
class NameSet:
    """An empty name leaves the seat to go by its number."""

    seat: int
    name: str


@dataclass(frozen=True)
class DeckSet:
    """Villagers fill the seats that these cards leave."""

    cards: tuple[str, ...]


@dataclass(frozen=True)
class SettingSet:
    """The host picked an option of the board, of a setting or of a house rule."""

    key: str
    value: str


@dataclass(frozen=True)
class Fault:
    """A part is missing or broke. `detail` is a technical cause, for `doctor` and the log."""

    part: Part
    detail: str = ""


@dataclass(frozen=True)
class Mended:
    part: Part


@dataclass(frozen=True)
class Closed:
    """The terminal's input ended, or the host pressed Ctrl-C."""


@dataclass(frozen=True)
class PauseWanted:
    """The host has asked for a pause, or somebody has while keys are secret. It names nobody."""


@dataclass(frozen=True)
class Suspended:
    """The program runs again, after Ctrl-Z or after the machine has slept."""


Hearing = Heard | Noted | Unclear
PageRequest = MoveWanted | HostWanted
FromPhone = Tapped | Drafted | Seated | Left | Named | PageRequest | RequestDropped
SetupEdit = PlayersSet | SeatMoved | SeatRemoved | SeatFreed | NameSet | DeckSet | SettingSet
FromHost = HostAnswered | VolumeSet | SetupEdit
FromMachine = Spoken | Fault | Mended | Suspended | Closed
Event = Key | Hearing | FromPhone | FromHost | FromMachine | PauseWanted
Post = Callable[[Event], None]
