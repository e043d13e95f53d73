"""What has happened. State is a fold over these. Journals store them, so none changes meaning."""

from dataclasses import dataclass
from typing import ClassVar, get_args

from narrator.game.cues import Seats, Whisper
from narrator.game.state import Cause, Causes, State, Step, Winner


class _Plain:
    __slots__ = ()
    seals: ClassVar[bool] = False


class _Sealing:
    """Undo never goes back past one of these."""

    __slots__ = ()
    seals: ClassVar[bool] = True


@dataclass(slots=True)
class Planned(_Plain):
    """These steps come next, before the rest of the agenda."""

    steps: tuple[Step, ...]

    def apply(self, state: State) -> None:
        state.agenda.extend(reversed(self.steps))


@dataclass(slots=True)
class Dropped(_Plain):
    names: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.agenda = [step for step in state.agenda if step.name not in self.names]


@dataclass(slots=True)
class Dealt(_Sealing):
    roles: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.roles = {seat: state.deck[role] for seat, role in enumerate(self.roles, 1)}


@dataclass(slots=True)
class Told(_Sealing):
    whisper: Whisper

    def apply(self, state: State) -> None:
        state.secrets.append(self.whisper)


@dataclass(slots=True)
class NightFell(_Sealing):
    def apply(self, state: State) -> None:
        state.night += 1
        state.dark = True
        state.poll, state.ballots = None, {}


@dataclass(slots=True)
class Acted(_Plain):
    """An attempt, named for one seat and landing, after any swap, on perhaps another."""

    kind: str
    actor: int | None  # None for the pack
    named: Seats
    landed: Seats
    gift: str = ""

    def apply(self, state: State) -> None:
        state.acts[self.kind, state.night] = state.latest[self.kind] = self
        if self.kind == "swap":
            state.swapped.update(self.named)


@dataclass(slots=True)
class NightEnded(_Sealing):
    doomed: tuple[tuple[int, Causes], ...]

    def apply(self, state: State) -> None:
        state.dark = False
        state.doomed = dict(self.doomed)


@dataclass(slots=True)
class DawnBroke(_Sealing):
    dead: Seats

    def apply(self, state: State) -> None:
        state.doomed, state.night_dead = None, self.dead


@dataclass(slots=True)
class Wounded(_Sealing):
    seat: int
    cause: Cause

    def apply(self, state: State) -> None:
        state.wounded.setdefault(self.seat, self.cause)


@dataclass(slots=True)
class Died(_Sealing):
    seat: int
    causes: Causes

    def apply(self, state: State) -> None:
        state.alive = state.others(self.seat)
        state.causes[self.seat], state.died_in[self.seat] = self.causes, state.night
        state.wounded.pop(self.seat, None)


@dataclass(slots=True)
class Turned(_Plain):
    seat: int

    def apply(self, state: State) -> None:
        state.turned.add(self.seat)


@dataclass(slots=True)
class Revealed(_Sealing):
    seat: int

    def apply(self, state: State) -> None:
        state.revealed[self.seat] = state.roles[self.seat].id


@dataclass(slots=True)
class ElectionOpened(_Plain):
    def apply(self, state: State) -> None:
        state.election = "running"


@dataclass(slots=True)
class Stood(_Plain):
    """The candidates as they now are."""

    seats: Seats

    def apply(self, state: State) -> None:
        state.standing, state.ran = self.seats, state.ran or self.seats


@dataclass(slots=True)
class ElectionStopped(_Plain):
    counts: bool  # towards losing the badge

    def apply(self, state: State) -> None:
        state.election = "due"
        state.elections_stopped += self.counts


@dataclass(slots=True)
class BadgeGiven(_Plain):
    seat: int | None

    def apply(self, state: State) -> None:
        state.sheriff, state.election = self.seat, "over"


@dataclass(slots=True)
class PollOpened(_Plain):
    id: str  # that of its ask, such as `exile.runoff`
    candidates: Seats
    voters: Seats

    def apply(self, state: State) -> None:
        state.poll, state.ballots = self, {}


@dataclass(slots=True)
class Voted(_Plain):
    voter: int
    target: int | None

    def apply(self, state: State) -> None:
        state.ballots[self.voter] = self.target


@dataclass(slots=True)
class Exiled(_Plain):
    seat: int
    round: int
    reads: str  # as he read when he left
    voters: Seats

    def apply(self, state: State) -> None:
        state.exile = self


@dataclass(slots=True)
class Spared(_Sealing):
    """He lives through his exile, without a vote."""

    seat: int

    def apply(self, state: State) -> None:
        state.voteless.add(self.seat)


@dataclass(slots=True)
class Warned(_Plain):
    seat: int

    def apply(self, state: State) -> None:
        state.warned.add(self.seat)


@dataclass(slots=True)
class Won(_Sealing):
    winner: Winner
    reason: str

    def apply(self, state: State) -> None:
        state.winner = self.winner
        state.agenda = [Step("ending", word=self.reason)]


Fact = (
    Planned
    | Dropped
    | Dealt
    | Told
    | NightFell
    | Acted
    | NightEnded
    | DawnBroke
    | Wounded
    | Died
    | Turned
    | Revealed
    | ElectionOpened
    | Stood
    | ElectionStopped
    | BadgeGiven
    | PollOpened
    | Voted
    | Exiled
    | Spared
    | Warned
    | Won
)
FACTS: dict[str, type[Fact]] = {kind.__name__: kind for kind in get_args(Fact)}


def plan(state: State, *steps: Step) -> None:
    state.record(Planned(steps))
