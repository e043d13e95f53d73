"""Secrets that are taken to each seat in turn: the deal, news of the night, and reminders."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from narrator.game.cues import News, PrivateWindow, Say, SecretKind, Whisper, say
from narrator.game.effects import changes_card
from narrator.game.opening import OWN_ROLE
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, Sign
from narrator.table.carriers import Carrier
from narrator.table.events import Key
from narrator.table.night.cards import role_secrets
from narrator.table.night.eyes import close_eyes, say_close_eyes
from narrator.table.night.phone_secrets import update_phones
from narrator.table.night.phone_wait import (
    LONG_WAIT_SECONDS,
    POLL_SECONDS,
    WAKING_SECONDS,
    all_have_phones,
    await_phones,
)
from narrator.table.night.seat_call import Reached
from narrator.table.night.secret_sizes import (
    deal_size,
    deck_of,
    is_told_at_deal,
    night_size,
    window_size,
)
from narrator.table.night.station import SharedStation
from narrator.table.night.station_turn import StationTurn
from narrator.table.room import Room

_UNLOCKING_SECONDS = 8  # A phone may have gone to sleep.
_NEWS_SENTENCES, _NEWS_SEATS = 1.5, 2  # Any news is given at least this much time.
_NEXT_LINE_SECONDS = 2

Page = tuple[Sequence[PrivateLine], float]  # These lines are shown together, for this many seconds.
Remarks = Mapping[int, Sequence[PrivateLine]]  # By seat, a phone shows these for a moment.


def without_seat(line: PrivateLine, seat: int) -> PrivateLine:
    """The listener's own seat is left out of a sign, so that a motor gives a lover one answer."""
    others = tuple(other for other in line.sign.seats if other != seat)
    return replace(line, sign=replace(line.sign, seats=others))


class SeatSecrets:
    def __init__(self, room: Room, session: Session, station: SharedStation) -> None:
        self._room, self._session, self._station = room, session, station
        self._devices = room.devices

    def deliver(self, news: News, window: PrivateWindow | None = None) -> None:
        """Every living seat takes the same time, whether or not there is news for it.

        Phones keep it among their secrets first, so a player whom it does not reach finds it later.
        `window` is the one that it belongs to, if it is a turn's own secret.
        """
        room, alive = self._room, self._session.view.alive
        is_deal = news.secret.kind is SecretKind.OWN_ROLE
        is_list = news.secret.kind in (SecretKind.SEATS, SecretKind.GROUP)
        needed = Carrier.WORDS if is_deal or is_list else None
        lines = {seat: self._lines_for(seat, news, is_list) for seat in alive}
        # A phone shows the role only while its card is held.
        remarks = {seat: [] if is_deal else lines[seat][:1] for seat in alive}
        window = window or PrivateWindow("", tells=news.secret)
        seconds = self._deal_seconds() if is_deal else self._news_seconds(window, is_list)
        update_phones(room, self._session)
        with room.privacy.secret_on_station():
            may_call, told = self._station.may_call(needed), frozenset[int]()
            if on_phones := {
                seat: remarks[seat] for seat in alive if seat in room.devices.phone_owners()
            }:
                told = self._tell_all_phones(on_phones, seconds, is_deal, waits=not may_call)
            if called := [seat for seat in alive if may_call and seat not in told]:
                close_eyes(room)
                room.say("station.one_by_one")
            for seat in called:
                if self._tell(seat, [(lines[seat], seconds)], needed) == "phone":
                    self._tell_one_phone(seat, remarks[seat], seconds)
                close_eyes(room)
            if not is_deal:
                say_close_eyes(room)

    def introduce(self, window: PrivateWindow, whispers: Sequence[Whisper]) -> bool:
        """Take round a group that first meets tonight, if its players are blind. Returns if it did.

        They cannot see each other, and one earpiece reaches only one of them.
        """
        room, session, secret = self._room, self._session, window.tells
        if not (secret and secret.kind is SecretKind.GROUP and session.view.night == 1):
            return False
        by_ear = room.config.blind and self._devices.shows_words and not all_have_phones(room)
        if not by_ear or is_told_at_deal(session, secret):
            return False
        room.say("station.meet_by_ear")
        self.deliver(News(secret, tuple(whispers)), window)
        return True

    def _tell_all_phones(
        self, remarks: Remarks, seconds: float, is_deal: bool, waits: bool
    ) -> frozenset[int]:
        """Returns the seats whose phones were on in time. It `waits` if nobody can be called.

        Phones are counted only after all have been told to look, since before that it would show
        who had been awake.
        """
        room = self._room
        call = say("station.phones_role" if is_deal else "station.phones_news")
        while True:
            self._station.pause.take_if_due(eyes_open=is_deal)
            with self._showing(remarks, call):
                reached = self._phones_seen_within(0 if room.config.quick else _UNLOCKING_SECONDS)
                if waits:
                    limit = LONG_WAIT_SECONDS if is_deal else WAKING_SECONDS
                    await_phones(room, remarks.keys() - reached, limit)
                self._wait(seconds)
            if not room.notices.interrupted:
                return reached

    def _tell_one_phone(self, seat: int, remarks: Sequence[PrivateLine], seconds: float) -> None:
        while True:
            with self._showing({seat: remarks}, say("station.look_at_phone", seat=seat)):
                self._wait(seconds)
            if not self._station.pause.take_if_due():
                return

    @contextmanager
    def _showing(self, remarks: Remarks, call: Say) -> Iterator[None]:
        phones = self._devices.phones
        assert phones
        close_eyes(self._room, but=remarks)
        for seat, lines in remarks.items():
            for line in lines:
                phones.show(seat, line)
        try:
            self._room.announcer.say(call)
            yield
        finally:
            for seat in remarks:
                phones.clear(seat)

    def _phones_seen_within(self, seconds: float) -> frozenset[int]:
        """A player may look, and put his phone to sleep again."""
        seen = self._devices.with_phone()
        for _ in range(round(seconds / POLL_SECONDS)):
            self._wait(POLL_SECONDS)
            seen |= self._devices.with_phone()
        return seen

    def _wait(self, seconds: float) -> None:
        for _ in self._room.inputs.events_unless_interrupted(self._room.now() + seconds):
            pass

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
        if any(map(changes_card, deck_of(self._session))):
            dealt = self._with_present_role(seat, dealt)
        nothing = PrivateLine("no_news", script.private("no_news"))
        pages: list[Page] = [([*map(script.secret, dealt)], self._deal_seconds())] if dealt else []
        for number, whispers in enumerate(nights, 1):
            title = Sign(word=script.term("title.night", number=number))
            heading = PrivateLine("night", script.private("night", number=number), title, True)
            told = [*map(script.secret, whispers)] or [nothing]
            sentences, seats = night_size(self._session, number)
            pages.append(([heading, *told], self._station.telling_seconds(sentences, 0, seats)))
        if self._tell(seat, pages, Carrier.WORDS) == "phone":
            room.say("station.on_phone", seat=seat)

    def _with_present_role(self, seat: int, dealt: list[Whisper]) -> list[Whisper]:
        """His card may have changed, and a real one would still show the old role."""
        others = [whisper for whisper in dealt if whisper.id != OWN_ROLE.id]
        return [*role_secrets(self._session.game.roles_by_seat, (seat,)), *others]

    def _deal_seconds(self) -> float:
        sentences, seats = deal_size(self._room.script, deck_of(self._session))
        return self._station.telling_seconds(sentences, seats=seats)

    def _news_seconds(self, window: PrivateWindow, is_list: bool) -> float:
        sentences, seats = window_size(self._session, window)
        return self._station.telling_seconds(
            max(sentences, _NEWS_SENTENCES),
            pulsed_answers=0 if is_list else 1,
            seats=max(seats, _NEWS_SEATS),
        )

    def _lines_for(self, seat: int, news: News, is_list: bool) -> list[PrivateLine]:
        """A list is never pulsed, so it keeps his own seat, which may be the only one in it."""
        lines = [self._room.script.secret(told) for told in news.whispers if seat in told.to]
        lines = lines if is_list else [without_seat(line, seat) for line in lines]
        return lines or [self._station.blank()]

    def _tell(self, seat: int, pages: list[Page], needed: Carrier | None) -> Reached:
        """It is told again if a fault or a pause may have hidden it."""
        room, told = self._room, False
        while not told:
            self._station.await_output(needed)
            if (reached := self._station.hand_to(seat, needed)) != "station":
                return reached
            for page in pages:
                if not room.notices.interrupted:
                    self._show_page(seat, page, pulsed=needed is not Carrier.WORDS)
            # By day he can ask again, and the table has more pressing things to do.
            gives_up = room.notices.interrupted and not room.privacy.keys_are_secret
            told = gives_up or not room.notices.spoil_turn
        return "station"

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
