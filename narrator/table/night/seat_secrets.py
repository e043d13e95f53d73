"""Secrets that are taken to each seat in turn: the deal, news of the night, and reminders."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from narrator.game.cues import News, Say, SecretKind, say
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, Sign
from narrator.table.carriers import Carrier
from narrator.table.events import Key
from narrator.table.night.phone_secrets import update_phones
from narrator.table.night.station import SharedStation
from narrator.table.night.station_turn import StationTurn
from narrator.table.night.timing import deal_sentences, wolves_among
from narrator.table.room import Room

_UNLOCKING_SECONDS = 8  # A phone may have gone to sleep.
_NIGHT_SENTENCES, _NEWS_SENTENCES = 2, 1.5
_NEXT_LINE_SECONDS = 2

Page = tuple[Sequence[PrivateLine], float]  # These lines are shown together, for this many seconds.


def without_seat(line: PrivateLine, seat: int) -> PrivateLine:
    """The listener's own seat is left out of a sign, so that a motor gives a lover one answer."""
    others = tuple(other for other in line.sign.seats if other != seat)
    return replace(line, sign=replace(line.sign, seats=others))


class SeatSecrets:
    def __init__(self, room: Room, session: Session, station: SharedStation) -> None:
        self._room, self._session, self._station = room, session, station
        self._devices = room.devices

    def deliver(self, news: News) -> None:
        """Every living seat takes the same time, whether or not there is news for it."""
        room, devices, alive = self._room, self._devices, self._session.view.alive
        is_deal = news.secret.kind is SecretKind.OWN_ROLE
        lines = {seat: self._lines_for(seat, news) for seat in alive}
        by_phone = [seat for seat in alive if seat in devices.with_phone() or not devices.outputs]
        seconds = (
            self._deal_seconds()
            if is_deal
            else self._station.telling_seconds(_NEWS_SENTENCES, seats=2)
        )
        update_phones(room, self._session)
        with room.privacy.secret_on_station():
            if by_phone and is_deal:  # A phone shows the role only while its card is held.
                self._on_phones({}, say("station.phones_role"), seconds)
            elif by_phone:
                shown = {seat: lines[seat][0] for seat in by_phone}
                self._on_phones(shown, say("station.phones_news"), seconds)
            if called := [seat for seat in alive if seat not in by_phone]:
                room.say("station.one_by_one")
            for seat in called:
                self._tell(seat, [(lines[seat], seconds)], Carrier.WORDS if is_deal else None)
            if not is_deal:
                room.say("station.close_eyes")

    def _on_phones(self, shown: Mapping[int, PrivateLine], call: Say, seconds: float) -> None:
        room, is_done = self._room, False
        while (phones := self._devices.phones) and not is_done:
            self._station.pause.take_if_due(eyes_open=not shown)
            for seat, line in shown.items():
                phones.show(seat, line)
            room.announcer.say(call)
            until = room.now() + seconds + (0 if room.config.quick else _UNLOCKING_SECONDS)
            for _ in room.inputs.events_unless_interrupted(until):
                pass
            for seat in shown:
                phones.clear(seat)
            is_done = not room.notices.interrupted

    @property
    def can_remind(self) -> bool:
        view = self._session.view
        has_secrets = view.night > 0 or not view.own_cards
        return has_secrets and not view.dark and self._devices.shows_words

    def remind(self, seat: int) -> None:
        """Tell a seat its role again, and then its secrets, night by night.

        The call is public, so nobody can peek at another's, and every seat's takes as long.
        """
        room, script = self._room, self._room.script
        if seat in self._devices.with_phone():
            room.say("station.on_phone", seat=seat)
            return
        dealt, *nights = self._session.game.secrets_by_night(seat)
        nothing = PrivateLine("no_news", script.private("no_news"))
        pages: list[Page] = [([*map(script.secret, dealt)], self._deal_seconds())] if dealt else []
        for number, whispers in enumerate(nights, 1):
            title = Sign(word=script.term("title.night", number=number))
            heading = PrivateLine("night", script.private("night", number=number), title, True)
            told = [*map(script.secret, whispers)] or [nothing]
            pages.append(([heading, *told], self._station.telling_seconds(_NIGHT_SENTENCES, 0)))
        self._tell(seat, pages, Carrier.WORDS)

    def _deal_seconds(self) -> float:
        cards = self._session.view.cards
        return self._station.telling_seconds(deal_sentences(cards), seats=len(wolves_among(cards)))

    def _lines_for(self, seat: int, news: News) -> list[PrivateLine]:
        lines = [self._room.script.secret(told) for told in news.whispers if seat in told.to]
        return [without_seat(line, seat) for line in lines] or [self._station.blank()]

    def _tell(self, seat: int, pages: list[Page], needed: Carrier | None) -> None:
        """It is told again if a fault or a pause may have hidden it."""
        room, told = self._room, False
        while not told:
            self._station.await_output(needed)
            if not self._station.hand_to(seat):
                return
            for page in pages:
                if not room.notices.interrupted:
                    self._show_page(seat, page, pulsed=needed is not Carrier.WORDS)
            # By day he can ask again, and the table has more pressing things to do.
            gives_up = room.notices.interrupted and not room.privacy.keys_are_secret
            told = gives_up or not room.notices.spoil_turn

    def _show_page(self, seat: int, page: Page, pulsed: bool) -> None:
        """A small display has room for one secret, so the next comes a little later."""
        room, (lines, seconds), began = self._room, page, self._room.now()
        shown = StationTurn(room, room.authority.for_holder(seat))
        with room.privacy.secret_on_station():
            if pulsed:
                self._devices.pulse(lines[0])
            for count, line in enumerate(lines, 1):
                if room.notices.interrupted:
                    return
                shown.tell([line])
                step = min(_NEXT_LINE_SECONDS * room.config.pace, seconds / (len(lines) + 1))
                until = began + (seconds if count == len(lines) else count * step)
                for event in room.inputs.events_unless_interrupted(until):
                    if isinstance(event, Key):
                        shown.press(event)
