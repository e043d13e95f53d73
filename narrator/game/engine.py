"""A game: it takes steps from the agenda and hands out their cues one at a time.

A finished step is kept as its facts, and is never run again, so a later change to a rule cannot
rewrite a saved game. Only the open step is replayed, from its answers. A step is finished when its
last cue has been taken, so nothing that was still to be said is lost in a crash.

A step that asks in public does so before it records anything, unless its question is `urgent`.
That is what lets a warning set the step aside and start it afresh.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, cast

from narrator.game.answers import Refused, fit
from narrator.game.cues import ORDERS, Answer, Ask, Cue, Flow, News, Whisper
from narrator.game.facts import Dealt, Told, plan
from narrator.game.role import Registry, Role, RoleSet
from narrator.game.rules import Rules
from narrator.game.state import Fact, State, lot
from narrator.game.step_functions import step_functions
from narrator.game.steps import Step, StepName


@dataclass(frozen=True)
class Setup:
    roles: tuple[str, ...]  # They are in seat order, unless the table deals its own cards.
    rules: Rules
    seed: int
    own_cards: bool = False
    spare: tuple[str, ...] = ()  # These cards go to no seat. Real cards decide that for themselves.
    definitions: tuple[str, ...] = ()  # Each is a host's own role, as JSON. The rules read none.

    @property
    def cards(self) -> tuple[str, ...]:
        return self.roles + self.spare


Answers = list[tuple[str, Answer]]  # Each answer comes with the id of its question.


class FinishedStep(NamedTuple):
    step: Step
    answers: Answers
    facts: list[Fact]
    undoable: int


def rewind(history: list[FinishedStep], answers: Answers) -> Answers:
    """Drop the last answer and the steps since. Returns what is left of its step's answers."""
    while not answers:
        answers = history.pop().answers
    return answers[:-1]


def repeats_group(whisper: Whisper, earlier: Iterable[Whisper]) -> bool:
    """Whether it names the group that he was told of last. Any other secret is news each time."""
    if whisper.value != whisper.to:
        return False
    return [told for told in earlier if told.id == whisper.id][-1:] == [whisper]


class Game:
    ask: Ask | None  # This is the open question.
    open_step: Step | None
    answers: Answers  # These belong to the open step.

    def __init__(
        self,
        registry: Registry,
        setup: Setup,
        history: Sequence[FinishedStep] = (),
        answers: Answers | None = None,
    ) -> None:
        self.registry, self.setup, self.history = registry, setup, list(history)
        self._restart(answers or [])

    def next(self) -> Cue | None:
        """The next cue: the same `Ask` until it is answered, and None after the end."""
        return self.ask or next(self._cues, None)

    def fit(self, answer: Answer, ask: Ask | None = None) -> Answer:
        """The answer as the rules take it, by default for the open question. Raises `Refused`."""
        ask = ask or self.ask
        assert ask
        return fit(self.state, ask, answer)

    def answer(self, answer: Answer) -> None:
        """Raises `Refused`, and then nothing has changed."""
        assert self.ask
        self.answers.append((self.ask.id, fit(self.state, self.ask, answer)))
        self.state.undoable += 1
        self.ask = None

    def undo(self) -> None:
        if not self.state.undoable:
            raise Refused("no_undo")
        self._restart(rewind(self.history, self.answers))

    def copy(self, answer: Answer | None = None) -> "Game":
        """A game that replays the open step, and goes on from it as if this answer were given."""
        given = [(self.ask.id, answer)] if self.ask and answer else []
        return Game(self.registry, self.setup, self.history, [*self.answers, *given])

    def facts(self) -> Iterator[Fact]:
        return (fact for finished in self.history for fact in finished.facts)

    @property
    def roles_by_seat(self) -> Mapping[int, Role]:
        """These are secrets. A player who has changed his card has the new one."""
        return self.state.roles

    def secrets_by_night(self, seat: int) -> list[list[Whisper]]:
        """What one player has been told, with a list for the deal and one for each night.

        A group is left out while it stays the same.
        """
        state = self.state
        nights: list[list[Whisper]] = [[] for _ in range(state.night + 1)]
        for night, whisper in zip(state.secret_nights, state.secrets, strict=True):
            if seat in whisper.to and not repeats_group(whisper, chain(*nights)):
                nights[night].append(whisper)
        return nights

    def draw_lot(self, purpose: str, size: int) -> int:
        """A number below `size`, which is the same again after a resume."""
        return lot(self.setup.seed, purpose, size)

    def _restart(self, replay: Answers) -> None:
        self.state = state_after(self.registry, self.setup, self.history)
        self.ask, self.open_step, self.answers = None, None, []
        self._replay = list(replay)
        self._cues = self._run()

    def _run(self) -> Iterator[Cue]:
        state, functions = self.state, step_functions(self.registry)
        while state.agenda:
            self.open_step = step = state.agenda.pop()
            if flow := functions[step.name](state, step):
                yield from self._drive(step, cast("Flow[None]", flow))
            self.history.append(FinishedStep(step, self.answers, state.step_facts, state.undoable))
            self.open_step, self.answers, state.step_facts = None, [], []
            self._replay.clear()

    def _drive(self, step: Step, flow: Flow[None]) -> Iterator[Cue]:
        cue = next(flow, None)
        while cue is not None:
            if type(cue) is not Ask:
                if type(cue) is Whisper:
                    self.state.record(Told(cue))
                elif type(cue) is News:
                    for whisper in cue.whispers:
                        self.state.record(Told(whisper))
                yield cue
                cue = next(flow, None)
                continue
            self.ask = cue
            if self._replay:
                self._answer_again(cue)
            if self.ask:
                yield cue
            answer = self.answers[-1][1]
            if answer.word in ORDERS:
                plan(self.state, Step(answer.word, answer.seats[0]), step)
                return
            try:
                cue = flow.send(answer)
            except StopIteration:
                return

    def _answer_again(self, ask: Ask) -> None:
        """If the rules have changed and a saved answer no longer fits, it is asked for again."""
        asked, answer = self._replay.pop(0)
        try:
            if asked != ask.id:
                raise Refused("not_an_answer")
            self.answer(answer)
        except Refused:
            self._replay.clear()


@lru_cache(maxsize=64)
def _deck(registry: Registry, names: frozenset[str]) -> RoleSet:
    """Games with the same cards share a deck, and so the abilities that it has looked up."""
    return RoleSet(role for role in registry.roles.values() if role.id in names)


def state_after(registry: Registry, setup: Setup, history: Iterable[FinishedStep]) -> State:
    deck = _deck(registry, frozenset(setup.cards))
    state = State(
        setup.rules,
        registry,
        deck,
        cards=tuple(sorted(setup.cards, key=list(deck).index)),
        players=len(setup.roles),
        seed=setup.seed,
        alive=tuple(range(1, len(setup.roles) + 1)),
        agenda=[
            Step(StepName.NIGHTFALL),
            Step(StepName.HAND_OUT_CARDS if setup.own_cards else StepName.DEAL),
            Step(StepName.OPENING),
        ],
    )
    if not setup.own_cards:
        state.spare = setup.spare
        Dealt(setup.roles).apply(state)
    for finished in history:
        state.agenda.pop()
        for fact in finished.facts:
            fact.apply(state)
        state.undoable = finished.undoable
    return state
