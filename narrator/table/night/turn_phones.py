"""The phones of the players who are awake in one called turn."""

from contextlib import suppress
from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Seats
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.dialogue.prompts import page_text
from narrator.table.events import Tapped
from narrator.table.night.cards import phone_prompt
from narrator.table.night.choice import Choice
from narrator.table.page_views import Prompt
from narrator.table.room import Room


class TurnPhones:
    """It does nothing at a table that has no phones.

    While real cards are keyed in, the moderator does not know who is awake, so it asks every phone.
    """

    def __init__(self, room: Room, question: PublicLine) -> None:
        self._room, self._question, self._phones = room, page_text(question), room.devices.phones
        self._asked: set[int] = set()

    def show(self, seats: Seats, line: PrivateLine) -> None:
        if self._phones:
            for seat in seats:
                self._phones.show(seat, line)

    def offer(self, choice: Choice) -> None:
        for seat in choice.ask.to or choice.ask.seats:
            self._offer_to(seat, choice)

    def _offer_to(self, seat: int, choice: Choice) -> None:
        if self._phones:
            self._asked.add(seat)
            self._phones.ask(seat, self._prompt(seat, choice))

    def _prompt(self, seat: int, choice: Choice) -> Prompt:
        ask = choice.ask
        prompt = phone_prompt(self._room.script, ask, self._question)
        if not ask.to:  # A pass from any phone would spoil the deal.
            seats = ask.seats if ask.most > 1 else (seat,)
            return replace(prompt, options=(), seats=seats, takes_drafts=False)
        if not choice.stays_open:
            return prompt
        return replace(
            prompt,
            options=tuple(replace(option, grave=False) for option in prompt.options),
            takes_drafts=False,
            stays_open=True,
            chosen=str(choice.pick_of(seat) or ""),
        )

    def take(self, tap: Tapped, choice: Choice) -> PrivateLine | None:
        """Returns what the choice shows back, or None if the tap has changed nothing."""
        if tap.seat not in self._asked or tap.prompt != choice.ask.id:
            return None
        shown, answer = None, Answer.of(tap.answer)
        if choice.ask.to or tap.seat in answer.seats:
            with suppress(Refused):
                shown = choice.pick(answer, tap.seat)
        if not choice.ask.to:
            refusal = PrivateLine("entry", self._room.script.private("own_card"), passing=True)
            self.show((tap.seat,), shown or refusal)
        if not choice.is_settled:
            self._offer_to(tap.seat, choice)
        return shown

    def withdraw(self, seats: Seats) -> None:
        if self._phones:
            for seat in seats:
                self._phones.ask(seat, None)

    def clear(self, awake: Seats) -> None:
        self.withdraw(seats := tuple(sorted({*awake, *self._asked})))
        if self._phones:
            for seat in seats:
                self._phones.clear(seat)
