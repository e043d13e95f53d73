"""The game's public questions, as conversations. What cannot be undone is read back first."""

from collections.abc import Callable
from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import DONE, NO, PASS, YES, Answer, Ask, Say, Seats, say
from narrator.game.discussion import DIRECTIONS
from narrator.saving.session import Session
from narrator.script import narration
from narrator.table.ports import Option, Prompt
from narrator.table.questions import Question, Reply, Timer
from narrator.table.screens import buttons, prompt_for
from narrator.table.talk import Interruption, Talk

SPEECHES = ("speech", "sheriff.speech", "runoff.speech", "last_words")
LISTS = ("sheriff.candidates", "sheriff.withdraw")
WARNING_SECONDS = 15
_LIST_WORDS = ("done", "pass", "no")
_HINTS = {("yes", "no"): "yes_no", ("done",): "ready", DIRECTIONS: "direction"}
_KEYS = {"ready": {"": "done"}, "direction": {"1": "clockwise", "2": "counterclockwise"}}


class Day:
    def __init__(self, talk: Talk, session: Session) -> None:
        self._talk, self._room, self._session = talk, talk.room, session
        self._timer: tuple[Ask, int, Timer] | None = None

    def answer(self, ask: Ask) -> Answer:
        """Raises `Interruption`."""
        if ask.id in SPEECHES:
            return self._speech(ask)
        if ask.id == "confirm":
            return YES if self._talk.confirm_by_key(narration.question(ask)) else NO
        while True:
            answer, by_phone = self._list(ask) if ask.id in LISTS else self._single(ask)
            if by_phone or self._read_back(ask, answer):
                return answer

    def _single(self, ask: Ask) -> tuple[Answer, bool]:
        reply = self._talk.ask(self.question(ask))
        return reply.answer, reply.seat in self._room.devices.with_phone()

    def question(self, ask: Ask) -> Question:
        cue = narration.question(ask)
        hint = _HINTS.get(ask.words, "seat" if ask.words else "must")
        prompt = prompt_for(self._room.script, ask, self._room.line(cue).text)
        return Question(
            cue,
            hint,
            ask.words,
            self._room.players if ask.seats else 0,
            lambda reply: self._session.game.fit(reply.answer),
            keys=_KEYS.get(hint, {}),
            prompts=dict.fromkeys(ask.to, prompt),
            of_game=True,
        )

    def _read_back(self, ask: Ask, answer: Answer) -> bool:
        line = f"read_back.{ask.id}.{answer.word or 'seats'}"
        if not self._room.script.has("public", line):
            return True
        return self._talk.confirm(say(line, seats=answer.seats))

    def _list(self, ask: Ask) -> tuple[Answer, bool]:
        """On a phone each player speaks for himself. Only the box closes the list for others."""
        script, cue = self._room.script, narration.question(ask)
        button, no = script.term(f"button.{ask.id}"), Option("pass", script.term("button.no"))
        prompts = {
            seat: Prompt(ask.id, self._room.line(cue).text, (Option(str(seat), button), no))
            for seat in ask.seats
        }
        seats = self.collect(cue, lambda named: self._session.game.fit(Answer("", named)), prompts)
        return Answer(seats=seats) if seats else PASS, not prompts

    def collect(
        self, cue: Say, fit: Callable[[Seats], object], prompts: dict[int, Prompt] | None = None
    ) -> Seats:
        """Seats, one at a time: said in a row, "twenty, one" could not be told from 21.

        A prompt is taken out of `prompts` once its seat has answered.
        """
        seats: list[int] = []

        def check(reply: Reply) -> Answer:
            if reply.answer in (DONE, PASS, NO, Answer(seats=(0,))):
                return DONE
            if reply.answer.word:
                raise Refused("not_an_answer")
            fit(reply.answer.seats)
            return reply.answer

        def add(answer: Answer) -> None:
            seats.extend(seat for seat in answer.seats if seat not in seats)

        question = Question(cue, "list", _LIST_WORDS, self._room.players, check, several=True)
        question.keys, question.of_game = {"": "done"}, True
        if prompts:

            def gather(seat: int, answer: Answer) -> None:
                add(check(Reply(answer)))
                prompts.pop(seat, None)

            question.prompts, question.gather, question.gathered = (
                prompts,
                gather,
                lambda: not prompts,
            )
        while True:
            try:
                answer = self._talk.ask(question).answer
            except Interruption as interruption:
                if interruption.command.word != "undo" or not seats:
                    raise
                question.cue = say("list.dropped", seat=seats.pop())
                continue
            add(answer)
            if len(answer.seats) != 1:
                return tuple(sorted(seats))
            question.cue = say("list.more", seat=answer.seat)

    # Speeches

    def _speech(self, ask: Ask) -> Answer:
        def check(reply: Reply) -> Answer:
            if reply.answer.word in ask.claims and not reply.answer.seats:
                return reply.answer  # whose claim it is comes next
            return self._session.game.fit(reply.answer)

        question = Question(
            narration.question(ask),
            "speech",
            check=check,
            keys={"": "done"},
            calls=("done", "pass", *ask.claims),
            prompts=self._speech_prompts(ask),
            speaker=ask.to[0],
            timer=self._timer_for(ask),
            of_game=True,
        )
        while True:
            reply = self._talk.ask(question)
            if reply.answer == DONE:
                self._timer = None
                return DONE
            if claim := self._claim(ask, reply):
                return claim
            question = replace(question, cue=say("speech.go_on", seat=ask.to[0]))

    def _timer_for(self, ask: Ask) -> Timer | None:
        """A speech that was interrupted goes on with the time that it had left."""
        config, night = self._room.config, self._session.view.night
        if not config.timers:
            return None
        if not self._timer or self._timer[:2] != (ask, night):
            seconds = config.last_words_seconds if ask.id == "last_words" else config.speech_seconds
            self._timer = ask, night, Timer(seconds, min(WARNING_SECONDS, seconds // 2) or None)
        return self._timer[2]

    def _speech_prompts(self, ask: Ask) -> dict[int, Prompt]:
        """Everybody is offered the same claims, so a glance at a phone tells nothing."""
        script, prompts = self._room.script, {}
        for seat in {*self._session.view.alive, *ask.to}:
            speaking = seat in ask.to
            claims = [c for c in ask.claims if c == "explode" or speaking or ask.open_floor]
            options = [Option(f"{c} {seat}", script.term(f"button.{c}"), True) for c in claims]
            if speaking or options:
                text = script.term("prompt.speaking" if speaking else "prompt.listening")
                prompts[seat] = Prompt(
                    ask.id, text, (*buttons(script, "done") * speaking, *options)
                )
        return prompts

    def _claim(self, ask: Ask, reply: Reply) -> Answer | None:
        word, seat = reply.answer.word, reply.answer.seat or reply.seat
        if not seat:
            seat = ask.to[0] if word == "duel" and not ask.open_floor else self._talk.pick_seat()
        if not seat:
            return None
        try:
            claim = self._session.game.fit(Answer(word, (seat,)))
        except Refused as refusal:
            self._room.say(f"refused.{refusal.reason}", **refusal.details)
            return None
        tapped = reply.seat == seat and seat in self._room.devices.with_phone()
        confirmed = tapped or self._talk.confirm_by_key(say(f"claim.{word}", seat=seat), seat)
        return claim if confirmed else None
