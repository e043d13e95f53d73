"""Waiting for phones that are asleep, or have yet to find a restarted box.

Which phones are on in the middle of a night is a secret. So this is only for a moment at which all
the players concerned need their phones: after a restart, at nightfall, or after a call to look.
"""

from collections.abc import Collection

from narrator.game.answers import Refused
from narrator.game.cues import Seats
from narrator.table.events import Event, Key
from narrator.table.room import Room

# The table then goes on without the missing phones. The longer is for the deal and a restart.
WAKING_SECONDS, LONG_WAIT_SECONDS = 20, 60
POLL_SECONDS = 0.25  # A phone that comes back sends no event.
_QUIET_SECONDS = 3  # Most phones are back by then, and need not be named.
_REMINDER_SECONDS = 15


def all_have_phones(room: Room) -> bool:
    view = room.screens.view
    return bool(view and room.devices.phones and room.devices.phone_owners().issuperset(view.alive))


def await_phones(room: Room, seats: Collection[int], seconds: float) -> bool:
    """Returns whether anybody was named.

    It ends when the phones are back, at an OK or the host's skip, at a pause, or after `seconds`.
    """

    def missing() -> Seats:
        return tuple(
            sorted((room.devices.phone_owners() - room.devices.with_phone()).intersection(seats))
        )

    if not missing():
        return False
    room.privacy.start_afresh()
    term, began, pace = room.script.term, room.now(), room.config.pace
    is_named, is_reminded = False, seconds < 2 * _REMINDER_SECONDS
    skip = room.host.offering_skip(term("phone_wait.phones"), term("phone_wait.skip_phones"))
    with skip, room.screens.showing_wait():
        while (absent := missing()) and not room.notices.interrupted:
            if (waited := room.now() - began) >= seconds * pace:
                break
            if waited >= _QUIET_SECONDS:
                room.screens.show_waiting_for(absent)
                if not is_named:
                    is_named = True
                    room.say("together.missing", seats=absent)
                elif waited >= _REMINDER_SECONDS and not is_reminded:
                    is_reminded = True
                    _say_limit(room, absent, seconds * pace - _REMINDER_SECONDS)
            if _ends_wait(room, room.inputs.next(room.now() + POLL_SECONDS)):
                break
            room.announcer.give_notices()
    room.privacy.start_afresh()
    return is_named


def _say_limit(room: Room, absent: Seats, seconds_left: float) -> None:
    room.say("phone_wait.limit", seats=absent, count=round(seconds_left))
    if room.authority.has_shared_keys():
        room.say("hint.phone_wait")


def _ends_wait(room: Room, event: Event | None) -> bool:
    """A player's own pad cannot send the table on without another player."""
    if not isinstance(event, Key):
        return room.host.is_skip(event)
    try:
        room.authority.check_public_answer(room.authority.owner(event.station), ())
    except Refused:
        return False
    return room.inputs.keys.press(event) == ""
