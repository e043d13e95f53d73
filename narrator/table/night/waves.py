"""A night in waves, for a station that goes round or for a table that answers together."""

from narrator.game.cues import Ask, Cue
from narrator.game.night_preview import is_dawn
from narrator.game.waves import waves_tonight
from narrator.saving.session import Session
from narrator.table.night.choice import Choice
from narrator.table.night.lap import Lap
from narrator.table.night.notes import note_waves_done, waves_done
from narrator.table.night.open_wave import OpenWave, look_alikes
from narrator.table.night.phone_secrets import update_phones
from narrator.table.night.phone_wave import PhoneWave
from narrator.table.night.station import SharedStation
from narrator.table.room import Room

_WAKING_SECONDS, _POLL_SECONDS = 20, 0.5
# The more players acted, the more there is to save, so saving is given this fixed time.
_SAVING_SECONDS = 0.5


class NightInWaves:
    def __init__(self, room: Room, session: Session, station: SharedStation) -> None:
        self._room, self._session, self._station = room, session, station
        self._together: dict[int, bool] = {}  # It is decided once for each night.

    def is_together(self) -> bool:
        """Whether all answer at once tonight. This waits a little for phones that are asleep."""
        night = self._session.view.night
        if night not in self._together:
            self._together[night] = self._room.config.night == "together" and self._await_phones()
        return self._together[night]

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
        by_phone = [seat for seat in alive if together or seat in room.devices.with_phone()]
        if (phones := room.devices.phones) and by_phone:
            on_phones, is_done = PhoneWave(room, session, wave, phones), False
            while not is_done:
                station.pause.take_if_due(eyes_open=together)
                if together:
                    room.say("together.first" if is_first else "together.next")
                else:
                    room.say("station.phones_news")
                is_done, is_first = on_phones.run(by_phone), False
            if not together:
                room.say("station.close_eyes")
        if holders := [seat for seat in alive if seat not in by_phone]:
            Lap(room, session, station, wave).run(holders)

    def _play_held_answers(self) -> Cue | None:
        """The game now goes through the night in order, and in silence."""
        session = self._session
        while (cue := session.next()) is not None and not is_dawn(cue):
            if isinstance(cue, Ask):  # The rules have changed since its answer was held.
                session.answer(Choice(self._room, session, cue).outcome())
        return cue

    def _await_phones(self) -> bool:
        room, alive = self._room, set(self._session.view.alive)
        if (phones := room.devices.phones) and alive <= phones.claimed():
            until = room.now() + _WAKING_SECONDS * room.config.pace
            if missing := alive - phones.present():
                room.say("together.missing", seats=tuple(sorted(missing)))
            while alive - phones.present() and room.now() < until:
                room.inputs.next(room.now() + _POLL_SECONDS)
                room.announcer.give_notices()
        if alive <= room.devices.with_phone():
            return True
        if self._together.get(
            self._session.view.night - 1, True
        ):  # It is not said night after night.
            room.say("together.called")
        return False
