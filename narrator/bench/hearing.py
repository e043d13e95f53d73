"""How well and how soon the game's listener hears, beside Vosk used plainly.

Plainly means the model as shipped, a grammar of the answers and `[unk]`, Vosk's own endpointing,
and taking any answer found among the words. Both get the same sound in the same blocks.
"""

import json
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from narrator.bench.clips import LEAD_SECONDS, ClipSet, LabelledClip, in_room
from narrator.bench.isolation import Tick
from narrator.devices.audio.samples import to_pcm
from narrator.devices.hearing.listener import Listener
from narrator.devices.hearing.model import ANY_OTHER_WORD, SpeechModel
from narrator.devices.hearing.sound import RATE, Samples
from narrator.script.grammar import Grammar
from narrator.script.listening import grammar_for
from narrator.script.sample_questions import sample_questions
from narrator.script.wording import Script
from narrator.table.events import Heard, Hearing, Unclear

BLOCK = RATE // 50
PLAYERS, FEW_PLAYERS = 40, 12
OPENING_SECONDS = 5
TALKERS_DB = (20, 10)

T = TypeVar("T")


@dataclass(frozen=True)
class Comparison(Generic[T]):
    """The same measurement of narrator and of the baseline."""

    ours: T
    plain: T


@dataclass(frozen=True)
class Accuracy:
    """Counts of trials, each judged by the first answer heard.

    A doubt between two answers, such as "thirteen or thirty?", counts as refused.
    """

    right: int
    refused: int
    wrong: int
    # This runs from the end of a right answer to its result, and includes computing time.
    median_seconds: float | None

    @property
    def trials(self) -> int:
        return self.right + self.refused + self.wrong


@dataclass(frozen=True)
class FalseAccepts:
    """What is wrongly heard in running talk while a seat is asked for."""

    minutes: float
    answers: int
    commands: int
    unclear: int
    core_share: float  # This is the processor time divided by the length of the talk.
    # This is the share of questions opened during the talk that it answers by accident.
    false_start_share: float

    @property
    def answers_a_minute(self) -> float:
        return self.answers / self.minutes


@dataclass(frozen=True)
class HearingFigures:
    quiet: Comparison[Accuracy]
    # The key is how many decibels softer the talker is than the answer.
    with_talker: dict[int, Comparison[Accuracy]]
    # These words are not answers, so any that is accepted counts as wrong.
    other_words: Comparison[Accuracy]
    # The keys are "recorded" and "synthetic", for whichever kinds of talk are available.
    talk: dict[str, Comparison[FalseAccepts]]


class _AnyListener(Protocol):
    def feed(self, block: Samples) -> list[Hearing]: ...

    def finish(self) -> list[Hearing]: ...


_ListenerFactory = Callable[[Grammar], _AnyListener]


class HearingBench:
    """Runs both listeners. It loads the model twice, so measure memory in another process."""

    def __init__(self, model_folder: Path, script: Script) -> None:
        import vosk

        self._ours: _ListenerFactory = partial(Listener, SpeechModel(model_folder), rate=RATE)
        self._plain: _ListenerFactory = partial(BaselineListener, vosk.Model(str(model_folder)))
        self._seats = {
            n: grammar_for(script, sample_questions(n)["seat"]) for n in (PLAYERS, FEW_PLAYERS)
        }
        self._seat = self._seats[PLAYERS]
        self._yes_no = grammar_for(script, sample_questions(PLAYERS)["yes-no"])

    def measure(
        self, clips: ClipSet, table_talk: Samples | None, tick: Tick = lambda: None
    ) -> HearingFigures:
        """The background talker is the folder's own chatter, or else the synthetic table talk."""
        both = {"recorded": clips.chatter, "synthetic": table_talk}
        talk = {name: sound for name, sound in both.items() if sound is not None and len(sound)}
        talker = next(iter(talk.values()), None)
        levels = () if talker is None else TALKERS_DB
        return HearingFigures(
            self.accuracy(clips.answers, tick=tick),
            {db: self.accuracy(clips.answers, talker, db, tick) for db in levels},
            self.accuracy(clips.other_words, tick=tick),
            {name: self.false_accepts(sound) for name, sound in talk.items()},
        )

    def accuracy(
        self,
        clips: Sequence[LabelledClip],
        talker: Samples | None = None,
        below_db: float = 0,
        tick: Tick = lambda: None,
        players: int = PLAYERS,
    ) -> Comparison[Accuracy]:
        """`tick` is called after each clip."""
        sides = (self._ours, self._plain)
        return Comparison(*self._score(sides, clips, talker, below_db, tick, players))

    def own_accuracy(
        self, clips: Sequence[LabelledClip], talker: Samples | None, below_db: float, tick: Tick
    ) -> Accuracy:
        return self._score([self._ours], clips, talker, below_db, tick, PLAYERS)[0]

    def _score(
        self,
        sides: Sequence[_ListenerFactory],
        clips: Sequence[LabelledClip],
        talker: Samples | None,
        below_db: float,
        tick: Tick,
        players: int,
    ) -> list[Accuracy]:
        trials: list[list[tuple[str, float]]] = [[] for _ in sides]
        for clip in clips:
            grammar = self._yes_no if clip.answer in ("yes", "no") else self._seats[players]
            sound = in_room(clip, talker, below_db)
            for side, own in zip(sides, trials, strict=True):
                own.append(_trial(side(grammar), clip, sound))
            tick()
        return [_tally(own) for own in trials]

    def false_accepts(self, talk: Samples) -> Comparison[FalseAccepts]:
        return Comparison(
            self._count_false_accepts(self._ours, talk),
            self._count_false_accepts(self._plain, talk),
        )

    def _count_false_accepts(self, open_listener: _ListenerFactory, talk: Samples) -> FalseAccepts:
        began = time.thread_time()
        results = [result for result, _ in _timed_results(open_listener(self._seat), talk)]
        busy_seconds, seconds = time.thread_time() - began, len(talk) / RATE
        heard = [result.answer for result in results if isinstance(result, Heard)]
        answers = sum(answer in self._seat.answers.values() for answer in heard)
        unclear = results.count(Unclear())
        commands, false_starts = len(heard) - answers, self._false_start_share(open_listener, talk)
        return FalseAccepts(
            seconds / 60, answers, commands, unclear, busy_seconds / seconds, false_starts
        )

    def _false_start_share(self, open_listener: _ListenerFactory, talk: Samples) -> float:
        """Return the share of new listeners that accept the talk in their first seconds.

        This is measured separately, since a new listener does not yet know how loud the talker is.
        """
        false_starts = []
        for start in range(0, len(talk), OPENING_SECONDS * RATE):
            listener, piece = open_listener(self._seat), talk[start:][: OPENING_SECONDS * RATE]
            blocks = (piece[at : at + BLOCK] for at in range(0, len(piece), BLOCK))
            false_starts.append(any(isinstance(r, Heard) for b in blocks for r in listener.feed(b)))
        return statistics.mean(false_starts)


def _timed_results(listener: _AnyListener, sound: Samples) -> list[tuple[Hearing, float]]:
    """Pair each result with the second at which a live listener would have had it."""
    timed = []
    for start in range(0, len(sound) + BLOCK, BLOCK):
        block, began = sound[start : start + BLOCK], time.thread_time()
        results = listener.feed(block) if len(block) else listener.finish()
        seconds = (start + len(block)) / RATE + time.thread_time() - began
        timed += [(result, seconds) for result in results]
    return timed


def _trial(listener: _AnyListener, clip: LabelledClip, sound: Samples) -> tuple[str, float]:
    for result, seconds in _timed_results(listener, sound):
        if isinstance(result, Heard):
            outcome = "right" if result.answer == clip.answer else "wrong"
            return "refused" if result.rival else outcome, seconds - LEAD_SECONDS - clip.end_seconds
    return "refused", 0


def _tally(trials: list[tuple[str, float]]) -> Accuracy:
    count = Counter(outcome for outcome, _ in trials)
    waits = [seconds for outcome, seconds in trials if outcome == "right"]
    median = statistics.median(waits) if waits else None
    return Accuracy(count["right"], count["refused"], count["wrong"], median)


class BaselineListener:
    def __init__(self, model: Any, grammar: Grammar) -> None:
        import vosk

        self._meanings = {**grammar.answers, **grammar.addressed}
        # Hundreds of "moderator warn ..." would crowd out the answers and flatter our side.
        commands = [phrase for phrase, meant in grammar.addressed.items() if " " not in meant]
        listed = json.dumps([*grammar.answers, *commands, ANY_OTHER_WORD], ensure_ascii=False)
        self._kaldi = vosk.KaldiRecognizer(model, RATE, listed)

    def feed(self, block: Samples) -> list[Hearing]:
        ended = self._kaldi.AcceptWaveform(to_pcm(block))
        return self._found(self._kaldi.Result()) if ended else []

    def finish(self) -> list[Hearing]:
        return self._found(self._kaldi.FinalResult())

    def _found(self, result: str) -> list[Hearing]:
        words = json.loads(result)["text"].split()
        found: list[Hearing] = []
        while words:
            lengths = range(len(words), 0, -1)
            length = next((n for n in lengths if " ".join(words[:n]) in self._meanings), 0)
            if length:
                found.append(Heard(self._meanings[" ".join(words[:length])]))
            words = words[length or 1 :]
        return found
