"""Everything that is true of a game. It changes only by `record`ing a fact.

`alive` is what the table has been told: the night's victims stay in it until dawn names them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import ClassVar, Literal, NamedTuple

from narrator.game.causes import Cause, Deaths
from narrator.game.cues import Seats, Whisper
from narrator.game.role import Action, Registry, Role, RoleSet
from narrator.game.rules import Rules
from narrator.game.steps import Step


def lot(seed: int, purpose: str, size: int) -> int:
    """Draw a number below `size`.

    Each draw depends on its purpose and not on earlier draws, so a public draw cannot reveal that
    a secret one was made.
    """
    digest = blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % size


# An act may have been made with another card's skill, or turned back on its user.
Manner = Literal["", "borrowed", "reflected"]


class Act(NamedTuple):
    """One use of an action. It may land on other seats than were named, as after a swap."""

    action: Action
    actor: int | None  # It is None when several players acted together.
    named: Seats
    landed: Seats
    night: int
    gift: str = ""  # This word goes with the act: a gift, or the id of a card.
    manner: Manner = ""


class Poll(NamedTuple):
    id: str  # This is the id of its question, such as `exile.runoff`.
    candidates: Seats
    voters: Seats


class Exile(NamedTuple):
    seat: int
    round: int
    reads: str  # This is how he read when he was exiled.
    voters: Seats


class Fact(ABC):
    """Something that has happened. The kinds are in `facts`."""

    __slots__ = ()
    forbids_undo: ClassVar[bool] = False

    @abstractmethod
    def apply(self, state: "State") -> None: ...


@dataclass(slots=True)
class State:
    rules: Rules
    registry: Registry
    deck: RoleSet  # These are the kinds of card in play, which everybody knows.
    cards: tuple[str, ...]  # The spare cards are among these.
    players: int
    seed: int
    alive: Seats
    roles: dict[int, Role] = field(default_factory=dict)
    spare: tuple[str, ...] = ()  # These cards were dealt to no seat.
    dealt_as: dict[int, str] = field(default_factory=dict)  # These seats have changed their cards.
    agenda: list[Step] = field(default_factory=list)  # The next step is the last in the list.

    night: int = 0
    dark: bool = False
    acts: list[Act] = field(default_factory=list)
    round_acts: list[Act] = field(default_factory=list)  # These are the acts since nightfall.
    turned: set[int] = field(default_factory=set)  # These players have gone over to the wolves.
    secrets: list[Whisper] = field(default_factory=list)
    secret_nights: list[int] = field(default_factory=list)  # Each secret was told on this night.

    doomed: Deaths | None = None  # It holds the night's deaths until dawn names them.
    night_dead: Seats = ()
    wounded: dict[int, Cause] = field(default_factory=dict)
    lives_lost: list[int] = field(default_factory=list)  # Each of these has spent an extra life.
    last_batch: Seats = ()  # These players died together, and were the latest to die.
    batch_is_open: bool = False
    causes: Deaths = field(default_factory=dict)
    died_in: dict[int, int] = field(default_factory=dict)  # It gives the round, by seat.
    revealed: dict[int, str] = field(default_factory=dict)

    sheriff: int | None = None
    election: Literal["due", "running", "over"] = "due"
    ran: Seats = ()
    standing: Seats = ()
    elections_stopped: int = 0
    poll: Poll | None = None
    ballots: dict[int, int | None] = field(default_factory=dict)
    exile: Exile | None = None
    voteless: set[int] = field(default_factory=set)
    warned: set[int] = field(default_factory=set)
    winner: str | None = None

    step_facts: list[Fact] = field(default_factory=list)  # The open step has recorded these.
    undoable: int = 0  # This many of the latest answers can still be taken back.

    @property
    def spare_count(self) -> int:
        """Everybody knows this, even before real cards have decided which are spare."""
        return len(self.cards) - self.players

    def record(self, fact: Fact) -> None:
        fact.apply(self)
        self.step_facts.append(fact)
        if fact.forbids_undo:
            self.forbid_undo()

    def forbid_undo(self) -> None:
        """Somebody has learnt something, so no answer given so far may be taken back."""
        self.undoable = 0

    def draw(self, purpose: str, among: Seats) -> int:
        return among[lot(self.seed, f"{self.night} {purpose}", len(among))]

    def holders(self, role: str) -> Seats:
        """The seats that hold a role, dead or alive. A card that no seat holds has none."""
        return tuple([seat for seat, held in self.roles.items() if held.id == role])

    def seat_of(self, role: str) -> int | None:
        return next(iter(self.holders(role)), None)

    def living(self, seats: Seats) -> Seats:
        return tuple([seat for seat in seats if seat not in self.causes])

    def others(self, seat: int) -> Seats:
        return tuple([other for other in self.alive if other != seat])

    def is_wolf(self, seat: int) -> bool:
        return self.roles[seat].side == "wolf" or seat in self.turned

    def is_good(self, seat: int) -> bool:
        """He is a god or a villager, and so neither a wolf nor a third party."""
        return not self.is_wolf(seat) and self.roles[seat].side != "third"

    def ever(self, action: Action) -> list[Act]:
        return [act for act in self.acts if act.action is action]

    def has_used(self, seat: int, action: Action) -> bool:
        return any(act.actor == seat for act in self.ever(action))

    def tonight(self, action: Action) -> list[Act]:
        """The acts of this round, which is the latest night and the day after it."""
        return [act for act in self.round_acts if act.action is action]

    def last_round(self, action: Action) -> list[Act]:
        """The acts of the round before this one."""
        return [act for act in self.ever(action) if act.night == self.night - 1]

    def targets(self, action: Action) -> Seats:
        """The seats on which this round's acts of one action landed."""
        return tuple([seat for act in self.tonight(action) for seat in act.landed])

    def night_before(self, action: Action, actor: int | None) -> Act | None:
        """What one player did on the night before this round's."""
        for act in reversed(self.acts):
            if act.night < self.night - 1:
                break
            if act.night < self.night and act.action is action and act.actor == actor:
                return act
        return None

    def may_be_alive(self, role: str) -> bool:
        """The role is in the deck, and the table has not seen every copy die. This is public."""
        seen_dead = [s for s, shown in self.revealed.items() if shown == role and s in self.causes]
        return len(seen_dead) < self.cards.count(role)
