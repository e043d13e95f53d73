"""Public questions other than speeches and votes. What cannot be undone is read back first."""

from collections.abc import Callable

from narrator.game.answers import Refused
from narrator.game.cues import DONE, NO, PASS, YES, Answer, Ask, AskKind, Say, Seats, say
from narrator.game.discussion import DIRECTIONS
from narrator.script import narration
from narrator.table.dialogue.commands import Interruption
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.dialogue.question import Question, Reply
from narrator.table.ports import Option, Prompt
from narrator.table.public_game import PublicGame

HINTS_BY_WORDS = {("yes", "no"): "yes_no", ("done",): "ready", DIRECTIONS: "direction"}
_KEYS_BY_HINT = {"ready": {"": "done"}, "direction": {"1": "clockwise", "2": "counterclockwise"}}


class DayQuestions:
    def __init__(self, conversation: Conversation, game: PublicGame) -> None:
        self._conversation, self._room, self._game = conversation, conversation.room, game

    def answer(self, ask: Ask) -> Answer:
        """Raises `Interruption`."""
        if ask.kind is AskKind.CONFIRMATION:
            return YES if self._conversation.confirm_by_key(narration.question(ask)) else NO
        put = self._ask_for_volunteers if ask.kind is AskKind.VOLUNTEERS else self._ask_one_player
        while True:
            answer, by_phone = put(ask)
            if by_phone or self._read_back(ask, answer):
                return answer

    def _ask_one_player(self, ask: Ask) -> tuple[Answer, bool]:
        reply = self._conversation.ask(self.question(ask))
        return reply.answer, reply.seat in self._room.devices.with_phone()

    def question(self, ask: Ask) -> Question:
        cue = narration.question(ask)
        hint = HINTS_BY_WORDS.get(ask.words, "seat" if ask.words else "must")
        prompt = prompt_for(self._room.script, ask, self._room.announcer.worded(cue).text)
        return Question(
            cue,
            hint=hint,
            words=ask.words,
            numbers=self._room.players if ask.seats else 0,
            check=lambda reply: self._game.fit(reply.answer),
            keys=_KEYS_BY_HINT.get(hint, {}),
            prompts=dict.fromkeys(ask.to, prompt),
            of_game=True,
        )

    def _read_back(self, ask: Ask, answer: Answer) -> bool:
        line = f"read_back.{ask.id}.{answer.word or 'seats'}"
        if not self._room.script.has("public", line):
            return True
        return self._conversation.confirm(say(line, seats=answer.seats))

    def _ask_for_volunteers(self, ask: Ask) -> tuple[Answer, bool]:
        """On a phone each player speaks for himself. Only the box closes the list for others."""
        script, cue = self._room.script, narration.question(ask)
        text = self._room.announcer.worded(cue).text
        button, no = script.term(f"button.{ask.id}"), Option("pass", script.term("button.no"))
        prompts = {s: Prompt(ask.id, text, (Option(str(s), button), no)) for s in ask.seats}
        seats = self.collect_seats(cue, lambda named: self._game.fit(Answer("", named)), prompts)
        return Answer(seats=seats) if seats else PASS, not prompts

    def collect_seats(
        self, cue: Say, fit: Callable[[Seats], object], prompts: dict[int, Prompt] | None = None
    ) -> Seats:
        """Take seats one at a time, because "twenty, one" could not be told from 21.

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

        question = Question(
            cue,
            hint="list",
            words=("done", "pass", "no"),
            numbers=self._room.players,
            check=check,
            several=True,
            keys={"": "done"},
            of_game=True,
        )
        if prompts:

            def gather(seat: int, answer: Answer) -> None:
                add(check(Reply(answer)))
                prompts.pop(seat, None)

            question.prompts, question.gather = prompts, gather
            question.gathered = lambda: not prompts
        while True:
            try:
                answer = self._conversation.ask(question).answer
            except Interruption as interruption:
                if interruption.command.word != "undo" or not seats:
                    raise
                question.cue = say("list.dropped", seat=seats.pop())
                continue
            add(answer)
            if len(answer.seats) != 1:
                return tuple(sorted(seats))
            question.cue = say("list.more", seat=answer.seat)
