"""The phones of the players who are awake in one called turn."""

from contextlib import suppress

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Seats
from narrator.script.lines import PrivateLine
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.events import Tapped
from narrator.table.night.choice import Choice
from narrator.table.room import Room


class TurnPhones:
    """It does nothing at a table that has no phones."""

    def __init__(self, room: Room, question: str) -> None:
        self._room, self._question, self._phones = room, question, room.devices.phones

    def show(self, seats: Seats, line: PrivateLine) -> None:
        if self._phones:
            for seat in seats:
                self._phones.show(seat, line)

    def offer(self, choice: Choice, seats: Seats) -> None:
        if self._phones:
            prompt = prompt_for(self._room.script, choice.ask, self._question)
            for seat in seats:
                self._phones.ask(seat, prompt)

    def take(self, tap: Tapped, choice: Choice) -> PrivateLine | None:
        """Returns what the choice shows back, or None if the tap has changed nothing."""
        if tap.seat not in choice.ask.to or tap.prompt != choice.ask.id:
            return None
        shown = None
        with suppress(Refused):
            shown = choice.pick(Answer.of(tap.answer), tap.seat)
        if not choice.is_settled:
            self.offer(choice, (tap.seat,))
        return shown

    def withdraw(self, seats: Seats) -> None:
        if self._phones:
            for seat in seats:
                self._phones.ask(seat, None)

    def clear(self, seats: Seats) -> None:
        self.withdraw(seats)
        if self._phones:
            for seat in seats:
                self._phones.clear(seat)
