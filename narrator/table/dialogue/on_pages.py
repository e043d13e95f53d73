"""An open question as it stands on the players' phones and on the host's page."""

from narrator.game.cues import Answer
from narrator.table.dialogue.host_prompts import host_prompt
from narrator.table.dialogue.question import Question, Reply
from narrator.table.events import HostAnswered, Tapped
from narrator.table.page_views import Prompt
from narrator.table.room import Room


class QuestionOnPages:
    """It does nothing at a table that has no phones."""

    def __init__(self, room: Room, question: Question, in_play: bool) -> None:
        self._room, self._question, self._in_play = room, question, in_play
        self._prompts = dict(question.prompts)

    def offer(self, to_host: bool = True) -> None:
        room = self._room
        if phones := room.devices.phones:
            room.host.ask(host_prompt(room, self._question, self._in_play) if to_host else None)
            for seat, prompt in self._prompts.items():
                phones.ask(seat, prompt)

    def withdraw(self) -> None:
        if phones := self._room.devices.phones:
            self._room.host.ask(None)
            for seat in self._prompts:
                phones.ask(seat, None)

    def follow_up(self, seat: int, prompt: Prompt | None) -> None:
        """That seat has answered, perhaps by keys. It is now asked this, or nothing more."""
        if prompt:
            self._prompts[seat] = prompt
            self.offer()
        elif self._prompts.pop(seat, None) and (phones := self._room.devices.phones):
            phones.ask(seat, None)

    def reply_to(self, tap: Tapped | HostAnswered) -> Reply | None:
        """None for a tap on an earlier question, such as the last speaker's late "done"."""
        answer = Answer.of(tap.answer)
        if isinstance(tap, HostAnswered):
            return Reply(answer, by_host=True) if self._room.host.answers_open_prompt(tap) else None
        prompt = self._prompts.get(tap.seat)
        if not prompt or prompt.id != tap.prompt:
            return None
        is_offered = prompt.seats or tap.answer in [option.answer for option in prompt.options]
        return Reply(answer, seat=tap.seat, by_phone=True) if is_offered else None
