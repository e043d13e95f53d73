"""Putting one question to the table, and taking its answer by voice, key or phone."""

import math
from collections.abc import Callable

from narrator.game.answers import Refused
from narrator.game.cues import Answer, say
from narrator.script.lines import PrivateLine
from narrator.script.phrases import COMMANDS
from narrator.table.dialogue.question import Question, Reply, Timer, hints, one_of
from narrator.table.events import Event, Heard, Key, Tapped, Unclear
from narrator.table.room import Room
from narrator.table.room.keys import TERMINAL, read_keyed

VOICE_TRIES = 2
ECHO_SECONDS = 0.1  # The room's echo of the listening tone lasts this long.
_POLL_SECONDS = 1.0


Obey = Callable[[Answer, Question], Answer | None]


class Asking:
    """One question, from its line to its answer.

    Meanwhile `obey` carries out commands, and `settle_moves` deals with phones that want a seat.
    """

    def __init__(
        self, room: Room, question: Question, obey: Obey, settle_moves: Callable[[], None]
    ) -> None:
        self._room, self._question = room, question
        self._obey, self._settle_moves = obey, settle_moves
        self._devices = room.devices
        self._prompts = dict(question.prompts)
        self._failures = 0
        self._listening = False

    def run(self) -> Reply:
        try:
            self._put(first=True)
            while not (reply := self._take_next_event()):
                pass
        finally:
            self._suspend()
            self._room.screens.update()
        if not self._room.privacy.keys_are_secret:
            self._devices.loudspeaker.sound("accepted")
        return reply

    def _put(self, first: bool = False) -> None:
        room, question = self._room, self._question
        self._offer(True)
        room.screens.update(question.speaker)
        if first and question.of_game:
            room.announcer.transcript.add(room.announcer.worded(question.cue))
        cut = room.announcer.say(question.cue)
        if not cut and room.preferences.take_hint(question.hint):
            room.announcer.recite(hints(room, question))
        room.privacy.public_question_put()
        self._listening = False

    def _offer(self, offered: bool) -> None:
        if phones := self._devices.phones:
            for seat, prompt in self._prompts.items():
                phones.ask(seat, prompt if offered else None)

    def _take_next_event(self) -> Reply | None:
        room, question = self._room, self._question
        if question.gathered and question.gathered():
            return Reply(Answer("done"))
        if room.notices.moves and not question.in_menu:
            self._suspend()
            self._settle_moves()
            self._go_on()
        if room.announcer.has_notices:
            only_arrivals = room.notices.only_arrivals
            self._stop_listening()
            room.announcer.give_notices()
            if not only_arrivals:
                self._go_on()
            return None
        self._listen()
        try:
            return self._take(self._wait())
        except Refused as refusal:
            if room.privacy.keys_are_secret:
                return None
            self._stop_listening()
            self._devices.loudspeaker.sound("refused")
            room.announcer.say(refusal.cue)
            self._offer(True)
            if self._failures == VOICE_TRIES:
                self._failures += 1
                room.announcer.recite([say("hearing.use_keys"), say(f"hint.{question.hint}.keys")])
            return None

    def _suspend(self) -> None:
        """Close this question's prompts, or a tap on one would be lost in the next question."""
        self._stop_listening()
        self._offer(False)
        self._room.screens.update(self._question.speaker)

    def _go_on(self, announced: bool = False) -> None:
        """Return to the question after something else."""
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
        room.screens.update(question.speaker, math.ceil(timer.seconds_left) if timer else None)
        if not (ears and ears.working and question.by_voice):
            return
        without_name = self._failures < VOICE_TRIES and bool(question.words or question.numbers)
        grammar = room.script.phrases.grammar(
            (*question.words, "repeat") if without_name else (),
            (*question.calls, *question.words, *COMMANDS),
            room.players,
            range(1, question.numbers + 1) if without_name else (),
        )
        ears.listen(grammar, self._devices.loudspeaker.sound("listening") + ECHO_SECONDS)

    def _stop_listening(self) -> None:
        self._listening = False
        if self._devices.ears:
            self._devices.ears.stop()

    def _wait(self) -> Event | None:
        room, timer, began = self._room, self._question.timer, self._room.now()
        if not timer:
            # A phone that drops out sends no event, so `gathered` is checked every so often.
            return room.inputs.next(began + _POLL_SECONDS if self._question.gathered else None)
        event = room.inputs.next(began + timer.next_alarm())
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
        seat, keyed = room.inputs.keys.pad_seats.get(key.station), room.inputs.keys.press(key)
        if self._devices.console and key.station == TERMINAL and not room.privacy.keys_are_secret:
            self._devices.console.echo(room.inputs.keys.entry(TERMINAL))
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
            self._suspend()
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


def echo_key(room: Room, key: Key) -> None:
    """For a blind player, the earpiece says each digit."""
    if room.config.blind and room.devices.earpiece and key.key.isdecimal():
        text = room.script.private("key", number=int(key.key))
        room.devices.earpiece.show(PrivateLine("key", text, passing=True))
