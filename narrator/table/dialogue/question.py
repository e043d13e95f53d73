"""A public question as the table is asked it, and its reply."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from narrator.common.text import words_only
from narrator.game.answers import Refused, meant
from narrator.game.cues import Answer, Say, say
from narrator.script.expected import Expected
from narrator.table.ports import Prompt
from narrator.table.room import Room


@dataclass
class Timer:
    """It runs only while the moderator is silent and waiting."""

    seconds_left: float
    warn_at: float | None

    def next_alarm(self) -> float:
        return max(0, self.seconds_left - (self.warn_at or 0))


class Reply(NamedTuple):
    answer: Answer
    spoken: bool = False
    seat: int | None = None  # It is set when the answer came from a player's own station.
    sure: bool = True  # It is false for a guess at what was meant.


@dataclass
class Question:
    cue: Say
    _: KW_ONLY
    hint: str  # The lines `hint.HINT.voice` and `hint.HINT.keys` say how to answer.
    topics: tuple[str, ...] = ()  # The script's sentences under these names answer it.
    words: tuple[str, ...] = ()
    numbers: int = 0  # This is the highest number that may be said.
    check: Callable[[Reply], Answer] | None = None  # By default, any of the words is accepted.
    several: bool = False
    is_list: bool = False  # Several seats are usual, so a pause after one does not end the answer.
    labels: Mapping[int, str] = field(default_factory=dict)  # A number may be said by its label.
    corrects: Expected | None = None  # "No, seven" gives a new answer to this.
    keys: Mapping[str, str] = field(default_factory=dict)  # For example, "" is OK by itself.
    calls: tuple[str, ...] = ()  # These answers need the moderator's name before them.
    by_voice: bool = True
    prompts: Mapping[int, Prompt] = field(default_factory=dict)
    speaker: int | None = None
    timer: Timer | None = None
    # `gather` silently takes what comes from players' own stations, until `gathered` is true.
    gather: Callable[[int, Answer], None] | None = None
    gathered: Callable[[], bool] | None = None
    in_menu: bool = False
    of_game: bool = False  # Its line belongs in the transcript.

    def expected(self, players: int) -> Expected:
        labels = tuple((words_only(label), number) for number, label in self.labels.items())
        return Expected(
            self.topics,
            self.words,
            self.numbers,
            self.several,
            self.calls,
            players,
            labels,
            self.corrects,
            self.is_list,
            beside_seats=("done",) if self.is_list else (),
        )


def one_of(words: tuple[str, ...], answer: Answer) -> Answer:
    answer = meant(answer, words)
    if answer.word not in words or answer.seats:
        raise Refused("not_an_answer")
    return answer


def hints(room: Room, question: Question) -> list[Say]:
    ways = ("voice", "keys") if room.devices.can_hear and question.by_voice else ("keys",)
    lines = (f"hint.{question.hint}.{way}" for way in ways)
    return [say(line) for line in lines if room.script.has("public", line)]


def what_to_say(room: Room, question: Question) -> list[Say]:
    """A short word for somebody who was not understood. Some questions need none before that."""
    lines = (f"hearing.say.{question.hint}", f"hint.{question.hint}.voice")
    return [say(line) for line in lines if room.script.has("public", line)][:1]


def what_to_key(room: Room, question: Question) -> list[Say]:
    line = f"hint.{question.hint}.keys"
    return [say(line)] if room.script.has("public", line) else []
