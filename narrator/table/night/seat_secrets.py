"""Secrets that are taken to each seat in turn: the deal, news of the night, and a role again."""

from dataclasses import replace

from narrator.game.cues import News, SecretKind
from narrator.game.opening import OWN_ROLE
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine
from narrator.table.carriers import Carrier
from narrator.table.night.station import SharedStation
from narrator.table.room import Room

_UNLOCKING_SECONDS = 8  # A phone may have gone to sleep.
_ROLE_SENTENCES, _NEWS_SENTENCES = 2, 1.5


def update_phones(room: Room, session: Session) -> None:
    """Give each seat's phone all that its player has been told so far."""
    if phones := room.devices.phones:
        for seat in range(1, room.players + 1):
            lines = map(room.script.secret, session.game.secrets_of(seat))
            phones.remember(seat, list(dict.fromkeys(lines)))


class SeatSecrets:
    def __init__(self, room: Room, session: Session, station: SharedStation) -> None:
        self._room, self._session, self._station = room, session, station
        self._devices = room.devices

    def deliver(self, news: News) -> None:
        """Every living seat takes the same time, whether or not there is news for it."""
        room, devices, alive = self._room, self._devices, self._session.view.alive
        is_deal = news.secret.kind is SecretKind.OWN_ROLE
        lines = {seat: self._line_for(seat, news) for seat in alive}
        by_phone = [seat for seat in alive if seat in devices.with_phone() or not devices.outputs]
        seconds = self._station.telling_seconds(_ROLE_SENTENCES if is_deal else _NEWS_SENTENCES)
        update_phones(room, self._session)
        with room.privacy.secret_on_station():
            if (phones := devices.phones) and by_phone:
                if not is_deal:  # A phone shows the role only while its card is held.
                    for seat in by_phone:
                        phones.show(seat, lines[seat])
                room.say("station.phones_role" if is_deal else "station.phones_news")
                room.inputs.wait(seconds if room.config.quick else seconds + _UNLOCKING_SECONDS)
                for seat in by_phone:
                    phones.clear(seat)
            if called := [seat for seat in alive if seat not in by_phone]:
                room.say("station.one_by_one")
            for seat in called:
                self._tell(seat, lines[seat], seconds, Carrier.WORDS if is_deal else None)
            if not is_deal:
                room.say("station.close_eyes")

    @property
    def can_remind(self) -> bool:
        view = self._session.view
        return not (view.own_cards or view.dark) and self._devices.shows_words

    def remind(self, seat: int) -> None:
        """Show a seat its role again. The call is public, so nobody can peek at another's."""
        room = self._room
        room.say("station.look_away", seat=seat)
        role = next(told for told in self._session.game.secrets_of(seat) if told.id == OWN_ROLE.id)
        seconds = self._station.telling_seconds(_ROLE_SENTENCES)
        self._tell(seat, room.script.secret(role), seconds, Carrier.WORDS)

    def _line_for(self, seat: int, news: News) -> PrivateLine:
        """The listener's own seat is left out of the sign, so that a motor gives one answer."""
        for whisper in news.whispers:
            if seat in whisper.to:
                line = self._room.script.secret(whisper)
                others = tuple([other for other in line.sign.seats if other != seat])
                return replace(line, sign=replace(line.sign, seats=others))
        return self._station.blank()

    def _tell(self, seat: int, line: PrivateLine, seconds: float, needed: Carrier | None) -> None:
        """It is told again if a fault may have hidden it."""
        room, told = self._room, False
        while not told:
            self._station.await_output(needed)
            self._station.hand_to(seat)
            with room.privacy.secret_on_station():
                self._devices.show(line)
                self._devices.pulse(line)
                room.inputs.wait(seconds)
            told = not room.notices.spoil_turn
