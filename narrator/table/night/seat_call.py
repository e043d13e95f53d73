"""Calling one player to the shared station or his phone, and what to do if he does not come."""

from contextlib import nullcontext
from typing import Literal

from narrator.game.cues import say
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import MISSING_PLAYER_MENU, choose_way_out, offer_new_deal
from narrator.table.dialogue.question import Question
from narrator.table.events import Key
from narrator.table.night.eyes import close_eyes, say_close_eyes
from narrator.table.night.pause import NightPause
from narrator.table.night.phone_wait import (
    POLL_SECONDS,
)
from narrator.table.room.keys import keyed_number

# He has come to the shared station, or his phone is back, or the table goes on without him.
Reached = Literal["station", "phone", "skipped"]

_TRIES, _SECONDS_A_TRY = 2, 30
_CANCELLING_ENTRIES = ("0", "00", "menu")


class SeatCall:
    """Nothing shows until he keys his seat, since a bare OK might be the last holder's."""

    def __init__(self, conversation: Conversation, seat: int) -> None:
        self._conversation, self._room, self._seat = conversation, conversation.room, seat
        self._pause = NightPause(conversation)

    def run(self) -> Reached:
        """Raises `DealAbandoned`."""
        if not self._room.privacy.keys_are_secret:
            return self._call_by_day()
        while True:
            self._pause.take_if_due()
            close_eyes(self._room, but=(self._seat,))
            if reached := self._call():
                return reached
            if not (self._room.notices.interrupted or self._table_waits_for_him()):
                return "skipped"

    @property
    def _has_phone(self) -> bool:
        return self._seat in self._room.devices.phone_owners()

    def _phone_is_back(self) -> bool:
        return self._seat in self._room.devices.with_phone()

    @property
    def _is_deal(self) -> bool:
        view = self._room.screens.view
        return not (view and view.night)

    def _call_by_day(self) -> Reached:
        """Eyes are open, so the whole table has to hear whose secrets are about to show."""
        room = self._room
        room.announcer.say_in_full(say("station.look_away", seat=self._seat))
        if (reached := self._call() or "skipped") == "skipped":
            room.say("station.not_shown")
        return reached

    def _table_waits_for_him(self) -> bool:
        room, conversation = self._room, self._conversation
        trouble, waits = say("station.missing", seat=self._seat), True
        with self._pause.eyes_opened():
            answer = self._ask_to_go_on() if self._has_phone else "no"
            if answer != "no":
                waits = answer != "yes"
            elif self._is_deal:
                offer_new_deal(conversation, trouble)
            elif not self._has_phone:
                item = choose_way_out(conversation, trouble, MISSING_PLAYER_MENU)
                waits = item != "go_on_without"
        say_close_eyes(room)
        return waits

    def _ask_to_go_on(self) -> str:
        """The answer is yes or no, unless his phone comes back and so ends the question."""
        question = Question(
            say("phone_wait.go_on", seat=self._seat),
            hint="yes_no",
            words=("yes", "no"),
            gathered=self._phone_is_back,
            must_be_heard=True,
        )
        return self._conversation.ask(question).answer.word

    def _call(self) -> Reached | None:
        """None means that he has not come."""
        room, term = self._room, self._room.script.term
        room.privacy.start_afresh()
        text, label = term("phone_wait.call", seat=self._seat), term("phone_wait.skip_player")
        # Nobody can play without his role, but a phone will get it when it is back.
        may_skip = self._has_phone or not self._is_deal
        with (
            room.host.offering_skip(text, label) if may_skip else nullcontext(),
            room.screens.showing_wait(),
        ):
            return self._call_repeatedly()

    def _call_repeatedly(self) -> Reached | None:
        room, seat, tries = self._room, self._seat, 0
        call = say("station.call", seat=seat)
        while tries < _TRIES and not room.notices.interrupted:
            room.announcer.give_notices()
            if self._phone_is_back():
                return "phone"
            room.screens.show_waiting_for((seat,) if self._has_phone else ())
            room.announcer.say(call)
            if self._has_phone:
                room.say("hint.wake_phone")
            elif seat in room.authority.with_pad():
                call = say("station.call_pad", seat=seat)
            else:
                call = say("station.call_again", seat=seat)
            keyed, reached = self._next_entry()
            if reached:
                return None if room.notices.interrupted else reached
            if keyed in _CANCELLING_ENTRIES and not room.privacy.keys_are_secret:
                break
            tries += keyed != ""
        return None

    def _next_entry(self) -> tuple[str | None, Reached | None]:
        """An entry, or None if nothing came, and how the call has ended if it has.

        It is empty if he is simply to be called again. Other players' pads count for nothing.
        """
        room, seat = self._room, self._seat
        until = room.now() + _SECONDS_A_TRY
        while not room.notices.interrupted:
            if self._phone_is_back():
                return None, "phone"
            looks_at = min(until, room.now() + POLL_SECONDS) if self._has_phone else until
            if not (event := room.inputs.next(looks_at)):
                if looks_at == until:
                    break
            elif room.host.is_skip(event):
                return None, "skipped"
            elif room.announcer.has_notices:
                return "", None
            elif isinstance(event, Key) and (keyed := room.inputs.keys.press(event)) is not None:
                owner = room.authority.owner(event.station)
                if owner in (None, seat):
                    is_allowed = room.authority.may_answer_call(owner, seat)
                    has_come = is_allowed and keyed_number(room.script, keyed) == seat
                    return keyed, "station" if has_come else None
        return None, None
