"""What the rules tell the moderator to do, and the answers that they take back.

A `PublicCue` is built from announced facts alone. A `PrivateCue` never reaches the loudspeaker.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, TypeVar

Seats = tuple[int, ...]
Detail = int | float | bool | str | Seats | tuple[str, ...] | None


class Answer(NamedTuple):
    """A word, some seats, or both: `pass`, `3 7`, `gun 5`, `warn 9`."""

    word: str = ""
    seats: Seats = ()

    def __str__(self) -> str:
        return " ".join(filter(None, (self.word, *map(str, self.seats))))

    @property
    def seat(self) -> int | None:
        return self.seats[0] if self.seats else None

    @classmethod
    def of(cls, text: str) -> "Answer":
        """The inverse of `str`."""
        parts = text.split()
        word = " ".join(part for part in parts if not part.isdecimal())
        return cls(word, tuple(int(part) for part in parts if part.isdecimal()))


PASS, YES, NO, DONE = Answer("pass"), Answer("yes"), Answer("no"), Answer("done")


class Say(NamedTuple):
    """A line for the room."""

    id: str
    details: Mapping[str, Detail]


def say(line: str, /, **details: Detail) -> Say:
    return Say(line, details)


class Happened(NamedTuple):
    """A public fact, for programs that follow the game."""

    id: Literal["night", "dawn", "died", "sheriff", "exiled", "bear", "end"]
    details: Mapping[str, Detail]


@dataclass(frozen=True, slots=True)
class Huddle:
    """Opens a stretch of private business, which `HuddleOver` closes.

    It is the same whether or not anybody is there to act: that is what makes a decoy.
    """

    id: str
    picks: int = 1  # how many seats or words may have to be keyed
    tells: Literal["before", "after"] | None = None  # when a secret is shown, if one is
    seat: int | None = None  # whose business it is, when the table knows


@dataclass(frozen=True, slots=True)
class HuddleOver:
    pass


class Whisper(NamedTuple):
    id: str
    to: Seats
    value: Detail
    about: int | None = None  # the seat that was named


class News(NamedTuple):
    """Secrets for seats rather than roles. That there may be news is public; the rest is not."""

    id: str
    whispers: tuple[Whisper, ...]


class Ask(NamedTuple):
    """A question. The answer is one of `words`, or `fewest` to `most` of `seats`."""

    id: str
    to: Seats
    seats: Seats = ()
    words: tuple[str, ...] = ()
    secret: bool = False
    fewest: int = 1
    most: int = 1
    gifts: tuple[str, ...] = ()  # one of these goes with the seat
    claims: tuple[str, ...] = ()  # what may interrupt a speech: "duel" only by the speaker
    open_floor: bool = False  # anyone may duel
    why_not: str = "not_offered"  # the refusal for a living seat that is not on offer
    countable: bool = False  # a show of hands may stand in for the ballots
    urgent: bool = False  # not even a warning may come first
    feint: bool = False  # asked only so that the room cannot tell that he has no shot
    about: int | None = None


PublicCue = Say | Happened | Huddle | HuddleOver
PrivateCue = Whisper | News
Cue = PublicCue | PrivateCue | Ask

T = TypeVar("T")
Flow: TypeAlias = Generator[Cue, Answer, T]
Private: TypeAlias = Generator[Whisper | Ask, Answer, T]
