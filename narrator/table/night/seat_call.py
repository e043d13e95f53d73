"""Calling one player to the shared station, and what to do if he does not come."""

from narrator.game.cues import say
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.menus import MISSING_PLAYER_MENU, choose_way_out, offer_new_deal
from narrator.table.events import Key
from narrator.table.night.pause import NightPause
from narrator.table.room.keys import keyed_number

_TRIES, _SECONDS_A_TRY = 2, 30
_CANCELLING_ENTRIES = ("0", "00", "menu")


class SeatCall:
    """Nothing shows until he keys his seat, since a bare OK might be the last holder's."""

    def __init__(self, conversation: Conversation, seat: int) -> None:
        self._conversation, self._room, self._seat = conversation, conversation.room, seat
        self._pause = NightPause(conversation)

    def run(self) -> bool:
        """Returns False if the table goes on without him. Raises `DealAbandoned`."""
        if not self._room.privacy.keys_are_secret:
            return self._call_by_day()
        while True:
            self._pause.take_if_due()
            if self._call():
                return True
            if not (self._room.notices.interrupted or self._table_waits_for_him()):
                return False

    def _call_by_day(self) -> bool:
        """Eyes are open, so the whole table has to hear whose secrets are about to show."""
        room = self._room
        room.announcer.say_in_full(say("station.look_away", seat=self._seat))
        if not (has_come := self._call()):
            room.say("station.not_shown")
        return has_come

    def _table_waits_for_him(self) -> bool:
        room, conversation = self._room, self._conversation
        trouble, view = say("station.missing", seat=self._seat), room.screens.view
        with self._pause.eyes_opened():
            if view and view.night:
                item = choose_way_out(conversation, trouble, MISSING_PLAYER_MENU)
            else:
                offer_new_deal(conversation, trouble)
                item = None
        room.say("station.close_eyes")
        return item != "go_on_without"

    def _call(self) -> bool:
        room, seat, tries = self._room, self._seat, 0
        room.privacy.start_afresh()
        call = say("station.call", seat=seat)
        while tries < _TRIES and not room.notices.interrupted:
            room.announcer.give_notices()
            room.announcer.say(call)
            has_pad = seat in room.authority.with_pad()
            call = say("station.call_pad" if has_pad else "station.call_again", seat=seat)
            keyed, is_allowed = self._next_entry()
            if is_allowed and keyed_number(room.script, keyed or "") == seat:
                return not room.notices.interrupted
            if keyed in _CANCELLING_ENTRIES and not room.privacy.keys_are_secret:
                break
            tries += keyed != ""
        return False

    def _next_entry(self) -> tuple[str | None, bool]:
        """An entry, and whether its station may speak for him. None means that nothing came.

        It is empty if he is simply to be called again. Other players' pads count for nothing.
        """
        room = self._room
        for event in room.inputs.events_unless_interrupted(room.now() + _SECONDS_A_TRY):
            if room.announcer.has_notices:
                return "", False
            if isinstance(event, Key) and (keyed := room.inputs.keys.press(event)) is not None:
                owner = room.authority.owner(event.station)
                if owner in (None, self._seat):
                    return keyed, room.authority.may_answer_call(owner, self._seat)
        return None, False
