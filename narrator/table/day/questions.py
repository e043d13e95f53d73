"""Public questions other than speeches and votes. What cannot be undone is read back first."""

from collections.abc import Callable

from narrator.game.answers import Refused
from narrator.game.cues import DONE, NO, PASS, YES, Answer, Ask, AskKind, Say, Seats, say
from narrator.game.discussion import DIRECTIONS
from narrator.script import narration
from narrator.script.expected import LIST_WORDS, topics_of
from narrator.table.dialogue.commands import Interruption
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.dialogue.question import Question, Reply
from narrator.table.page_views import Option, Prompt
from narrator.table.public_game import PublicGame

HINTS_BY_WORDS = {("yes", "no"): "yes_no", ("done",): "ready", DIRECTIONS: "direction"}
# These answers change the game for good, or give away what the player wants.
_ALWAYS_CONFIRMED = ("death.shoot", "sheriff.badge", "duel.target")
_WITHDRAWAL_SECONDS = 6  # Candidates could withdraw all through the campaign, so this is brief.
_KEYS_BY_HINT = {"ready": {"": "done"}, "direction": {"1": "clockwise", "2": "counterclockwise"}}


class DayQuestions:
    def __init__(self, conversation: Conversation, game: PublicGame) -> None:
        self._conversation, self._room, self._game = conversation, conversation.room, game

    def answer(self, ask: Ask) -> Answer:
        """Raises `Interruption`."""
        if ask.kind is AskKind.CONFIRMATION:
            cue = narration.question(ask)
            return YES if self._conversation.confirm_by_key(cue, about=ask.about) else NO
        if ask.kind is AskKind.VOLUNTEERS:
            return self._ask_for_volunteers(ask)
        return self.ask_one_player(ask).answer

    def ask_one_player(self, ask: Ask) -> Reply:
        """A guess at what he meant is checked too, even where a sure answer is not read back."""
        question = self.question(ask)
        while True:
            reply = self._conversation.ask(question)
            is_guess = not reply.sure and bool(ask.seats)
            if reply.by_phone or not (is_guess or self._must_confirm(ask, reply.answer)):
                return reply
            if answer := self._read_back(ask, reply.answer, question):
                return reply._replace(answer=answer)

    def question(self, ask: Ask) -> Question:
        def check(reply: Reply) -> Answer:
            if ask.to:
                self._room.authority.check_public_answer(reply.seat, ask.to)
            return self._game.fit(reply.answer)

        cue = narration.question(ask)
        hint = HINTS_BY_WORDS.get(ask.words, "seat" if ask.words else "must")
        prompt = prompt_for(self._room.script, ask, self._room.announcer.worded(cue).text)
        return Question(
            cue,
            hint=hint,
            topics=topics_of(ask),
            words=ask.words,
            numbers=self._room.players if ask.seats else 0,
            check=check,
            is_read_back=ask.id in _ALWAYS_CONFIRMED,
            keys=_KEYS_BY_HINT.get(hint, {}),
            prompts=dict.fromkeys(ask.to, prompt),
            of_game=True,
        )

    def _must_confirm(self, ask: Ask, answer: Answer) -> bool:
        """What can be undone is only echoed, by the line that the game says next."""
        if not self._has_read_back(ask, answer):
            return False
        return ask.id in _ALWAYS_CONFIRMED or not self._game.can_take_back(answer)

    def _has_read_back(self, ask: Ask, answer: Answer) -> bool:
        return self._room.script.has("public", _read_back_line(ask, answer))

    def _read_back(self, ask: Ask, answer: Answer, question: Question) -> Answer | None:
        def line_for(answer: Answer) -> Say:
            if self._has_read_back(ask, answer):
                return say(_read_back_line(ask, answer), seats=answer.seats)
            return say("hearing.check", seats=answer.seats)

        asked = question.expected(self._room.players)
        whose = () if ask.kind is AskKind.VOLUNTEERS else ask.to
        return self._conversation.read_back(answer, line_for, asked, self._game.fit, whose)

    def _ask_for_volunteers(self, ask: Ask) -> Answer:
        """On his own station a player speaks for himself. Only the box closes the list."""
        script, cue = self._room.script, narration.question(ask)
        text = self._room.announcer.worded(cue).text
        button, no = script.term(f"button.{ask.id}"), Option("pass", script.term("button.no"))
        while True:
            prompts = {s: Prompt(ask.id, text, (Option(str(s), button), no)) for s in ask.seats}
            question = self.list_question(cue, ask.id)
            if ask.to and self._room.config.timers:
                question.silence = _WITHDRAWAL_SECONDS * self._room.config.pace
            seats = self.collect_seats(question, lambda s: self._game.fit(Answer("", s)), prompts)
            answer = Answer(seats=seats) if seats else PASS
            if not (prompts and self._must_confirm(ask, answer)):
                return answer
            if agreed := self._read_back(ask, answer, self.list_question(cue, ask.id, ("pass",))):
                return agreed

    def list_question(self, cue: Say, topic: str, words: tuple[str, ...] = LIST_WORDS) -> Question:
        return Question(
            cue,
            hint="list",
            topics=(topic,),
            words=words,
            numbers=self._room.players,
            several=True,
            is_list=True,
            keys={"": "done"},
            of_game=True,
        )

    def collect_seats(
        self,
        question: Question,
        fit: Callable[[Seats], object],
        prompts: dict[int, Prompt] | None = None,
    ) -> Seats:
        """Take several seats in one breath, or one at a time.

        A prompt is taken out of `prompts` once its seat has answered.
        """
        seats: list[int] = []

        def check(reply: Reply) -> Answer:
            word, named = reply.answer
            self._room.authority.check_public_answer(reply.seat, ())
            if word in ("", "no", "done", "pass") and named in ((), (0,)):
                return DONE
            if word not in ("", "no", "done"):
                raise Refused("which_seat" if reply.answer == YES else "not_an_answer")
            fit(named)
            return reply.answer

        def add(answer: Answer) -> None:
            if answer.word == "no":  # "No, seven" replaces the seat that was just said back.
                del seats[-1:]
            seats.extend(seat for seat in answer.seats if seat not in seats)

        question.check, asked = check, question.expected(self._room.players)
        if prompts:

            def gather(seat: int, answer: Answer) -> None:
                for named in filter(None, answer.seats):
                    self._room.authority.check_public_answer(seat, (named,))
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
                question.cue, question.corrects = say("list.dropped", seat=seats.pop()), None
                continue
            add(answer)
            question.silence = None
            if len(answer.seats) != 1 or answer.word == "done":
                return tuple(sorted(seats))
            question.cue, question.corrects = say("list.more", seat=answer.seat), asked


def _read_back_line(ask: Ask, answer: Answer) -> str:
    return f"read_back.{ask.id}.{answer.word or 'seats'}"
