"""Conversation with the table: questions, yes or no, and numbered menus."""

from collections.abc import Callable, Mapping

from narrator.game.answers import Refused
from narrator.game.cues import YES, Answer, Say, say
from narrator.table.dialogue.asking import Asking
from narrator.table.dialogue.commands import Interruption, SpokenCommands
from narrator.table.dialogue.prompts import buttons
from narrator.table.dialogue.question import Question, Reply, one_of
from narrator.table.ports import Prompt
from narrator.table.room import Room


class Conversation:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.menu: Callable[[Question], Answer | None] = lambda _: None
        self.in_play = False  # The game has an open question, which a command may interrupt.

    def ask(self, question: Question) -> Reply:
        return Asking(self.room, question, self._obey, self._settle_moves).run()

    def confirm(self, cue: Say) -> bool:
        """This is not put on phones, where one player could overrule the table unseen."""
        return self._yes(Question(cue, hint="yes_no", words=("yes", "no")))

    def confirm_by_key(self, cue: Say, owner: int | None = None, in_menu: bool = False) -> bool:
        """Anybody may say no. Only the owner's own station, if he has one, may say yes."""
        room = self.room

        def check(reply: Reply) -> Answer:
            answer = one_of(("yes", "no"), reply.answer)
            pads_work = "number_pad" not in room.notices.broken
            has_pad = pads_work and owner in room.inputs.keys.pad_seats.values()
            has_station = has_pad or owner in room.devices.with_phone()
            if answer == YES and has_station and reply.seat != owner:
                raise Refused("own_station", seat=owner)
            return answer

        prompt = Prompt(cue.id, room.announcer.worded(cue).text, buttons(room.script, "yes", "no"))
        prompts = {owner: prompt} if owner else {}
        return self._yes(
            Question(
                cue, hint="yes_no", check=check, by_voice=False, prompts=prompts, in_menu=in_menu
            )
        )

    def _yes(self, question: Question) -> bool:
        try:
            return self.ask(question).answer == YES
        except Interruption as interruption:
            if interruption.command.word != "undo":
                raise
            return False  # What the player wants undone is what has just been read back.

    def pick(self, title: Say, items: Mapping[int, str]) -> int | None:
        """A numbered menu. Returns None for 0 or for the menu key, which both lead back out."""
        term = self.room.script.term
        listed = term("list.space").join(
            term("menu.item", number=number, label=label) for number, label in items.items()
        )
        cue = say("menu.list", title=self.room.announcer.worded(title).text, items=listed)
        return self._number(cue, tuple(items), hint="menu")

    def pick_seat(self) -> int | None:
        view = self.room.screens.view
        return self._number(say("menu.which_seat"), view.alive if view else (), hint="menu_seat")

    def _number(self, cue: Say, allowed: tuple[int, ...], hint: str) -> int | None:
        def check(reply: Reply) -> Answer:
            if reply.answer in (Answer("menu"), Answer("pass"), Answer(seats=(0,))):
                return Answer("pass")
            if reply.answer.word or len(reply.answer.seats) > 1 or reply.answer.seat not in allowed:
                raise Refused("not_an_answer")
            return reply.answer

        question = Question(
            cue, hint=hint, words=("menu", "pass"), numbers=max(allowed), check=check, in_menu=True
        )
        return self.ask(question).answer.seat

    def _obey(self, command: Answer, question: Question) -> Answer | None:
        """The menu leads to another command, or to an answer to the question, which is returned."""
        if command.word == "menu":
            chosen = None if question.in_menu else self.menu(question)
            if not chosen or chosen.word in (*question.words, *question.calls):
                return chosen
            command = chosen
        SpokenCommands(self.room, question, self.ask, self.in_play).obey(command)
        return None

    def _settle_moves(self) -> None:
        """Ask the table about each phone that wants a seat that is taken."""
        room = self.room
        while room.notices.moves and (phones := room.devices.phones):
            seat, allowed = room.notices.moves.popleft(), False
            try:
                allowed = self.confirm_by_key(say("phones.move", seat=seat), in_menu=True)
            finally:
                phones.settle_move(seat, allowed)
            room.say("phones.moved" if allowed else "phones.stays", seat=seat)
