"""What can happen in a game. The state is the result of applying these in order.

Journals store them, so none changes its meaning. `saving.records` holds their saved names.
"""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from narrator.game.causes import Causes
from narrator.game.cues import Seats, Whisper
from narrator.game.state import Act, Exile, Fact, Manner, Poll, State
from narrator.game.steps import Step, StepName

CauseIds = tuple[str, ...]


class _Irreversible(Fact):
    """Undo never goes back past one of these."""

    __slots__ = ()
    forbids_undo: ClassVar[bool] = True


def _causes(state: State, names: CauseIds) -> Causes:
    return tuple([state.registry.causes[name] for name in names])


@dataclass(slots=True)
class Planned(Fact):
    """These steps come next, before the rest of the agenda."""

    steps: tuple[Step, ...]

    def apply(self, state: State) -> None:
        state.agenda.extend(reversed(self.steps))
        state.batch_is_open = False  # Every batch of deaths ends by planning what follows it.


@dataclass(slots=True)
class Dropped(Fact):
    """Every step with one of these names is taken off the agenda."""

    names: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.agenda = [step for step in state.agenda if step.name not in self.names]


@dataclass(slots=True)
class Dealt(_Irreversible):
    roles: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.roles = {seat: state.deck[role] for seat, role in enumerate(self.roles, 1)}
        if not state.spare:
            state.spare = tuple((Counter(state.cards) - Counter(self.roles)).elements())


@dataclass(slots=True)
class CardTaken(Fact):
    """A player has another role from now on."""

    seat: int
    role: str

    def apply(self, state: State) -> None:
        state.dealt_as[self.seat] = state.roles[self.seat].id
        state.roles = state.roles | {self.seat: state.registry.roles[self.role]}


@dataclass(slots=True)
class Told(_Irreversible):
    whisper: Whisper

    def apply(self, state: State) -> None:
        state.secrets.append(self.whisper)
        state.secret_nights.append(state.night)


@dataclass(slots=True)
class NightFell(_Irreversible):
    def apply(self, state: State) -> None:
        state.night += 1
        state.dark = True
        state.poll, state.ballots, state.round_acts = None, {}, []


@dataclass(slots=True)
class Acted(Fact):
    """A player used an action. `Act` explains the fields."""

    action: str
    actor: int | None
    named: Seats
    landed: Seats
    gift: str = ""
    manner: Manner = ""

    def apply(self, state: State) -> None:
        action = state.registry.actions[self.action]
        act = Act(action, self.actor, self.named, self.landed, state.night, self.gift, self.manner)
        state.acts.append(act)
        state.round_acts.append(act)


@dataclass(slots=True)
class NightEnded(_Irreversible):
    doomed: tuple[tuple[int, CauseIds], ...]

    def apply(self, state: State) -> None:
        state.dark = False
        state.doomed = {seat: _causes(state, names) for seat, names in self.doomed}


@dataclass(slots=True)
class DawnBroke(_Irreversible):
    dead: Seats

    def apply(self, state: State) -> None:
        state.doomed, state.night_dead = None, self.dead


@dataclass(slots=True)
class Wounded(_Irreversible):
    seat: int
    cause: str

    def apply(self, state: State) -> None:
        state.wounded.setdefault(self.seat, state.registry.causes[self.cause])


@dataclass(slots=True)
class LifeLost(_Irreversible):
    """A blow that would have killed him took an extra life instead."""

    seat: int

    def apply(self, state: State) -> None:
        state.lives_lost.append(self.seat)


@dataclass(slots=True)
class Died(_Irreversible):
    seat: int
    causes: CauseIds

    def apply(self, state: State) -> None:
        state.alive = state.others(self.seat)
        state.causes[self.seat] = _causes(state, self.causes)
        state.died_in[self.seat] = state.night
        state.wounded.pop(self.seat, None)
        state.last_batch = (*state.last_batch, self.seat) if state.batch_is_open else (self.seat,)
        state.batch_is_open = True


@dataclass(slots=True)
class Turned(Fact):
    """A player went over to the wolves."""

    seat: int

    def apply(self, state: State) -> None:
        state.turned.add(self.seat)


@dataclass(slots=True)
class Revealed(_Irreversible):
    seat: int

    def apply(self, state: State) -> None:
        state.revealed[self.seat] = state.roles[self.seat].id


@dataclass(slots=True)
class ElectionOpened(Fact):
    def apply(self, state: State) -> None:
        state.election = "running"


@dataclass(slots=True)
class CandidatesListed(Fact):
    """These are now the candidates for Sheriff."""

    seats: Seats

    def apply(self, state: State) -> None:
        state.standing, state.ran = self.seats, state.ran or self.seats


@dataclass(slots=True)
class ElectionStopped(Fact):
    costs_badge: bool  # It counts towards losing the badge.

    def apply(self, state: State) -> None:
        state.election = "due"
        if self.costs_badge:
            state.elections_stopped += 1


@dataclass(slots=True)
class BadgeGiven(Fact):
    seat: int | None

    def apply(self, state: State) -> None:
        state.sheriff, state.election = self.seat, "over"


@dataclass(slots=True)
class PollOpened(Fact):
    id: str
    candidates: Seats
    voters: Seats

    def apply(self, state: State) -> None:
        state.poll, state.ballots = Poll(self.id, self.candidates, self.voters), {}


@dataclass(slots=True)
class Voted(Fact):
    voter: int
    target: int | None

    def apply(self, state: State) -> None:
        state.ballots[self.voter] = self.target


@dataclass(slots=True)
class Exiled(Fact):
    seat: int
    round: int
    reads: str
    voters: Seats

    def apply(self, state: State) -> None:
        state.exile = Exile(self.seat, self.round, self.reads, self.voters)


@dataclass(slots=True)
class Spared(_Irreversible):
    """A player lived through his exile, and lost his vote."""

    seat: int

    def apply(self, state: State) -> None:
        state.voteless.add(self.seat)


@dataclass(slots=True)
class Warned(Fact):
    seat: int

    def apply(self, state: State) -> None:
        state.warned.add(self.seat)


@dataclass(slots=True)
class Won(_Irreversible):
    winner: str
    reason: str  # The line `end.REASON` announces it.

    def apply(self, state: State) -> None:
        state.winner = self.winner
        state.agenda = [Step(StepName.ENDING, word=self.reason)]


def plan(state: State, *steps: Step) -> None:
    state.record(Planned(steps))
