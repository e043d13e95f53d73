"""Conversation with the table: questions, yes or no, numbered menus, and the standing commands."""

from collections.abc import Callable, Mapping

from narrator.game.answers import Refused
from narrator.game.claims import ORDERS
from narrator.game.cues import YES, Answer, Say, say
from narrator.script import narration
from narrator.settings.layers import remember
from narrator.settings.schema import FASTEST_RATE, SLOWEST_RATE
from narrator.table.ports import Prompt
from narrator.table.questions import Asking, Question, Reply, hints, one_of
from narrator.table.room import Room
from narrator.table.screens import buttons

MORE_SECONDS = 30
_DIALS = {  # by command: the setting, its step, and its bounds
    "louder": ("volume", 0.1, 0.1, 1.0),
    "softer": ("volume", -0.1, 0.1, 1.0),
    "faster": ("rate", 0.25, SLOWEST_RATE, FASTEST_RATE),
    "slower": ("rate", -0.25, SLOWEST_RATE, FASTEST_RATE),
    "earpiece_faster": ("earpiece_rate", 0.25, SLOWEST_RATE, FASTEST_RATE),
    "earpiece_slower": ("earpiece_rate", -0.25, SLOWEST_RATE, FASTEST_RATE),
}


class Interruption(Exception):
    """A command that only the game can carry out: an undo, a warning or a removal."""

    def __init__(self, command: Answer) -> None:
        self.command = command


class Talk:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.menu: Callable[[Question], Answer | None] = lambda _: None
        self.in_play = False  # the game has an open question that a command may interrupt

    def ask(self, question: Question) -> Reply:
        return Asking(self.room, question, self.obey, self.settle_moves).run()

    def confirm(self, cue: Say) -> bool:
        """Not on phones, where one player could overrule the table unseen."""
        return self._yes(Question(cue, "yes_no", ("yes", "no")))

    def confirm_by_key(self, cue: Say, owner: int | None = None, in_menu: bool = False) -> bool:
        """Anybody may say no. Only the owner's own station, if he has one, may say yes."""
        room = self.room

        def check(reply: Reply) -> Answer:
            answer = one_of(("yes", "no"), reply.answer)
            has_pad = owner in room.keys.seats.values() and "number_pad" not in room.broken
            has_station = has_pad or owner in room.devices.with_phone()
            if answer == YES and has_station and reply.seat != owner:
                raise Refused("own_station", seat=owner)
            return answer

        prompt = Prompt(cue.id, room.line(cue).text, buttons(room.script, "yes", "no"))
        prompts = {owner: prompt} if owner else {}
        return self._yes(
            Question(cue, "yes_no", check=check, by_voice=False, prompts=prompts, in_menu=in_menu)
        )

    def _yes(self, question: Question) -> bool:
        try:
            return self.ask(question).answer == YES
        except Interruption as interruption:
            if interruption.command.word != "undo":
                raise
            return False  # what he wants undone is what was just read back

    def pick(self, title: Say, items: Mapping[int, str]) -> int | None:
        """A numbered menu. None for 0, or for the menu key, which leads back out."""
        term = self.room.script.term
        listed = term("list.space").join(
            term("menu.item", number=number, label=label) for number, label in items.items()
        )
        cue = say("menu.list", title=self.room.line(title).text, items=listed)
        return self._number(cue, "menu", tuple(items))

    def pick_seat(self) -> int | None:
        view = self.room.view
        return self._number(say("menu.which_seat"), "menu_seat", view.alive if view else ())

    def _number(self, cue: Say, hint: str, allowed: tuple[int, ...]) -> int | None:
        def check(reply: Reply) -> Answer:
            if reply.answer in (Answer("menu"), Answer("pass"), Answer(seats=(0,))):
                return Answer("pass")
            if reply.answer.word or len(reply.answer.seats) > 1 or reply.answer.seat not in allowed:
                raise Refused("not_an_answer")
            return reply.answer

        question = Question(cue, hint, ("menu", "pass"), max(allowed), check, in_menu=True)
        return self.ask(question).answer.seat

    def obey(self, command: Answer, question: Question) -> Answer | None:
        """Carry out a command. The menu may instead lead to an answer, which is returned."""
        room, word = self.room, command.word
        if word == "menu":
            chosen = None if question.in_menu else self.menu(question)
            if not chosen or chosen.word in (*question.words, *question.calls):
                return chosen
            return self.obey(chosen, question)
        if word in ("undo", *ORDERS):
            if not self.in_play:
                raise Refused("no_undo" if word == "undo" else "not_now")
            raise Interruption(command)
        if word in ("repeat", "earlier"):
            asked = room.line(question.cue)
            lines = room.transcript.recall(earlier=word == "earlier") if question.of_game else []
            room.recite(line for line in lines if line != asked or question.speaker)
        elif word == "help":
            room.recite([*hints(room, question), say("help.keys")])
            room.recite([say("help.voice")] * room.can_hear)
        elif word == "pause":
            self.ask(
                Question(say("command.paused"), "paused", calls=("resume",), keys={"": "resume"})
            )
        elif word == "more_time":
            self._add_time(question)
        elif word in _DIALS:
            self.turn_dial(word)
        elif room.view:
            room.recite(narration.reply_to(word, room.view))
        else:
            raise Refused("not_now")
        return None

    def _add_time(self, question: Question) -> None:
        if not (timer := question.timer):
            raise Refused("no_timer")
        timer.seconds_left += MORE_SECONDS
        timer.warn_at = timer.warn_at or MORE_SECONDS / 3
        self.room.say("timer.more", count=MORE_SECONDS)

    def turn_dial(self, command: str) -> None:
        key, step, lowest, highest = _DIALS[command]
        before = getattr(self.room.config, key)
        value = round(min(highest, max(lowest, before + step)), 2)
        self.keep(**{key: value})
        self.room.say("command.limit" if value == before else "command.adjusted")

    def keep(self, **settings: object) -> None:
        """Change settings now, and for the next evening too."""
        self.room.change(**settings)
        self.room.adjust()
        remember(**settings)

    def settle_moves(self) -> None:
        room = self.room
        while room.moves and (phones := room.devices.phones):
            seat, allowed = room.moves.popleft(), False
            try:
                allowed = self.confirm_by_key(say("phones.move", seat=seat), in_menu=True)
            finally:
                phones.settle_move(seat, allowed)
            room.say("phones.moved" if allowed else "phones.stays", seat=seat)
