"""What each player knows in private: his card, what he still holds, and his nights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from narrator.game.abilities import Holding
from narrator.game.cues import LineKind, Say, Seats, Whisper
from narrator.game.engine import FinishedStep, Game, repeats_group, state_after
from narrator.game.facts import Acted, CardTaken, NightFell, Told
from narrator.game.night import called_seats, wakers, waking_order
from narrator.game.opening import OWN_ROLE
from narrator.game.players import abilities_of
from narrator.game.state import State
from narrator.game.steps import StepName


class OwnChoice(NamedTuple):
    """A night's choice as those who made it know it, and so without the seat where it landed."""

    by: Seats
    question: str  # This is the id of the last question that the turn has had an answer to.
    action: str = ""  # It is empty if they passed.
    named: Seats = ()
    gift: str = ""


@dataclass
class OwnRecord:
    role: str = ""  # It is empty until he has been told it, or has shown a real card.
    holdings: tuple[str, ...] = ()
    # The first list is for the deal, and each of the others is for a night.
    nights: list[list[Whisper | OwnChoice]] = field(default_factory=lambda: [[]])
    is_out: bool = False  # He is dead, and a night has fallen since, so he has no part left.


def steps_so_far(game: Game) -> list[FinishedStep]:
    """The finished steps. At the deal and at night, the open one follows as far as it has got."""
    state = game.state
    if not game.open_step or (state.night and not state.dark):
        return list(game.history)
    return [*game.history, FinishedStep(game.open_step, game.answers, state.step_facts, 0)]


def own_records(game: Game, steps: Sequence[FinishedStep]) -> dict[int, OwnRecord]:
    """Each seat's record after these steps of the game."""
    state = state_after(game.registry, game.setup, ())
    records = {seat: OwnRecord() for seat in state.alive}
    for finished in steps:
        for seats, entry in _entries(state, finished):
            for seat in seats:
                _add(records[seat], entry)
        for fact in finished.facts:
            fact.apply(state)
            if isinstance(fact, NightFell):
                for record in records.values():
                    record.nights.append([])
            elif isinstance(fact, CardTaken):
                records[fact.seat].role = fact.role
    for seat, record in records.items():
        if game.setup.own_cards and state.roles:
            record.role = state.roles[seat].id
        if record.role and seat in state.alive:
            holdings = abilities_of(state, seat, Holding)
            record.holdings = tuple([each.id for each in holdings if each.is_held(state, seat)])
        record.is_out = state.died_in.get(seat, state.night) < state.night
    return records


def _entries(state: State, finished: FinishedStep) -> Iterator[tuple[Seats, Whisper | OwnChoice]]:
    """The secrets and the night choices of a step, each with the seats that know it."""
    awake: Seats = ()
    if finished.step.name == StepName.NIGHT_TURN and finished.answers:
        awake = wakers(state, *waking_order(state.registry)[finished.step.word])
    question = finished.answers[-1][0] if awake else ""
    for fact in finished.facts:
        if isinstance(fact, Told):
            yield fact.whisper.to, fact.whisper
        elif isinstance(fact, Acted) and awake:
            by, action = (fact.actor,) if fact.actor else awake, state.registry.actions[fact.action]
            yield by, OwnChoice(by, question, action.seems or action.id, fact.named, fact.gift)
    if awake and not any(isinstance(fact, Acted) for fact in finished.facts):
        yield awake, OwnChoice(awake, question)


def _add(record: OwnRecord, entry: Whisper | OwnChoice) -> None:
    if isinstance(entry, OwnChoice):
        record.nights[-1].append(entry)
    elif entry.id == OWN_ROLE.id:
        record.role = str(entry.value)
    else:
        told = (each for night in record.nights for each in night if isinstance(each, Whisper))
        if not repeats_group(entry, told):
            record.nights[-1].append(entry)


def woken_by(game: Game, line: Say) -> Seats:
    """The players who know that a line of the open turn, a waking or a meeting, is for them."""
    assert game.open_step
    state = game.state
    role, turn = waking_order(game.registry)[game.open_step.word]
    if line.kind is LineKind.MEETING and turn.news:
        return tuple([seat for seats, _ in turn.news.told(state) for seat in seats])
    return state.living(called_seats(state, role, turn))
