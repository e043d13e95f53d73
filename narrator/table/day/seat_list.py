"""Taking a list of seats, in one breath or one at a time."""

from collections import ChainMap
from collections.abc import Callable, Iterable

from narrator.game.answers import Refused
from narrator.game.cues import DONE, YES, Answer, Say, Seats, say
from narrator.script.expected import LIST_WORDS
from narrator.table.dialogue.commands import Interruption
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question, Reply
from narrator.table.page_views import Prompt
from narrator.table.room import Room


def list_question(
    room: Room, cue: Say, topic: str, words: tuple[str, ...] = LIST_WORDS
) -> Question:
    return Question(
        cue,
        hint="list",
        topics=(topic,),
        words=words,
        numbers=room.players,
        several=True,
        is_list=True,
        keys={"": "done"},
        of_game=True,
    )


class ClaimMade(Exception):
    """One of the question's calls has interrupted the list."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class SeatList:
    """`fit` raises `Refused` for seats that may not be listed.

    A player who has one of `prompts` may answer for himself, and his prompt is then taken out.
    Whoever has none is shown his one of `standing_prompts`, for which the list does not wait.
    """

    def __init__(
        self,
        conversation: Conversation,
        fit: Callable[[Seats], object],
        prompts: dict[int, Prompt] | None = None,
        listed: Iterable[int] = (),
    ) -> None:
        self._conversation, self._room, self._fit = conversation, conversation.room, fit
        self.prompts, self.seats = prompts, list(listed)
        self.standing_prompts: dict[int, Prompt] = {}
        self.on_change: Callable[[], None] = lambda: None

    def collect(self, question: Question) -> Seats:
        """Raises `ClaimMade` if the question has calls."""

        def check(reply: Reply) -> Answer:
            return reply.answer if reply.answer.word in question.calls else self._check(reply)

        question.check, asked = check, question.expected(self._room.players)
        if (prompts := self.prompts) is not None:
            question.prompts = ChainMap(prompts, self.standing_prompts)
            question.gather = self._gather
            question.gathered = lambda: not prompts
        while True:
            try:
                reply = self._conversation.ask(question)
            except Interruption as interruption:
                if interruption.command.word != "undo" or not self.seats:
                    raise
                question.cue, question.corrects = say("list.dropped", seat=self.seats.pop()), None
                self.on_change()
                continue
            if (answer := reply.answer).word in question.calls:
                raise ClaimMade(reply)
            self._add(answer)
            question.silence = None
            if len(answer.seats) != 1 or answer.word == "done":
                return tuple(sorted(self.seats))
            question.cue, question.corrects = say("list.more", seat=answer.seat), asked

    def _check(self, reply: Reply) -> Answer:
        word, named = reply.answer
        self._room.authority.check_public_answer(reply.seat, ())
        if word in ("", "no", "done", "pass") and named in ((), (0,)):
            return DONE
        if word not in ("", "no", "done"):
            raise Refused("which_seat" if reply.answer == YES else "not_an_answer")
        self._fit(named)
        return reply.answer

    def _gather(self, seat: int, answer: Answer) -> Prompt | None:
        for named in filter(None, answer.seats):
            self._room.authority.check_public_answer(seat, (named,))
        answer = self._check(Reply(answer))
        if self.prompts:
            self.prompts.pop(seat, None)
        self._add(answer)
        return self.standing_prompts.get(seat)

    def _add(self, answer: Answer) -> None:
        if answer.word == "no":  # "No, seven" replaces the seat that was just said back.
            del self.seats[-1:]
        self.seats.extend(seat for seat in answer.seats if seat not in self.seats)
        self.on_change()
