"""Putting one question to the table, and taking its answer by voice, key or phone."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from narrator.game.answers import Refused, meant
from narrator.game.cues import Answer, Say, say
from narrator.script.lines import PrivateLine
from narrator.script.phrases import COMMANDS
from narrator.table.events import Event, Heard, Key, Seated, Tapped, Unclear
from narrator.table.keys import TERMINAL, read_keyed
from narrator.table.ports import Prompt
from narrator.table.room import Room

VOICE_TRIES = 2
ECHO_SECONDS = 0.1  # after the listening tone, for the room's echo of it
_GLANCE_SECONDS = 1.0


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
    seat: int | None = None  # set when it came from a player's own station


@dataclass
class Question:
    cue: Say
    hint: str  # the lines `hint.HINT.voice` and `hint.HINT.keys` say how to answer
    words: tuple[str, ...] = ()
    numbers: int = 0  # the highest number that may be said
    check: Callable[[Reply], Answer] | None = None  # by default: one of the words
    several: bool = False
    keys: Mapping[str, str] = field(default_factory=dict)  # such as "" (OK alone) for "done"
    calls: tuple[str, ...] = ()  # answers that need the moderator's name
    by_voice: bool = True
    prompts: Mapping[int, Prompt] = field(default_factory=dict)
    speaker: int | None = None
    timer: Timer | None = None
    # For ballots: takes what comes from players' own stations, unseen, until `gathered`.
    gather: Callable[[int, Answer], None] | None = None
    gathered: Callable[[], bool] | None = None
    in_menu: bool = False
    of_game: bool = False  # its line belongs in the transcript


Obey = Callable[[Answer, Question], Answer | None]
Errands = Callable[[], None]


class Asking:
    """One question, from its line to its answer. `obey` carries out commands meanwhile."""

    def __init__(self, room: Room, question: Question, obey: Obey, errands: Errands) -> None:
        self._room, self._question, self._obey, self._errands = room, question, obey, errands
        self._devices = room.devices
        self._prompts = dict(question.prompts)
        self._failures = 0
        self._listening = False

    def run(self) -> Reply:
        try:
            self._put(first=True)
            while not (reply := self._step()):
                pass
        finally:
            self._step_aside()
            self._room.display()
        if not self._room.hushed:
            self._devices.loudspeaker.sound("accepted")
        return reply

    def _put(self, first: bool = False) -> None:
        room, question = self._room, self._question
        self._offer(True)
        room.display(question.speaker)
        if first and question.of_game:
            room.transcript.add(room.line(question.cue))
        cut = room.speak(room.line(question.cue))
        if room.config.verbosity == "beginner" and question.hint not in room.hinted and not cut:
            room.hinted.add(question.hint)
            room.recite(hints(room, question))
        if room.hushed:  # whoever was keying a secret must not be heard to answer this
            room.forget_input()
        self._listening = False

    def _offer(self, offered: bool) -> None:
        if phones := self._devices.phones:
            for seat, prompt in self._prompts.items():
                phones.ask(seat, prompt if offered else None)

    def _step(self) -> Reply | None:
        room, question = self._room, self._question
        if question.gathered and question.gathered():
            return Reply(Answer("done"))
        if room.moves and not question.in_menu:
            self._step_aside()
            self._errands()
            self._go_on()
        if room.has_notices():
            only_arrivals = all(isinstance(notice, Seated) for notice in room.notices)
            self._stop_listening()
            room.give_notices()
            if not only_arrivals:
                self._go_on()
            return None
        self._listen()
        try:
            return self._take(self._wait())
        except Refused as refusal:
            if room.hushed:
                return None
            self._stop_listening()
            self._devices.loudspeaker.sound("refused")
            room.say(f"refused.{refusal.reason}", **refusal.details)
            self._offer(True)
            if self._failures == VOICE_TRIES:
                self._failures += 1
                room.recite([say("hearing.use_keys"), say(f"hint.{question.hint}.keys")])
            return None

    def _step_aside(self) -> None:
        """Another question may come now, which would take a phone's tap and lose it."""
        self._stop_listening()
        self._offer(False)
        self._room.display(self._question.speaker)

    def _go_on(self, announced: bool = False) -> None:
        """Back to the question, after something else."""
        if not self._question.speaker:
            self._put()
        elif not announced:
            self._room.say("speech.go_on", seat=self._question.speaker)
        self._offer(True)

    def _listen(self) -> None:
        room, question, ears = self._room, self._question, self._devices.ears
        if self._listening:
            return
        self._listening = True
        timer = question.timer
        room.display(question.speaker, math.ceil(timer.seconds_left) if timer else None)
        if not (ears and ears.working and question.by_voice):
            return
        bare = self._failures < VOICE_TRIES and bool(question.words or question.numbers)
        grammar = room.script.phrases.grammar(
            (*question.words, "repeat") if bare else (),
            (*question.calls, *question.words, *COMMANDS),
            room.players,
            range(1, question.numbers + 1) if bare else (),
        )
        ears.listen(grammar, self._devices.loudspeaker.sound("listening") + ECHO_SECONDS)

    def _stop_listening(self) -> None:
        self._listening = False
        if self._devices.ears:
            self._devices.ears.stop()

    def _wait(self) -> Event | None:
        room, timer, began = self._room, self._question.timer, self._room.now()
        if not timer:  # a phone that drops out sends no word, so a ballot looks up now and then
            return room.next_event(began + _GLANCE_SECONDS if self._question.gathered else None)
        event = room.next_event(began + timer.next_alarm())
        timer.seconds_left -= room.now() - began
        return event

    def _take(self, event: Event | None) -> Reply | None:
        match event:
            case None if self._question.timer:
                return self._alarm(self._question.timer)
            case Key():
                return self._key(event)
            case Tapped(seat, _, answer) if self._was_offered(event):
                return self._answer(Reply(Answer.of(answer), seat=seat))
            case Heard(answer, None):
                return self._heard(Answer.of(answer))
            case Heard(answer, str(rival)):
                self._ask_which(Answer.of(answer), Answer.of(rival))
            case Unclear() if self._failures < VOICE_TRIES and not self._question.speaker:
                self._failures += 1
                raise Refused("not_heard")
        return None

    def _was_offered(self, tap: Tapped) -> bool:
        """The last speaker's late "done" must not end this speech."""
        prompt = self._prompts.get(tap.seat)
        if not prompt or prompt.id != tap.prompt:
            return False
        return bool(prompt.seats) or tap.answer in [option.answer for option in prompt.options]

    def _alarm(self, timer: Timer) -> Reply | None:
        self._stop_listening()
        if timer.warn_at is None:
            self._room.say("timer.up")
            return Reply(Answer("done"))
        seconds, timer.warn_at = round(timer.warn_at), None
        self._room.say("timer.warning", count=seconds)
        return None

    def _key(self, key: Key) -> Reply | None:
        room, question = self._room, self._question
        seat, keyed = room.keys.seats.get(key.station), room.keys.press(key)
        if self._devices.console and key.station == TERMINAL and not room.hushed:
            self._devices.console.echo(room.keys.entry(TERMINAL))
        if not (question.gather and seat):
            echo_key(room, key)
        if keyed is None or not (text := question.keys.get(keyed.strip(), keyed)).strip():
            return None
        return self._answer(Reply(read_keyed(room.script, text, question.several), seat=seat))

    def _heard(self, answer: Answer) -> Reply | None:
        self._failures += 1
        reply = self._answer(Reply(answer, spoken=True))
        self._failures = 0
        return reply

    def _ask_which(self, first: Answer, second: Answer) -> None:
        self._failures += 1
        if self._failures >= VOICE_TRIES or not (first.seat and second.seat):
            raise Refused("not_heard")
        self._stop_listening()
        low, high = sorted((first.seat, second.seat))
        self._room.say("hearing.which", seat=low, target=high)

    def _answer(self, reply: Reply) -> Reply | None:
        question, word = self._question, reply.answer.word
        offered = (*question.words, *question.calls)
        if word in COMMANDS and word not in offered:
            self._step_aside()
            if not (chosen := self._obey(reply.answer, question)):
                self._failures = 0
                self._go_on(announced=word == "repeat")
                return None
            reply = Reply(chosen, seat=reply.seat)
        if question.gather and reply.seat and (reply.answer.seats or word == "pass"):
            question.gather(reply.seat, reply.answer)
            self._prompts.pop(reply.seat, None)
            return None
        if question.check:
            return reply._replace(answer=question.check(reply))
        return reply._replace(answer=one_of(offered, reply.answer))


def one_of(words: tuple[str, ...], answer: Answer) -> Answer:
    answer = meant(answer, words)
    if answer.word not in words or answer.seats:
        raise Refused("not_an_answer")
    return answer


def hints(room: Room, question: Question) -> list[Say]:
    ways = ("voice", "keys") if room.can_hear and question.by_voice else ("keys",)
    lines = (f"hint.{question.hint}.{way}" for way in ways)
    return [say(line) for line in lines if room.script.has("public", line)]


def echo_key(room: Room, key: Key) -> None:
    """For a blind player, the earpiece says each digit."""
    if room.config.blind and room.devices.earpiece and key.key.isdecimal():
        text = room.script.private("key", number=int(key.key))
        room.devices.earpiece.show(PrivateLine("key", text, passing=True))
