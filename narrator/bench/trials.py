"""Playing recordings to a question, here and to a baseline that hears keywords alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from narrator.bench.hearing import BLOCK, Comparison
from narrator.bench.isolation import Tick
from narrator.bench.release import Release
from narrator.devices.hearing.listener import Listener
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import RATE, Samples
from narrator.game.cues import Answer
from narrator.script.expected import Expected
from narrator.script.grammar import Grammar
from narrator.script.listening import grammar_for
from narrator.script.sample_questions import as_taken, sample_questions
from narrator.script.wording import Script
from narrator.table.events import Heard

Answers = list[str]  # These are all that the game would take or read back from one sound.


@dataclass(frozen=True)
class Trial:
    question: str
    players: int
    sound: Samples
    meant: str | None  # It is None if nothing should be taken.

    @property
    def expected(self) -> Expected:
        return sample_questions(self.players)[self.question]


@dataclass(frozen=True)
class Shares:
    """Per cent of the trials, each judged by its first answer."""

    right: float
    wrong: float


class TrialRunner:
    """The baseline is the release if there is one, or else this listener with no sentences."""

    def __init__(self, model: SpeechModel, script: Script, release: Release | None) -> None:
        self._model, self._script, self._release = model, script, release

    def shares(self, trials: Sequence[Trial], tick: Tick) -> Comparison[Shares]:
        found = self.answers(trials, tick)
        return Comparison(_shares(trials, found.ours), _shares(trials, found.plain))

    def answers(self, trials: Sequence[Trial], tick: Tick) -> Comparison[list[Answers]]:
        ours = []
        for trial in trials:
            ours.append(self._hear(grammar_for(self._script, trial.expected), trial))
            tick()
        baseline: dict[int, Answers] = {}
        in_order = sorted(range(len(trials)), key=lambda at: _keyword_question(trials[at]))
        for (question, players), group in groupby(
            in_order, lambda at: _keyword_question(trials[at])
        ):
            places = list(group)
            heard = self._baseline(question, players, [trials[at] for at in places])
            baseline |= zip(places, heard, strict=True)
        return Comparison(ours, [baseline[at] for at in range(len(trials))])

    def _baseline(self, question: str, players: int, trials: list[Trial]) -> list[Answers]:
        if self._release:
            return self._release.hear(question, players, [trial.sound for trial in trials])
        grammar = self._script.phrases.sample_grammar(question, players)
        return [self._hear(grammar, trial) for trial in trials]

    def _hear(self, grammar: Grammar, trial: Trial) -> Answers:
        listener, sound = Listener(self._model, grammar, RATE), trial.sound
        blocks = (sound[start : start + BLOCK] for start in range(0, len(sound), BLOCK))
        results = [result for block in blocks for result in listener.feed(block)]
        heard = [
            r.answer for r in results + listener.finish() if isinstance(r, Heard) and not r.rival
        ]
        return [str(as_taken(Answer.of(answer), trial.expected)) for answer in heard]


def _keyword_question(trial: Trial) -> tuple[str, int]:
    """The nearest of the three questions that the first release could be asked."""
    expected = trial.expected
    return (
        "command" if expected.is_speech else "seat" if expected.numbers else "yes-no",
        trial.players,
    )


def _shares(trials: Sequence[Trial], answers: Sequence[Answers]) -> Shares:
    firsts = [(trial, found[0]) for trial, found in zip(trials, answers, strict=True) if found]
    # During a speech, the game takes a pass for the speech's end.
    right = sum(
        trial.meant == ("done" if trial.expected.is_speech and first == "pass" else first)
        for trial, first in firsts
    )
    return Shares(100 * right / len(trials), 100 * (len(firsts) - right) / len(trials))
