"""What the rules tell the moderator to do, and the answers that they take back.

A `PublicCue` is built from announced facts alone. A `PrivateCue` never reaches the loudspeaker.
A cue states its phase and its kind, so that no moderator has to guess them from its id.
"""

from collections.abc import Generator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias, TypeVar

Seats = tuple[int, ...]
Detail = int | float | bool | str | Seats | tuple[str, ...] | None


class Everyone(Seats):
    """All the living, whom a line need not list."""


class EveryoneElse(Seats):
    """All the living but those who are being voted on."""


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
ORDERS = ("warn", "remove")  # These words, with a seat, may stand in for any public answer.
HANDS = "hands"  # This word goes with the seats that lead in a show of hands.


class Phase(Enum):
    """What the table is doing while a line is said."""

    DAY = auto()  # Eyes are open, and answers are public.
    NIGHT = auto()  # Eyes are closed. That includes the deal.
    DAWN = auto()  # Eyes are opening, so a key may still be meant for the night.
    SECRET_BY_DAY = auto()  # Eyes are open, and one player keys a secret answer.


class LineKind(Enum):
    PLAIN = auto()
    NIGHTFALL = auto()
    EYES_CLOSE = auto()  # It closes everybody's eyes, though no night falls.
    WAKE = auto()  # It calls a night turn, which its `turn` detail names.
    SLEEP = auto()  # It ends a night turn.
    MEETING = auto()  # It wakes players for a moment, so that they can see each other.
    CARD_KEYED = auto()  # It ends the turn in which the holders of a real card key their seats.
    MISDEAL = auto()  # The real cards that were keyed in are not the deck.
    VOTE_OPENS = auto()
    TALLY = auto()
    HEADING = auto()  # It begins a night or a day of the game's story.
    STORY_DEATH = auto()  # It tells in the story how a player died.


class Say(NamedTuple):
    """A line for the room."""

    id: str
    details: Mapping[str, Detail]
    phase: Phase = Phase.DAY
    kind: LineKind = LineKind.PLAIN


def say(
    line: str, phase: Phase = Phase.DAY, kind: LineKind = LineKind.PLAIN, /, **details: Detail
) -> Say:
    return Say(line, details, phase, kind)


class Happened(NamedTuple):
    """A public fact, for programs that follow the game."""

    id: str
    details: Mapping[str, Detail]


class AskKind(Enum):
    CHOICE = auto()  # It takes one word, or some seats.
    SPEECH = auto()
    LAST_WORDS = auto()
    DISCUSSION = auto()  # Everybody who is asked may speak, in no order.
    VOLUNTEERS = auto()  # Each player answers for himself, and the answer lists those who agreed.
    BALLOT = auto()
    CONFIRMATION = auto()  # A yes puts a player out, so it is taken by key only.
    # A pause in which any player may name his own seat, to show a card. Otherwise it ends in `no`.
    OBJECTION = auto()


@dataclass(slots=True)
class Ask:
    """A question. The answer is one of `words`, or `fewest` to `most` of `seats`."""

    id: str
    to: Seats
    seats: Seats = ()
    words: tuple[str, ...] = ()
    _: KW_ONLY
    secret: bool  # It has no default, so that no question is made public by omission.
    kind: AskKind = AskKind.CHOICE
    fewest: int = 1
    most: int = 1
    cards: tuple[str, ...] = ()  # These of its words are role ids. Which they are is a secret.
    gifts: tuple[str, ...] = ()  # One of these words goes with the seat.
    claims: tuple[str, ...] = ()  # These words may interrupt a speech.
    speaker_only: tuple[str, ...] = ()  # Only the speaker may make these claims.
    why_not: str = "not_offered"  # This is the refusal for a living seat that is not on offer.
    countable: bool = False  # A show of hands may stand in for the ballots.
    urgent: bool = False  # Not even a warning may come first.
    decoy: bool = False  # It is asked only so that the room cannot tell that he has no shot.
    about: int | None = None


class SecretKind(Enum):
    """The shape of a secret, from which a table works out which outputs can carry it."""

    READING = "reading"  # A player reads as `wolf` or as `good`.
    YES_NO = "yes_no"
    SEAT = "seat"  # It names one player other than the listener, or nobody.
    GROUP = "group"  # It names the players who are awake together.
    SEATS = "seats"  # It names any number of players, whom the listener cannot see.
    CARDS = "cards"  # It names some cards that no seat holds.
    WORDS = "words"
    OWN_ROLE = "own_role"


class Secret(NamedTuple):
    """A secret that may be told. This much of it is public."""

    id: str
    kind: SecretKind
    when: Literal["before", "after"] = "before"  # It is told before or after the player's choice.


class Whisper(NamedTuple):
    """A secret as it is told to some players."""

    id: str
    to: Seats
    value: Detail
    about: int | None = None  # This is the seat that the player named.


class News(NamedTuple):
    """Secrets for seats rather than roles. That there may be news is public; the rest is not."""

    secret: Secret
    whispers: tuple[Whisper, ...]


class PrivateWindow(NamedTuple):
    """Opens a stretch of time for secret questions and whispers, until `WindowClosed`.

    It is the same whether or not anybody is there to act, which is what makes a decoy.
    """

    id: str
    picks: int = 1  # This many seats or words may have to be keyed.
    tells: Secret | None = None
    strangers: int = 0  # A member of a group may have this many others still to learn of.
    ask: Ask | None = None  # By day, the player is shown this whether or not he has the ability.
    yes_no: bool = False  # Its question is answered with yes or no, and not with a seat.
    must: bool = False  # Its question may take no pass, and then a lot is drawn if nobody answers.
    cards: int = 0  # Its question is answered with one of up to this many cards, and not a seat.


@dataclass(frozen=True, slots=True)
class WindowClosed:
    pass


PublicCue = Say | Happened | PrivateWindow | WindowClosed
PrivateCue = Whisper | News
Cue = PublicCue | PrivateCue | Ask

T = TypeVar("T")
Flow: TypeAlias = Generator[Cue, Answer, T]
Private: TypeAlias = Generator[Whisper | Ask, Answer, T]
