"""A game: it takes steps from the agenda and hands out their cues one at a time.

A finished step is kept as its facts, and is never run again, so a later change to a rule cannot
rewrite a saved game. Only the open step is replayed, from its answers. A step is finished when its
last cue has been taken, so nothing that was still to be said is lost in a crash.

A step that asks in public does so before it records anything, unless its question is `urgent`:
that is what lets a warning set the step aside and start it afresh.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from narrator.game import claims, dawn, deaths, discussion, election, night, opening, vote
from narrator.game.answers import Refused, fit
from narrator.game.cues import Answer, Ask, Cue, Flow, News, Whisper
from narrator.game.facts import Dealt, Fact, Told, plan
from narrator.game.rules import Rules
from narrator.game.state import State, Step
from narrator.roles import ROLES

_PLAYS: tuple[Callable[[State, Step], Iterator[Cue] | None], ...] = (
    *(opening.opening, opening.deal, opening.hand_out, opening.enrol, opening.ending),
    *(night.nightfall, night.turn, dawn.morning, dawn.dawn, dawn.omens),
    *(deaths.judge, deaths.reveal, deaths.last_words, deaths.silence),
    *(deaths.bomb, deaths.shot, deaths.badge, deaths.fade, deaths.succumb),
    *(election.election, election.nominations, election.hustings, election.withdrawals),
    *(discussion.discussion, discussion.first_speaker, discussion.speech),
    *(vote.sheriff_vote, vote.vote, vote.poll, vote.ballot, vote.count),
    *(claims.explode, claims.blast, claims.duel, claims.warn, claims.remove),
)
STEPS = {play.__name__: play for play in _PLAYS}


@dataclass(frozen=True)
class Setup:
    roles: tuple[str, ...]  # in seat order, unless the table deals its own cards
    rules: Rules
    seed: int
    own_cards: bool = False


Answers = list[tuple[str, Answer]]  # each with the id of its ask


class Chapter(NamedTuple):
    """A finished step."""

    step: Step
    answers: Answers
    facts: list[Fact]
    undoable: int


def rewind(chapters: list[Chapter], answers: Answers) -> Answers:
    """Drop the last answer and the chapters since. Returns what is left of its step's answers."""
    while not answers:
        answers = chapters.pop().answers
    return answers[:-1]


class Game:
    ask: Ask | None  # the open question
    answers: Answers  # those of the open step

    def __init__(
        self, setup: Setup, chapters: Sequence[Chapter] = (), answers: Answers | None = None
    ) -> None:
        self.setup, self.chapters = setup, list(chapters)
        self._restart(answers or [])

    def next(self) -> Cue | None:
        """The next cue: the same `Ask` until it is answered, and None after the end."""
        return self.ask or next(self._cues, None)

    def fit(self, answer: Answer) -> Answer:
        assert self.ask
        return fit(self.state, self.ask, answer)

    def answer(self, answer: Answer) -> None:
        """Raises `Refused`, and then nothing has changed."""
        assert self.ask
        self.answers.append((self.ask.id, fit(self.state, self.ask, answer)))
        self.state.undoable += 1
        self.ask = None

    def undo(self) -> None:
        if not self.state.undoable:
            raise Refused("no_undo")
        self._restart(rewind(self.chapters, self.answers))

    def facts(self) -> Iterator[Fact]:
        return (fact for chapter in self.chapters for fact in chapter.facts)

    def _restart(self, replay: Answers) -> None:
        self.state = fold(self.setup, self.chapters)
        self.ask, self.answers = None, []
        self._replay = list(replay)
        self._cues = self._run()

    def _run(self) -> Iterator[Cue]:
        state = self.state
        while state.agenda:
            step = state.agenda.pop()
            if flow := STEPS[step.name](state, step):
                yield from self._drive(step, cast("Flow[None]", flow))
            self.chapters.append(Chapter(step, self.answers, state.fresh, state.undoable))
            self.answers, state.fresh = [], []
            self._replay.clear()

    def _drive(self, step: Step, flow: Flow[None]) -> Iterator[Cue]:
        cue = next(flow, None)
        while cue is not None:
            if type(cue) is not Ask:
                if isinstance(cue, Whisper | News):
                    for whisper in cue.whispers if isinstance(cue, News) else (cue,):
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
            if answer.word in claims.ORDERS:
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


def fold(setup: Setup, chapters: Iterable[Chapter]) -> State:
    """The state after these chapters."""
    deck = {name: role for name, role in ROLES.items() if name in setup.roles}
    state = State(
        setup.rules,
        deck,
        cards=tuple(sorted(setup.roles, key=list(deck).index)),
        seed=setup.seed,
        alive=tuple(range(1, len(setup.roles) + 1)),
        may_self_destruct=setup.rules.self_destruct or any(role.blasts for role in deck.values()),
        may_duel=any(role.duels for role in deck.values()),
        agenda=[
            Step("nightfall"),
            Step("hand_out" if setup.own_cards else "deal"),
            Step("opening"),
        ],
    )
    if not setup.own_cards:
        Dealt(setup.roles).apply(state)
    for chapter in chapters:
        state.agenda.pop()
        for fact in chapter.facts:
            fact.apply(state)
        state.undoable = chapter.undoable
    return state
