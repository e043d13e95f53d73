"""Running a `PrivateWindow` as it is called: a night turn's question, or a dying player's ability.

In a fixed turn every wait is public, and what is keyed changes only what private outputs show. A
brisk turn ends soon after its answer, and a decoy after a time from `decoy_times`.
"""

from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import (
    Answer,
    Ask,
    PrivateWindow,
    Seats,
    SecretKind,
    Whisper,
    WindowClosed,
)
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, PublicLine, Sign
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.events import Event, Key, Tapped
from narrator.table.night.choice import Choice
from narrator.table.night.coin import Coin
from narrator.table.night.decoy_times import DecoyTimes
from narrator.table.night.seat_secrets import update_phones
from narrator.table.night.station import SharedStation
from narrator.table.night.station_turn import StationTurn
from narrator.table.night.timing import (
    choosing_seconds,
    closing_seconds,
    is_pack,
    secret_seconds,
    turn_style,
)
from narrator.table.night.turn_clock import TurnClock, limits
from narrator.table.room import Room

# The pack's picks have settled after this long without a key. A lone wolf is given it too, or the
# room could count the wolves. It is longer while a wolf with a station of his own may yet pick.
_PICKS_SETTLE_SECONDS, _LAST_PICKS_SECONDS = 4, 10


class OpenWindow:
    def __init__(
        self,
        room: Room,
        session: Session,
        station: SharedStation,
        window: PrivateWindow,
        question: PublicLine,
        turn: str,
    ) -> None:
        self._room, self._session, self._station = room, session, station
        self._window, self._question, self._devices = window, question, room.devices
        self._tells = window.tells.when if window.tells else None
        self._style = turn_style(room.config, session.view.reveals_roles)
        if window.ask and self._style == "brisk":
            self._style = "fixed"  # Eyes are open, so a dying player's haste would be seen.
        self._times = DecoyTimes(session, window, turn)
        self._shown = StationTurn(room)
        self._whispers: list[Whisper] = []
        self._choice: Choice | None = None
        self._awake: set[int] = set()
        self._closed = False

    def run(self) -> None:
        try:
            with self._room.privacy.window():
                self._advance()
                if self._window.ask and not self._choice:
                    # Eyes are open, so a player with no ability must do what one with it would.
                    self._open(self._window.ask)
                if self._tells == "before":
                    self._tell_by_coin()
                while not self._run_turn():
                    self._station.prepare_to_repeat()
                    self._room.announcer.say(self._question)
                if self._tells == "after":
                    self._tell_by_coin()
        finally:
            if phones := self._devices.phones:
                for seat in self._awake:
                    phones.ask(seat, None)
                    phones.clear(seat)

    def _tell_by_coin(self) -> None:
        secret = self._window.tells
        if not (self._station.uses_coin and secret) or secret.kind is SecretKind.GROUP:
            return  # A group is awake together, so its members see each other.
        Coin(self._room, self._session, self._window).tell(secret.kind, self._whispers)
        if secret.when == "before" and self._window.picks:
            self._room.announcer.say(self._question)

    # The game's side

    def _advance(self) -> None:
        """Take cues from the game up to its next question, or to the end of the window."""
        while not (self._closed or self._choice):
            match cue := self._session.next():
                case Whisper():
                    self._whispers.append(cue)
                    update_phones(self._room, self._session)
                    self._to_phones(cue.to, self._room.script.secret(cue))
                case Ask():
                    self._open(cue)
                case _:
                    self._closed = isinstance(cue, WindowClosed)
                    assert self._closed, f"{cue} in the middle of a private window"

    def _open(self, ask: Ask) -> None:
        self._choice = Choice(self._room, self._session, ask, beside_secret=bool(self._tells))
        self._offer(ask.to)

    def _offer(self, seats: Seats) -> None:
        self._awake.update(seats)
        if (phones := self._devices.phones) and self._choice:
            prompt = prompt_for(self._room.script, self._choice.ask, self._question.text)
            for seat in seats:
                phones.ask(seat, prompt)

    def _to_phones(self, seats: Seats, line: PrivateLine) -> None:
        self._awake.update(seats)
        if phones := self._devices.phones:
            for seat in seats:
                phones.show(seat, line)

    def _settle(self) -> None:
        """Hand the choice to the game, and show what it leads to."""
        if not (choice := self._choice):
            return
        self._choice, known = None, len(self._whispers)
        if phones := self._devices.phones:
            for seat in choice.ask.to:
                phones.ask(seat, None)
        if not self._closed:
            self._session.answer(choice.outcome())
            self._advance()
            self._shown.tell(map(self._room.script.secret, self._whispers[known:]))

    # The table's side

    def _run_turn(self) -> bool:
        """Returns False if a fault spoilt it."""
        room, is_live = self._room, self._choice is not None
        self._station.await_turn(has_secret=bool(self._tells))
        before, choosing, result = self._seconds()
        clock = TurnClock(room, limits(room.config, self._style, before, choosing))
        is_timed = self._style == "brisk" and choosing and self._session.view.dark
        if not is_live:
            clock.done_at = self._times.draw(room.config.pace) if is_timed else 0
        with room.privacy.secret_on_station(keep_keys=room.config.quick):
            self._show_opening()
            if self._tells == "before":
                self._pulse()
            for event in clock.events():
                self._take(event, clock)
            if not clock.spoilt:
                self._settle()
                if is_timed:
                    self._times.record(is_live, clock.done_at)
                if self._tells == "after":
                    self._pulse()
                closing = closing_seconds(self._station, self._style, choosing, result)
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
        telling = secret_seconds(window, view, self._station)
        if self._tells == "after" or (config.quick and not self._choice):
            return 0, choosing, telling
        return telling, choosing, 0

    def _show_opening(self) -> None:
        choice, told = self._choice, bool(self._whispers)
        self._shown = StationTurn(self._room)
        self._shown.tell(map(self._room.script.secret, self._whispers))
        if choice:
            self._shown.ask(choice.tally() if choice.has_picks else choice.prompt())
        elif not told or (self._window.picks and self._tells == "before"):
            self._devices.show(replace(self._station.blank(), passing=told))

    def _pulse(self) -> None:
        """A motor can be heard, so it gives one answer whatever there is to tell."""
        is_group = self._window.tells and self._window.tells.kind is SecretKind.GROUP
        if self._whispers and not is_group:  # A group is awake together, and sees itself.
            self._devices.pulse(self._room.script.secret(self._whispers[-1]))
        else:
            self._devices.pulse(self._station.blank())

    def _take(self, event: Event, clock: TurnClock) -> None:
        choice, shown = self._choice, None
        if isinstance(event, Key):
            owner = self._room.inputs.keys.pad_seats.get(event.station)
            if not owner or owner in self._awake or (choice and not choice.ask.to):
                shown = self._shown.press(event, choice, owner)
        elif isinstance(event, Tapped) and choice:
            shown = self._take_tap(event, choice)
        if not (choice and shown and choice.has_picks):
            return
        if len(choice.ask.to) > 1:
            self._to_phones(choice.ask.to, choice.tally())
        if choice.is_settled:
            self._settle()
        if not self._choice or len(self._choice.ask.to) > 1:
            clock.finish_in(self._settling_seconds(choice))

    def _take_tap(self, tap: Tapped, choice: Choice) -> PrivateLine | None:
        if tap.seat not in choice.ask.to or tap.prompt != choice.ask.id:
            return None
        try:
            shown = choice.pick(Answer.of(tap.answer), tap.seat)
        except Refused:
            shown = PrivateLine("entry", "", Sign("refused"), passing=True)
        if not choice.is_settled:
            self._offer((tap.seat,))
        self._devices.show_entry(shown)
        return shown

    def _settling_seconds(self, choice: Choice) -> float:
        if self._style == "quick" or not (is_pack(self._window) or self._choice):
            return 0
        seconds = _LAST_PICKS_SECONDS if choice.awaits_own_stations else _PICKS_SETTLE_SECONDS
        return seconds * self._room.config.pace
