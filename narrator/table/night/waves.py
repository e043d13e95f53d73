"""A night in waves, for a station that goes round or for a table that answers together."""

from functools import partial

from narrator.game.cues import Ask, Cue
from narrator.game.night_preview import is_dawn
from narrator.game.waves import waves_tonight
from narrator.saving.session import Session
from narrator.table.night.choice import Choice
from narrator.table.night.eyes import close_eyes, open_eyes, say_close_eyes
from narrator.table.night.lap import Lap
from narrator.table.night.notes import note_waves_done, waves_done
from narrator.table.night.open_wave import OpenWave, look_alikes
from narrator.table.night.phone_secrets import update_phones
from narrator.table.night.phone_wait import all_have_phones
from narrator.table.night.phone_wave import PhoneWave
from narrator.table.night.station import SharedStation
from narrator.table.room import Room

# The more players acted, the more there is to save, so saving is given this fixed time.
_SAVING_SECONDS = 0.5


class NightInWaves:
    def __init__(self, room: Room, session: Session, station: SharedStation) -> None:
        self._room, self._session, self._station = room, session, station
        self._together: dict[int, bool] = {}  # It is decided once for each night.

    def is_together(self, has_waited: bool = False) -> bool:
        """Whether all answer at once tonight. This waits a little for phones that are asleep."""
        room, view = self._room, self._session.view
        if view.night not in self._together:
            is_wanted = room.config.night == "together"
            if is_wanted and all_have_phones(room) and not has_waited:
                self._station.await_phones(view.alive, eyes_open=True)
            self._together[view.night] = is_wanted and self._phones_are_on()
        return self._together[view.night]

    def is_wanted(self) -> bool:
        return self.is_together() or self._station.goes_round

    def run(self) -> Cue | None:
        """Returns the line of dawn, or None if the rest of the night has to be called."""
        room, session = self._room, self._session
        waves = waves_tonight(session.game)
        saving_ends, is_first = room.now(), True
        for number, (wave, questions) in enumerate(zip(waves, look_alikes(waves), strict=True)):
            opened = OpenWave(room, session, wave, questions)
            if number < waves_done(session) or opened.is_past:
                continue
            room.announcer.give_notices()
            self._play(opened, is_first)
            if self._station.uses_coin and not self.is_together():
                return None
            saving_ends, is_first = room.now() + _SAVING_SECONDS, False
            opened.close()
            note_waves_done(session, number + 1)
            update_phones(room, session)
            if number + 1 < len(waves):
                room.inputs.wait(saving_ends - room.now())
        dawn = self._play_held_answers()
        room.inputs.wait(saving_ends - room.now())
        return dawn

    def _play(self, wave: OpenWave, is_first: bool) -> None:
        room, session, station = self._room, self._session, self._station
        alive, together = session.view.alive, self.is_together()
        is_for_all = together or not station.may_call()
        by_phone = [seat for seat in alive if is_for_all or seat in room.devices.with_phone()]
        if (phones := room.devices.phones) and by_phone:
            on_phones, is_done = PhoneWave(room, session, wave, phones), False
            while not is_done:
                station.pause.take_if_due(eyes_open=together)
                if together:
                    open_eyes(room)
                    room.say("together.first" if is_first else "together.next")
                else:
                    close_eyes(room, but=by_phone)
                    room.say("station.phones_news")
                is_done, is_first = on_phones.run(by_phone), False
            if not together:
                say_close_eyes(room)
        if holders := [seat for seat in alive if not (phones and seat in by_phone)]:
            Lap(room, session, station, wave).run(holders, partial(self._play_late_phone, wave))

    def _play_late_phone(self, wave: OpenWave, seat: int) -> None:
        room, phones, is_done = self._room, self._room.devices.phones, False
        assert phones
        on_phone = PhoneWave(room, self._session, wave, phones)
        while not is_done:
            self._station.pause.take_if_due()
            close_eyes(room, but=(seat,))
            room.say("station.look_at_phone", seat=seat)
            is_done = on_phone.run([seat])

    def _play_held_answers(self) -> Cue | None:
        """The game now goes through the night in order, and in silence."""
        session = self._session
        while (cue := session.next()) is not None and not is_dawn(cue):
            if isinstance(cue, Ask):  # The rules have changed since its answer was held.
                session.answer(Choice(self._room, session, cue).outcome())
        return cue

    def _phones_are_on(self) -> bool:
        room, view = self._room, self._session.view
        if room.devices.with_phone().issuperset(view.alive):
            return True
        if self._together.get(view.night - 1, True):  # It is not said night after night.
            room.say("together.called")
        return False
