"""What the browser pages show beyond the table itself, already worded."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Option:
    answer: str
    label: str
    grave: bool = False  # A grave option cannot be undone, so the page asks "are you sure?" first.
    # An option with a warning is kept out of the way, and its confirmation shows the warning.
    warning: str = ""
    role_id: str = ""  # An option that is a card shows this role's picture.


@dataclass(frozen=True)
class Prompt:
    """A question on a phone. The answer is one of `options`, or a pick of seats.

    A pick is `fewest` to `most` of `seats`, then one of `extras` if there are any, joined with
    spaces: "3 7", "5 gun".
    """

    id: str
    text: str
    options: tuple[Option, ...] = ()
    seats: tuple[int, ...] = ()
    fewest: int = 1
    most: int = 1
    extras: tuple[Option, ...] = ()
    takes_drafts: bool = False  # An unconfirmed answer is posted too, in case the time runs out.
    # It takes any number of answers, each in place of the last, so none has to be confirmed.
    stays_open: bool = False
    chosen: str = ""  # This is the answer that stands, in a prompt that stays open.


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class RoleCard:
    id: str
    name: str
    text: str
    count: int = 1  # The deck holds this many.


@dataclass(frozen=True)
class OwnSecrets:
    """All that one player knows in private."""

    role: RoleCard | None = None
    holdings: tuple[str, ...] = ()  # These say what he still has to use, such as a potion.
    nights: tuple[Section, ...] = ()  # The oldest comes first. One with no lines is left out.
    followed: tuple[Section, ...] = ()  # A dead player may be shown every role and every act.


@dataclass(frozen=True)
class Tally:
    target: int
    total: str  # This is worded, as in "5.5 votes".
    voters: tuple[int, ...]


@dataclass(frozen=True)
class VoteView:
    title: str
    tallies: tuple[Tally, ...]  # The most votes come first. A show of hands has none.
    abstainers: tuple[int, ...]
    result: str


@dataclass(frozen=True)
class GameRecord:
    """What has been announced in this game. It changes seldom, and can be long."""

    deck: tuple[RoleCard, ...] = ()
    ways_to_win: tuple[str, ...] = ()
    votes: tuple[VoteView, ...] = ()  # The oldest comes first.
    winner: str = ""  # This announces the winning side. It stays until the next game starts.
    # Both are empty until the game has ended. The outline has only who died, and how.
    story: tuple[Section, ...] = ()
    outline: tuple[Section, ...] = ()


@dataclass(frozen=True)
class Setting:
    key: str
    label: str
    value: str  # This is the answer of one of the options.
    options: tuple[Option, ...]


@dataclass(frozen=True)
class SetupForm:
    """What the host's page can change before a game."""

    players: int  # It is 0 until the number is known.
    fewest_players: int
    most_players: int
    names: tuple[str, ...]  # Each seat has one, as it is typed, or an empty one.
    board: Setting
    roles: tuple[RoleCard, ...]  # These are all the roles but the one that fills spare seats.
    filler: RoleCard
    repeatable: tuple[str, ...]  # A deck may hold more than one of each of these roles.
    settings: tuple[Setting, ...]
    house_rules: tuple[Setting, ...]
    spare_cards: dict[str, int] = field(default_factory=dict)  # These roles add cards to a deck.
    copies: dict[str, tuple[int, int]] = field(default_factory=dict)  # The fewest and the most.


@dataclass(frozen=True)
class HostView:
    """The host's page, but for its question. It holds no secret."""

    volume: float = 0.0
    can_pause: bool = False
    form: SetupForm | None = None  # It is None while nothing can be changed.


@dataclass(frozen=True)
class HostPrompt:
    """The question that the box is putting to the table, and the commands that may interrupt it.

    The commands are among `undo`, `more_time`, `repeat`, `remove` and `quit`. The answer for
    `remove` is followed by a seat.
    """

    prompt: Prompt
    commands: tuple[str, ...] = ()
