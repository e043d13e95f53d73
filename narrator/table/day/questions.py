"""Public questions other than speeches and votes. What cannot be undone is read back first."""

from dataclasses import replace

from narrator.game.cues import NO, PASS, YES, Answer, Ask, AskKind, Say, say
from narrator.game.discussion import DIRECTIONS
from narrator.script import narration
from narrator.script.expected import EVERYONE, LIST_WORDS, topics_of
from narrator.table.day.claims import Claims
from narrator.table.day.seat_list import ClaimMade, SeatList, list_question
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.prompts import page_text, prompt_for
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
        self._claims = Claims(conversation, game)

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
            if reply.by_host and question.asked_of:
                self._room.say("host.answers_for", seat=question.asked_of)
            is_guess = not reply.sure and bool(ask.seats)
            if reply.by_phone or not (is_guess or self._must_confirm(ask, reply.answer)):
                return reply
            if answer := self._read_back(ask, reply.answer, question):
                return reply._replace(answer=answer)

    def question(self, ask: Ask) -> Question:
        def check(reply: Reply) -> Answer:
            if ask.to:
                self._room.authority.check_public_answer(reply.seat, ask.to)
            return self._game.fit(_as_listed(ask, reply.answer) if is_list else reply.answer)

        cue, is_list = narration.question(ask), ask.most > 1
        hint = HINTS_BY_WORDS.get(ask.words, "seat" if ask.words else "must")
        prompt = prompt_for(self._room.script, ask, page_text(self._room.announcer.worded(cue)))
        question = Question(
            cue,
            hint=hint,
            topics=topics_of(ask),
            words=ask.words,
            numbers=self._room.players if ask.seats else 0,
            check=check,
            is_read_back=ask.id in _ALWAYS_CONFIRMED,
            keys=_KEYS_BY_HINT.get(hint, {}),
            prompts=dict.fromkeys(ask.to, prompt),
            asked_of=ask.to[0] if len(ask.to) == 1 else None,
            of_game=True,
        )
        if not is_list:
            return question
        words = (*LIST_WORDS, EVERYONE)
        return replace(
            question, hint="list", words=words, several=True, is_list=True, keys={"": "pass"}
        )

    def _must_confirm(self, ask: Ask, answer: Answer) -> bool:
        """What can be undone is only echoed, by the line that the game says next."""
        if not self._has_read_back(ask, answer):
            return False
        is_list = ask.kind is AskKind.CHOICE and ask.most > 1  # A pause may have cut it short.
        return is_list or ask.id in _ALWAYS_CONFIRMED or not self._game.can_take_back(answer)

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
        """On his own station a player speaks for himself. Only the table closes the list."""
        room, cue = self._room, narration.question(ask)
        while True:
            volunteers = self._volunteers_so_far(ask, page_text(room.announcer.worded(cue)))
            question = list_question(room, cue, ask.id)
            question.seats, question.calls = ask.seats, ask.claims
            if ask.to and room.config.timers:
                question.silence = _WITHDRAWAL_SECONDS * room.config.pace
            if volunteers.seats:
                room.say("list.so_far", seats=tuple(sorted(volunteers.seats)))
            try:
                seats = volunteers.collect(question)
            except ClaimMade as made:  # The list so far is kept, in case the day goes on.
                if claim := self._claims.confirmed(ask, made.reply):
                    return claim
                continue
            answer: Answer | None = Answer(seats=seats) if seats else PASS
            if answer and volunteers.prompts and self._must_confirm(ask, answer):
                answer = self._read_back(ask, answer, list_question(room, cue, ask.id, ("pass",)))
            self._game.drop_progress()
            if answer:
                return answer

    def _volunteers_so_far(self, ask: Ask, text: str) -> SeatList:
        """Each change to the list is saved, so that a restart loses no raised hand."""
        game, term, kept = self._game, self._room.script.term, self._game.progress(ask)
        button, no = term(f"button.{ask.id}"), Option("pass", term("button.no"))
        unasked = [seat for seat in ask.seats if seat not in kept.get("answered", ())]
        claims = {seat: self._claims.buttons(ask, seat) for seat in game.view.alive}
        prompts = {
            seat: Prompt(ask.id, text, (Option(str(seat), button), no, *claims[seat]))
            for seat in unasked
        }
        listed = [seat for seat in kept.get("listed", ()) if seat in ask.seats]
        volunteers = SeatList(
            self._conversation, lambda s: game.fit(Answer("", s)), prompts, listed
        )
        volunteers.standing_prompts = {
            seat: Prompt(ask.id, text, buttons) for seat, buttons in claims.items() if buttons
        }
        volunteers.on_change = lambda: game.keep_progress(
            ask, listed=list(volunteers.seats), answered=[s for s in ask.seats if s not in prompts]
        )
        return volunteers


def _as_listed(ask: Ask, answer: Answer) -> Answer:
    """One player's list of seats, without the words that close it or stand for all of it."""
    if answer.word == EVERYONE:
        return Answer(seats=ask.seats)
    if answer.word == "done":
        return Answer(seats=answer.seats) if answer.seats else PASS
    return answer


def _read_back_line(ask: Ask, answer: Answer) -> str:
    return f"read_back.{ask.id}.{answer.word or 'seats'}"
