"""Everything that is true of a game. It changes only by `record`ing a fact.

`alive` is what the table has been told: the night's victims stay in it until dawn names them.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import TYPE_CHECKING, Literal, NamedTuple

from narrator.game.cues import Seats, Whisper
from narrator.game.rules import Rules

if TYPE_CHECKING:
    from narrator.game.facts import Acted, Exiled, Fact, PollOpened
    from narrator.game.role import Role

Cause = Literal[
    "wolves",
    "poison",
    "reflection",
    "backfire",
    "exile",
    "shot",
    "bite",
    "bomb",
    "duel",
    "lost_duel",
    "self_destruct",
    "heartbreak",
    "charm",
    "discipline",
    "left",
]
Causes = tuple[Cause, ...]
Deaths = dict[int, Causes]
Winner = Literal["good", "wolves", "lovers", "bomb_man"]


class Step(NamedTuple):
    """One short piece of business on the agenda. Journals store these, so names never change."""

    name: str
    seat: int = 0
    word: str = ""


def lot(seed: int, purpose: str, size: int) -> int:
    """A number below `size`. No draw moves another, so none can carry a secret into the open."""
    digest = blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % size


@dataclass(slots=True)
class State:
    rules: Rules
    deck: Mapping[str, Role]  # the kinds of card in play, which everybody knows
    cards: tuple[str, ...]
    seed: int
    alive: Seats
    may_self_destruct: bool
    may_duel: bool
    roles: dict[int, Role] = field(default_factory=dict)
    agenda: list[Step] = field(default_factory=list)  # the next step is last

    night: int = 0
    dark: bool = False
    acts: dict[tuple[str, int], Acted] = field(default_factory=dict)  # by kind and night
    latest: dict[str, Acted] = field(default_factory=dict)
    swapped: set[int] = field(default_factory=set)
    turned: set[int] = field(default_factory=set)
    secrets: list[Whisper] = field(default_factory=list)

    doomed: Deaths | None = None  # the night's deaths, until dawn names them
    night_dead: Seats = ()
    wounded: dict[int, Cause] = field(default_factory=dict)
    causes: Deaths = field(default_factory=dict)
    died_in: dict[int, int] = field(default_factory=dict)  # the round, by seat
    revealed: dict[int, str] = field(default_factory=dict)

    sheriff: int | None = None
    election: Literal["due", "running", "over"] = "due"
    ran: Seats = ()
    standing: Seats = ()
    elections_stopped: int = 0
    poll: PollOpened | None = None
    ballots: dict[int, int | None] = field(default_factory=dict)
    exile: Exiled | None = None
    voteless: set[int] = field(default_factory=set)
    warned: set[int] = field(default_factory=set)
    winner: Winner | None = None

    fresh: list[Fact] = field(default_factory=list)  # recorded by the open step
    undoable: int = 0  # answers since the last thing that cannot be taken back

    def record(self, fact: Fact) -> None:
        fact.apply(self)
        self.fresh.append(fact)
        if fact.seals:
            self.seal()

    def seal(self) -> None:
        self.undoable = 0

    def draw(self, purpose: str, among: Seats) -> int:
        return among[lot(self.seed, f"{self.night} {purpose}", len(among))]

    def seat_of(self, role: str) -> int | None:
        return next((seat for seat, held in self.roles.items() if held.id == role), None)

    def living(self, seats: Seats) -> Seats:
        return tuple([seat for seat in seats if seat not in self.causes])

    def others(self, seat: int) -> Seats:
        return tuple([other for other in self.alive if other != seat])

    def is_wolf(self, seat: int) -> bool:
        return self.roles[seat].side == "wolf" or seat in self.turned

    def reads(self, seat: int) -> Literal["wolf", "good"]:
        return "wolf" if self.is_wolf(seat) and not self.roles[seat].disguised(self) else "good"

    def tonight(self, kind: str) -> Acted | None:
        """An act of this round: the last night, or the day after it."""
        return self.acts.get((kind, self.night))

    def hit(self, kind: str) -> int | None:
        """The seat on which this round's act landed."""
        act = self.acts.get((kind, self.night))
        return act.landed[0] if act else None

    def may_be_alive(self, role: str) -> bool:
        """Public: the role was dealt, and the table has not seen it die."""
        return role in self.deck and not any(
            shown == role and seat in self.causes for seat, shown in self.revealed.items()
        )
