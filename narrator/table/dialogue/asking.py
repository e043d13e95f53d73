"""Putting one question to the table, and taking its answer by voice, key or phone."""

import math
from collections.abc import Callable

from narrator.common.keys import OK
from narrator.game.answers import Refused, meant
from narrator.game.cues import NO, Answer, say
from narrator.script.lines import PrivateLine
from narrator.script.listening import grammar_for
from narrator.script.narration import read
from narrator.script.phrases import MAX_ANSWER_CHARACTERS, is_command
from narrator.table.dialogue.on_pages import QuestionOnPages
from narrator.table.dialogue.question import (
    Question,
    Reply,
    Timer,
    first_hint,
    one_of,
    time_left,
    what_to_key,
    what_to_say,
)
from narrator.table.events import Event, Heard, HostAnswered, Key, Noted, Tapped, Unclear
from narrator.table.room import Room
from narrator.table.room.keys import TERMINAL, with_seats_apart

MISSES_BEFORE_KEYS = 2  # The keys are then suggested, and speech is still listened for.
ECHO_SECONDS = 0.1  # The room's echo of the listening tone lasts this long.
_POLL_SECONDS = 1.0


Obey = Callable[[Answer, Question], Answer | None]


class Asking:
    """One question, from its line to its answer.

    Meanwhile `obey` carries out commands, and `settle_requests` deals with pages that want a seat.
    """

    def __init__(
        self,
        room: Room,
        question: Question,
        obey: Obey,
        settle_requests: Callable[[], None],
        pages: QuestionOnPages,
    ) -> None:
        self._room, self._question = room, question
        self._obey, self._settle_requests, self._pages = obey, settle_requests, pages
        self._devices = room.devices
        self._failures = 0
        self._listening = False
        self._silence = question.silence
        self._expected = question.expected(room.players)
        self._is_declined = False  # Somebody keyed a no while the question was being put.
        self._noted: Answer | None = None  # The accepting tone has been sounded for this answer.

    def run(self) -> Reply:
        self._take_suspension()  # It came before this question, and so has cost it nothing.
        try:
            self._put(first=True)
            while not (reply := self._take_next_event()):
                pass
        finally:
            self._room.screens.hint = ""
            self._suspend()
            self._room.screens.update()
        if not (self._room.privacy.keys_are_secret or (reply.spoken and self._noted)):
            self._devices.loudspeaker.sound("accepted")
        return reply

    def _put(self, first: bool = False) -> None:
        room, question = self._room, self._question
        self._pages.offer(to_host=not question.must_be_heard)
        room.screens.hint = "wait" if question.must_be_heard else question.hint
        room.screens.update(question.speaker)
        if first and question.of_game:
            room.announcer.transcript.add(room.announcer.worded(question.cue))
        cut = self._put_in_full() if question.must_be_heard else room.announcer.say(question.cue)
        if question.must_be_heard:
            self._pages.offer()
        if not (cut or room.host.is_present):
            room.announcer.recite(first_hint(room, question))
        room.privacy.public_question_put()
        self._listening = False

    def _put_in_full(self) -> bool:
        """Returns whether somebody has tried to answer already, and so needs no hint."""
        room, words = self._room, self._question.words
        too_soon = room.announcer.say_in_full(self._question.cue)
        if room.devices.console:
            room.devices.console.echo(room.inputs.keys.entry(TERMINAL))
        answers = (room.script.phrases.read(entry[:MAX_ANSWER_CHARACTERS]) for entry in too_soon)
        self._is_declined = "no" in words and NO in (meant(a, words) for a in answers if a)
        if too_soon and not self._is_declined:
            room.say("hearing.too_soon")
        return bool(too_soon)

    def _take_suspension(self) -> bool:
        """While keys are secret, a suspension is left for the night to deal with."""
        notices = self._room.notices
        if not notices.was_suspended or self._room.privacy.keys_are_secret:
            return False
        notices.was_suspended = False
        return True

    def _take_pause(self) -> bool:
        """The host's Pause. While keys are secret, that too is left for the night."""
        room, question = self._room, self._question
        is_held_up = question.in_menu or "resume" in question.calls
        if not room.notices.pause_wanted or room.privacy.hides_keying or is_held_up:
            return False
        room.notices.pause_wanted = False
        return True

    def _take_next_event(self) -> Reply | None:
        room, question = self._room, self._question
        if self._is_declined:
            return Reply(NO)
        if question.gathered and question.gathered():
            return Reply(Answer("done"), is_unspoken=True)
        if self._take_pause():
            return self._answer(Reply(Answer("pause")))
        if remark := question.remark():
            self._stop_listening()
            room.announcer.say(remark)
            return None
        if self._take_suspension():
            self._stop_listening()
            room.say("pause.suspended")
            self._take_suspension()  # The clock and the terminal may each report the same one.
            self._go_on()
            return None
        if room.notices.requests and not question.in_menu:
            self._suspend()
            self._settle_requests()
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
            self._pages.offer()
            if self._failures == MISSES_BEFORE_KEYS:
                self._failures += 1
                room.announcer.recite([say("hearing.use_keys"), *what_to_key(room, question)])
            elif refusal.reason == "not_heard":
                room.announcer.recite(what_to_say(room, question))
            elif refusal.reason == "not_understood":
                room.announcer.recite(what_to_key(room, question))
            return None

    def _suspend(self) -> None:
        """Close this question's prompts, or a tap on one would be lost in the next question."""
        self._stop_listening()
        self._pages.withdraw()
        self._room.screens.update(self._question.speaker)

    def _go_on(self, announced: bool = False) -> None:
        """Return to the question after something else."""
        if not self._question.speaker:
            self._put()
        elif not announced:
            self._room.say("speech.go_on", seat=self._question.speaker)
        self._pages.offer()

    def _listen(self) -> None:
        room, question, ears = self._room, self._question, self._devices.ears
        if self._listening:
            return
        self._listening, self._noted = True, None
        timer, room.screens.hint = question.timer, question.hint
        room.screens.update(question.speaker, math.ceil(timer.seconds_left) if timer else None)
        if not (ears and ears.working and question.by_voice):
            return
        grammar = grammar_for(room.script, self._expected)
        ears.listen(grammar, self._devices.loudspeaker.sound("listening") + ECHO_SECONDS)

    def _stop_listening(self) -> None:
        self._listening = False
        if self._devices.ears:
            self._devices.ears.stop()

    def _wait(self) -> Event | None:
        room, timer, began = self._room, self._question.timer, self._room.now()
        if self._silence:
            event = room.inputs.next(began + self._silence)
            self._silence = None if event else self._silence
            return event
        if not timer:
            # A phone that drops out sends no event, so `gathered` is checked every so often.
            return room.inputs.next(began + _POLL_SECONDS if self._question.gathered else None)
        event = room.inputs.next(began + timer.next_stop())
        timer.run_for(room.now() - began)
        return event

    def _take(self, event: Event | None) -> Reply | None:
        match event:
            case None if self._question.timer:
                return self._alarm(self._question.timer)
            case None if self._silence:
                return Reply(Answer("done"))
            case Key():
                return self._key(event)
            case Tapped() | HostAnswered() if reply := self._pages.reply_to(event):
                return self._answer(reply)
            case Noted(answer) | Heard(answer) if self._is_talk(Answer.of(answer)):
                pass
            case Noted(answer) if not is_command(Answer.of(answer).word):
                self._noted = Answer.of(answer)
                self._devices.loudspeaker.sound("accepted")
            case Heard(answer, None, sure):
                return self._heard(Reply(Answer.of(answer), spoken=True, sure=sure))
            case Heard(answer, str(rival)):
                self._ask_which(Answer.of(answer), Answer.of(rival))
            case Unclear() if self._minds_misses:
                raise self._miss()
        return None

    def _is_talk(self, heard: Answer) -> bool:
        return self._question.ignores(Reply(heard, spoken=True))

    @property
    def _minds_misses(self) -> bool:
        return self._question.most_misses is None or self._failures < self._question.most_misses

    def _alarm(self, timer: Timer) -> Reply | None:
        if timer.next_alarm():
            return None
        if timer.grace_seconds and not timer.warnings and self._room.inputs.keys.unfinished():
            timer.seconds_left, timer.grace_seconds = timer.grace_seconds, 0
            return None
        self._stop_listening()
        if not timer.warnings:
            if not timer.ends_quietly:
                self._room.say("timer.up")
            return Reply(Answer("done"))
        self._room.announcer.say(time_left(timer.warnings.pop(0)))
        return None

    def _key(self, key: Key) -> Reply | None:
        room, question = self._room, self._question
        is_text = question.takes_text and key.station == TERMINAL
        seat = room.authority.owner(key.station)
        keyed = room.inputs.keys.press(key, is_text)
        if self._devices.console and key.station == TERMINAL and not room.privacy.keys_are_secret:
            self._devices.console.echo(room.inputs.keys.entry(TERMINAL))
        if not (question.gather and seat):
            echo_key(room, key)
        if is_text and key.key == OK and keyed and keyed.strip() not in question.keys:
            return Reply(Answer("done"), text=keyed)
        if keyed is None or not (text := question.keys.get(keyed.strip(), keyed)).strip():
            return None
        if question.by_voice and not (seat or room.privacy.keys_are_secret):
            room.preferences.note_answer(spoken=False)
        answer, sure = read(room.script, with_seats_apart(text, question.several), self._expected)
        return self._answer(Reply(answer, seat=seat, sure=sure))

    def _heard(self, heard: Reply) -> Reply | None:
        if heard.answer != self._noted:
            self._noted = None
        self._room.preferences.note_answer(spoken=True)
        self._failures += 1
        reply = self._answer(heard)
        self._failures = 0
        return reply

    def _miss(self) -> Refused:
        self._failures += 1
        return Refused("not_heard")

    def _ask_which(self, first: Answer, second: Answer) -> None:
        if self._failures == MISSES_BEFORE_KEYS - 1 or not (first.seat and second.seat):
            raise self._miss()
        self._failures += 1
        self._stop_listening()
        low, high = sorted((first.seat, second.seat))
        self._room.say("hearing.which", seat=low, target=high)

    def _answer(self, reply: Reply) -> Reply | None:
        question, word = self._question, reply.answer.word
        offered = (*question.words, *question.calls)
        if question.ignores(reply):
            return None
        if is_command(word) and word not in offered:
            self._suspend()
            if not (chosen := self._obey(reply.answer, question)):
                self._failures = 0
                self._go_on(announced=word == "repeat")
                return None
            reply = Reply(chosen, seat=reply.seat)
        is_gathered = word not in question.calls and (reply.answer.seats or word == "pass")
        if question.gather and is_gathered and (seat := reply.seat or question.keyed_for()):
            self._pages.follow_up(seat, question.gather(seat, reply.answer))
            return None
        if question.check:
            return reply._replace(answer=question.check(reply))
        return reply._replace(answer=one_of(offered, reply.answer))


def echo_key(room: Room, key: Key) -> None:
    """For a blind player, the earpiece says each digit."""
    if room.config.blind and room.devices.earpiece and key.key.isdecimal():
        text = room.script.private("key", number=int(key.key))
        room.devices.earpiece.show(PrivateLine("key", text, passing=True))
