"""A public question as the table is asked it, and its reply."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from narrator.common.text import words_only
from narrator.game.answers import Refused, meant
from narrator.game.cues import YES, Answer, Say, Seats, say
from narrator.script.expected import Expected
from narrator.script.lines import PublicLine
from narrator.table.page_views import Prompt
from narrator.table.room import Room

YES_NO = ("yes", "no")
_MINUTE = 60
_SAVING_SECONDS = 5  # A restart gives a speaker back at most this much time.
# These questions can be answered aloud as anybody would, so their hints wait until they are needed.
_OBVIOUS_BY_VOICE = ("list", "must", "seat")


@dataclass
class Timer:
    """It runs only while the moderator is silent and waiting."""

    seconds_left: float
    warnings: list[int]  # The room is told when this many seconds are left, the most first.
    extra_seconds: int = 30  # Asking for more time adds this much.
    save: Callable[[float], None] = lambda _: None  # It is given the seconds that are left.
    ends_quietly: bool = False  # The room is not told that the time is up.
    grace_seconds: float = 0  # An entry that is still being keyed at the end gets this long, once.
    _unsaved_seconds: float = 0

    def next_alarm(self) -> float:
        return max(0, round(self.seconds_left - max(self.warnings, default=0), 6))

    def next_stop(self) -> float:
        """The seconds until it has to sound or to be saved."""
        return min(self.next_alarm(), _SAVING_SECONDS - self._unsaved_seconds)

    def run_for(self, seconds: float) -> None:
        self.seconds_left -= seconds
        self._unsaved_seconds += seconds
        if round(self._unsaved_seconds, 6) >= _SAVING_SECONDS:
            self._unsaved_seconds = 0
            self.save(round(self.seconds_left, 1))


def time_left(seconds: float) -> Say:
    if seconds >= 2 * _MINUTE or seconds == _MINUTE:
        return say("timer.minutes", count=round(seconds / _MINUTE))
    return say("timer.warning", count=max(1, round(seconds)))


class Reply(NamedTuple):
    answer: Answer
    spoken: bool = False
    seat: int | None = None  # It is set when the answer came from a player's own station.
    sure: bool = True  # It is false for a guess at what was meant.
    by_phone: bool = False  # A phone has already asked its player whether he is sure.
    by_host: bool = False
    is_unspoken: bool = False  # Nobody gave it. The question has ended, since `gathered` is true.
    text: str = ""  # This is what was typed, where the question takes any text.


@dataclass
class Question:
    cue: Say | PublicLine
    _: KW_ONLY
    hint: str  # The lines `hint.HINT.voice` and `hint.HINT.keys` say how to answer.
    topics: tuple[str, ...] = ()  # The script's sentences under these names answer it.
    words: tuple[str, ...] = ()
    numbers: int = 0  # This is the highest number that may be said.
    check: Callable[[Reply], Answer] | None = None  # By default, any of the words is accepted.
    ignores: Callable[[Reply], bool] = lambda _: False  # Such a reply gets no sound and no word.
    most_misses: int | None = None  # After this many, unclear speech is taken for table talk.
    several: bool = False
    beside_seats: tuple[str, ...] = ()  # These of its words may come with a seat.
    takes_names: bool = True  # It is false where a number is a count or an item, and not a seat.
    takes_text: bool = False  # Whatever is typed on the terminal answers it.
    is_list: bool = False  # Several seats are usual, so a pause after one does not end the answer.
    is_read_back: bool = False  # The answer is read back, or is itself a reply to a read-back.
    labels: Mapping[int, str] = field(default_factory=dict)  # A number may be said by its label.
    named_words: Mapping[str, str] = field(default_factory=dict)  # Each name gives its word.
    corrects: Expected | None = None  # "No, seven" gives a new answer to this.
    keys: Mapping[str, str] = field(default_factory=dict)  # For example, "" is OK by itself.
    calls: tuple[str, ...] = ()  # These answers need the moderator's name before them.
    by_voice: bool = True
    prompts: Mapping[int, Prompt] = field(default_factory=dict)
    asked_of: int | None = None  # It is for this player, whose prompt the host is offered too.
    seats: tuple[int, ...] = ()  # The host's page offers these, or else all the living.
    speaker: int | None = None
    timer: Timer | None = None
    silence: float | None = None  # After this many seconds with no sign of life, it is "done".
    # `gather` silently takes what comes from players' own stations, until `gathered` is true. It
    # may return another prompt for that seat.
    gather: Callable[[int, Answer], Prompt | None] | None = None
    gathered: Callable[[], bool] | None = None
    # This gives the seat for which `gather` takes an answer that is keyed at the shared station.
    # With none, the answer goes to `check`.
    keyed_for: Callable[[], int | None] = lambda: None
    remark: Callable[[], Say | None] = lambda: None  # A line that it gives is said meanwhile.
    must_be_heard: bool = False  # Until its line has ended, keys can only say no.
    in_menu: bool = False
    of_game: bool = False  # Its line belongs in the transcript.

    def expected(self, players: int) -> Expected:
        named: list[tuple[str, int | str]] = [(label, n) for n, label in self.labels.items()]
        named += self.named_words.items()
        labels = tuple((words_only(name), meaning) for name, meaning in named)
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
            beside_seats=("done",) if self.is_list else self.beside_seats,
            is_read_back=self.is_read_back,
            takes_names=self.takes_names,
        )


def one_of(words: tuple[str, ...], answer: Answer) -> Answer:
    answer = meant(answer, words)
    if answer.word not in words or answer.seats:
        raise Refused("not_an_answer")
    return answer


def checked_verdict(room: Room, seats: Seats, reply: Reply) -> Answer:
    """Anybody may say no. A yes is for one of these seats to give, or for the table."""
    if (answer := one_of(YES_NO, reply.answer)) == YES:
        room.authority.check_public_answer(reply.seat, seats)
    return answer


def hints(room: Room, question: Question) -> list[Say]:
    ways = ("voice", "keys") if room.devices.can_hear and question.by_voice else ("keys",)
    lines = (f"hint.{question.hint}.{way}" for way in ways)
    return [say(line) for line in lines if room.script.has("public", line)]


def first_hint(room: Room, question: Question) -> list[Say]:
    """Beginners are taught once, and only in the way that their table answers."""
    by_voice = room.devices.can_hear and question.by_voice and room.preferences.answers_aloud
    # A question that has only a hint for keys, and no words to say, is answered by keys.
    by_voice = by_voice and bool(question.words or question.numbers or what_to_say(room, question))
    line = f"hint.{question.hint}.{'voice' if by_voice else 'keys'}"
    is_obvious = by_voice and question.hint in _OBVIOUS_BY_VOICE
    is_due = not is_obvious and room.script.has("public", line) and room.preferences.take_hint(line)
    return [say(line)] if is_due else []


def what_to_say(room: Room, question: Question) -> list[Say]:
    """A short word for somebody who was not understood. Some questions need none before that."""
    lines = (f"hearing.say.{question.hint}", f"hint.{question.hint}.voice")
    return [say(line) for line in lines if room.script.has("public", line)][:1]


def what_to_key(room: Room, question: Question) -> list[Say]:
    line = f"hint.{question.hint}.keys"
    return [say(line)] if room.script.has("public", line) else []
