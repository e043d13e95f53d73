"""What goes with a line that closes eyes or calls a secret turn, at a table that has phones."""

from dataclasses import replace

from narrator.game.cues import LineKind, Phase, Say, Seats, say
from narrator.game.own_record import woken_by
from narrator.saving.session import Session
from narrator.script.lines import PublicLine
from narrator.table.night.eyes import close_eyes, open_eyes
from narrator.table.night.phone_wait import LONG_WAIT_SECONDS, all_have_phones
from narrator.table.night.station import SharedStation
from narrator.table.night.waves import NightInWaves
from narrator.table.room import Room

_CLOSING_LINES = (LineKind.NIGHTFALL, LineKind.EYES_CLOSE, LineKind.SLEEP)


class NightCalls:
    def __init__(
        self, room: Room, session: Session, station: SharedStation, waves: NightInWaves
    ) -> None:
        self._room, self._session, self._station, self._waves = room, session, station, waves
        self._has_restarted = bool(session.game.history)

    def await_phones(self, cue: Say) -> None:
        """After a restart, all phones are waited for before the first line that leads to a secret.

        A dying player's phone is always waited for, since the table knows whose turn it is.
        """
        room, view = self._room, self._session.view
        if cue.phase in (Phase.DAY, Phase.DAWN) or not room.devices.phones:
            return
        dying = _asked_by_day(cue)
        if self._has_restarted:
            self._has_restarted = False
            if is_mid_night := view.dark and cue.kind is not LineKind.NIGHTFALL:
                room.privacy.enter(Phase.NIGHT)
                close_eyes(room)
            seats = (*view.alive, *dying)
            self._station.await_phones(seats, LONG_WAIT_SECONDS, eyes_open=not is_mid_night)
            if view.dark:
                self._waves.is_together(has_waited=True)
        elif dying:
            self._station.await_phones(dying, eyes_open=True)

    def signal_eyes(self, cue: Say) -> Seats:
        """Returns the players whom the line wakes."""
        if cue.kind in (LineKind.WAKE, LineKind.MEETING):
            close_eyes(self._room, but=(woken := woken_by(self._session.game, cue)))
            return woken
        if cue.phase is Phase.DAWN:
            open_eyes(self._room)
        elif cue.kind in _CLOSING_LINES:
            close_eyes(self._room)
        return ()

    def worded(self, cue: Say) -> PublicLine:
        """It speaks of no keys if whoever may have to answer it has a phone."""
        room, line = self._room, self._room.announcer.worded(cue)
        if dying := _asked_by_day(cue):
            needs_no_keys = room.devices.with_phone().issuperset(dying)
        else:
            needs_no_keys = cue.phase is Phase.NIGHT and all_have_phones(room)
        return (
            replace(line, text=line.without_keys) if needs_no_keys and line.without_keys else line
        )

    def give_hint(self, question: str) -> None:
        """One that says only how to key is left out if everybody has a phone."""
        room, hint = self._room, f"hint.night.{question}"
        if not room.script.has("public", hint):
            return
        line = self.worded(say(hint, Phase.NIGHT))
        is_needless = line.is_key_hint and all_have_phones(room)
        if not is_needless and room.preferences.take_hint(hint):
            room.announcer.say(line)


def _asked_by_day(cue: Say) -> Seats:
    seat = cue.details.get("seat")
    return (seat,) if cue.phase is Phase.SECRET_BY_DAY and isinstance(seat, int) else ()
