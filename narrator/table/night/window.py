"""Running a `PrivateWindow` as it is called: a night turn's question, or a dying player's ability.

In a fixed turn every wait is public, and what is keyed changes only what private outputs show. A
brisk turn ends soon after its answer, and a decoy after a time from `decoy_times`.
"""

from dataclasses import replace
from typing import NamedTuple

from narrator.game.cues import (
    Ask,
    PrivateWindow,
    Seats,
    SecretKind,
    Whisper,
    WindowClosed,
)
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Drafted, Event, Key, Tapped
from narrator.table.night.cards import gives_new_role, role_secrets
from narrator.table.night.choice import Choice
from narrator.table.night.coin import Coin
from narrator.table.night.decoy_times import DecoyTimes
from narrator.table.night.eyes import close_eyes
from narrator.table.night.phone_secrets import update_phones
from narrator.table.night.seat_secrets import SeatSecrets
from narrator.table.night.secret_sizes import deck_of, is_pack
from narrator.table.night.station import SharedStation
from narrator.table.night.station_turn import StationTurn
from narrator.table.night.timing import (
    choosing_seconds,
    closing_seconds,
    new_role_seconds,
    pack_result_seconds,
    secret_seconds,
    turn_style,
)
from narrator.table.night.turn_clock import TurnClock, limits
from narrator.table.night.turn_phones import TurnPhones
from narrator.table.room import Room

# The pack's picks have settled after this long without a key. A lone wolf is given it too, or the
# room could count the wolves. It is longer while a wolf with a station of his own may yet pick.
_PICKS_SETTLE_SECONDS, _LAST_PICKS_SECONDS = 4, 10


class TurnCall(NamedTuple):
    """The lines that led to a window, which are said again if it has to start afresh."""

    turn: str
    wake: PublicLine | None  # It is None if the question is all that was said.
    question: PublicLine
    woken: Seats = ()  # The waking line is for these players.


class OpenWindow:
    def __init__(
        self,
        room: Room,
        session: Session,
        station: SharedStation,
        window: PrivateWindow,
        call: TurnCall,
    ) -> None:
        self._room, self._session, self._station = room, session, station
        self._window, self._call, self._devices = window, call, room.devices
        self._tells = window.tells.when if window.tells else None
        view = session.view
        self._style = turn_style(room.config, deck_of(session), view.reveals_roles)
        # A dying player's haste would be seen, and the call of a spare card would run out.
        may_call_spare = not view.night and len(view.cards) > view.players
        if self._style == "brisk" and (window.ask or may_call_spare):
            self._style = "fixed"
        self._times = DecoyTimes(session, window, call.turn)
        self._shown = StationTurn(room, room.authority.for_turn(()))
        self._phones = TurnPhones(room, call.question)
        self._counted: PrivateLine | None = None  # This tells the choice that has been settled.
        self._whispers: list[Whisper] = []
        self._choice: Choice | None = None
        self._awake: Seats = ()
        self._closed = False

    def run(self) -> None:
        try:
            with self._room.privacy.window():
                self._advance()
                update_phones(self._room, self._session)
                if self._window.ask and not self._choice:
                    # Eyes are open, so a player with no ability must do what one with it would.
                    self._open(self._window.ask)
                if self._tells == "before":
                    self._introduce_by_ear()
                    self._tell_by_coin()
                while not self._run_turn():
                    self._start_again()
                    self._room.announcer.say(self._call.question)
                if self._tells == "after":
                    self._tell_by_coin()
        finally:
            self._phones.clear(self._awake)

    def _start_again(self) -> None:
        self._phones.clear(self._awake)
        if self._station.prepare_to_repeat():
            self._wake_again()

    def _wake_again(self) -> None:
        if self._call.wake:
            if self._room.privacy.is_night:
                close_eyes(self._room, but=self._call.woken)
            self._room.announcer.say(self._call.wake)
            self._room.privacy.start_afresh()

    def _introduce_by_ear(self) -> None:
        secrets = SeatSecrets(self._room, self._session, self._station)
        if secrets.introduce(self._window, self._whispers):
            self._wake_again()
            self._room.announcer.say(self._call.question)

    def _tell_by_coin(self) -> None:
        secret = self._window.tells
        if not (self._station.tells_by_coin and secret) or secret.kind is SecretKind.GROUP:
            return  # A group is awake together, so its members see each other.
        coin = Coin(self._room, self._session, self._window, self._start_again)
        coin.tell(secret.kind, self._whispers)
        if secret.when == "before" and self._window.picks:
            self._room.announcer.say(self._call.question)

    # The game's side

    def _advance(self) -> None:
        """Take cues from the game up to its next question, or to the end of the window."""
        while not (self._closed or self._choice):
            match cue := self._session.next():
                case Whisper():
                    self._whispers.append(cue)
                    self._wake(cue.to)
                case Ask():
                    self._open(cue)
                case _:
                    self._closed = isinstance(cue, WindowClosed)
                    assert self._closed, f"{cue} in the middle of a private window"
                    if gives_new_role(self._session.game.registry, self._window):
                        self._whispers += role_secrets(
                            self._session.game.roles_by_seat, self._awake
                        )

    def _open(self, ask: Ask) -> None:
        self._choice = Choice(
            self._room,
            self._session,
            ask,
            by_pack=is_pack(self._window),
            beside_secret=bool(self._tells),
            told=self._whispers,
        )
        self._wake(ask.to)

    def _wake(self, seats: Seats) -> None:
        self._awake = tuple(sorted({*self._awake, *seats}))

    def _settle(self, is_confirmed: bool) -> None:
        """Hand the choice to the game, and show what it leads to."""
        if not (choice := self._choice):
            return
        self._choice, known = None, len(self._whispers)
        self._phones.withdraw(choice.ask.to)
        if not is_confirmed:
            choice.count_drafts()
            self._save_picks(choice)
        self._counted = choice.what_counts()
        if not self._closed:
            self._session.answer(choice.outcome())
            self._advance()
        # A result names the choice that it is about, and an earpiece has time for only one.
        if not (is_confirmed or self._whispers[known:]):
            self._phones.show(choice.ask.to, self._counted)
            self._shown.remark(self._counted)
        self._tell(self._whispers[known:])
        if self._choice:
            self._phones.offer(self._choice)

    def _save_picks(self, choice: Choice) -> None:
        """This happens while the turn's clock runs, so it makes the turn no longer."""
        if note := choice.unsaved_picks():
            self._session.note(**note)

    def _tell(self, whispers: list[Whisper]) -> None:
        for whisper in whispers:
            self._phones.show(whisper.to, line := self._room.script.secret(whisper))
            self._shown.tell([line])

    # The table's side

    def _run_turn(self) -> bool:
        """Returns False if a fault or an interruption spoilt it."""
        room, is_live = self._room, self._choice is not None
        self._station.await_turn(has_secret=bool(self._tells))
        if room.notices.interrupted:
            return False
        before, choosing, result = self._seconds()
        clock = TurnClock(room, limits(room.config, self._style, before, choosing))
        is_timed = self._style == "brisk" and choosing and self._session.view.dark
        if not is_live:
            clock.done_at = self._times.draw(room.config.pace) if is_timed else 0
        with room.privacy.secret_on_station(keep_keys=room.privacy.keys_come_ahead):
            self._show_opening()
            if self._tells == "before":
                self._pulse()
            for event in clock.events():
                self._take(event, clock)
            if not clock.spoilt:
                self._settle(is_confirmed=False)
                update_phones(room, self._session)
                if is_timed:
                    self._times.record(is_live, clock.done_at)
                if self._tells == "after":
                    self._pulse()
                if clock.ran_out:
                    counted = self._counted if self._shown.is_shown else None
                    seats = counted.sign.seats if counted else ()
                    result += self._station.pulse_lot([self._window], seats)
                closing = closing_seconds(
                    self._station, self._style, self._window.picks, result, clock.ran_out
                )
                closing = max(closing, pack_result_seconds(room, [self._window]))
                for event in clock.closing_events(closing):
                    self._take(event, clock)
            room.announcer.finish()
        return not clock.spoilt

    def _seconds(self) -> tuple[float, float, float]:
        """What a fixed turn gives to take in a secret, to choose, and to take in the result."""
        config, view, window = self._room.config, self._session.view, self._window
        is_first = view.night < 2 or window.ask
        one_pick = config.first_turn_seconds if is_first else config.turn_seconds
        choosing = choosing_seconds(config, one_pick, window.picks)
        telling = secret_seconds(window, self._session, self._station)
        if self._tells == "after" or (config.quick and not self._choice):
            return 0, choosing, telling
        new_role = new_role_seconds(self._room, self._session, self._station, [window])
        return telling, choosing, new_role

    def _show_opening(self) -> None:
        room, choice = self._room, self._choice
        if is_idle := bool(self._idle_seats()):
            self._wake(self._idle_seats())
        self._shown = StationTurn(room, room.authority.for_turn(self._awake))
        self._tell(self._whispers)
        if choice:
            choice.forget_drafts()
            self._shown.ask(choice.tally() if choice.has_picks else choice.prompt())
            self._phones.offer(choice)
            if choice.has_picks:
                self._phones.show(choice.ask.to, choice.tally(on_phone=True))
        elif self._counted:
            self._phones.show(self._awake, self._counted)
            self._shown.ask(self._counted)
        elif is_idle:
            self._tell_idle()
        told = self._shown.is_shown and bool(self._whispers)
        asked = self._shown.is_shown and bool(choice or self._counted or is_idle)
        if not asked and (not told or (self._window.picks and self._tells == "before")):
            self._devices.show(replace(self._shown.nothing(), passing=told))

    def _idle_seats(self) -> Seats:
        """Those who have opened their eyes at the call, and would wait in vain for their part."""
        has_part = self._choice or self._counted or (self._whispers and not self._window.picks)
        return () if has_part or not self._session.view.dark else self._call.woken

    def _tell_idle(self) -> None:
        """It gives no reason, since he may not know whether he is blocked or powerless."""
        private = self._room.script.private
        text = private("no_choice") if self._window.picks else private("nothing")
        line = PrivateLine("nothing", text, passing=bool(self._whispers))
        self._phones.show(self._awake, line)
        self._shown.tell([line])

    def _pulse(self) -> None:
        """A motor can be heard, so it gives one answer whatever there is to tell."""
        secret = self._window.tells
        # A group is awake together, and sees itself. Any other list is told in words.
        is_list = secret and secret.kind in (SecretKind.GROUP, SecretKind.SEATS)
        if self._whispers and self._shown.is_shown and not is_list:
            self._devices.pulse(self._room.script.secret(self._whispers[-1]))
        else:
            self._devices.pulse(self._station.blank())

    def _take(self, event: Event, clock: TurnClock) -> None:
        choice, shown = self._choice, None
        if isinstance(event, Key):
            shown = self._shown.press(event, choice)
        elif isinstance(event, Tapped) and choice:
            shown = self._phones.take(event, choice)
            if shown and len(choice.ask.to) > 1:  # Another wolf may be at the shared station.
                self._shown.remark(shown)
        elif isinstance(event, Drafted) and choice:
            choice.take_draft(event)
        if not (choice and shown and choice.has_picks):
            return
        if choice.is_tallied:
            self._phones.show(choice.ask.to, choice.tally(on_phone=True))
        if choice.is_settled:
            self._settle(is_confirmed=True)
        if not self._choice or self._choice.is_tallied:
            clock.finish_in(self._settling_seconds(choice))
        if choice.stays_open:
            self._phones.offer(choice)  # A pick that a wolf has keyed shows on his phone too.
            self._save_picks(choice)

    def _settling_seconds(self, choice: Choice) -> float:
        if self._style == "quick" or not (is_pack(self._window) or self._choice):
            return 0
        seconds = _LAST_PICKS_SECONDS if choice.awaits_own_stations else _PICKS_SETTLE_SECONDS
        return seconds * self._room.config.pace
