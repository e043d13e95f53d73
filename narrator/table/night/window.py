"""Running a `PrivateWindow`: a night turn's question, or a dying player's last ability.

Every wait comes from `timing`, which is public. Whether anybody is awake, and what he keys,
changes only what private outputs show.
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
    say,
)
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, PublicLine, Sign
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.events import Event, Key, Tapped
from narrator.table.night.choice import Choice
from narrator.table.night.coin import WARNING_SECONDS, Coin
from narrator.table.night.seat_secrets import update_phones
from narrator.table.night.station import SharedStation
from narrator.table.night.timing import SETTLING_SECONDS, group_pulses, timing
from narrator.table.room import Room


class OpenWindow:
    def __init__(
        self,
        room: Room,
        session: Session,
        station: SharedStation,
        window: PrivateWindow,
        question: PublicLine,
    ) -> None:
        self._room, self._session, self._station = room, session, station
        self._window, self._question, self._devices = window, question, room.devices
        self._tells = window.tells.when if window.tells else None
        self._whispers: list[Whisper] = []
        self._choice: Choice | None = None
        self._holder: int | None = None  # This seat has the station, if it is passed round.
        self._on_phone: set[int] = set()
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
                holders = self._holders()
                for holder in holders:
                    self._holder = holder
                    while not self._run_slot(last=holder == holders[-1]):
                        self._prepare_to_repeat()
                if self._tells == "after":
                    self._tell_by_coin()
        finally:
            if phones := self._devices.phones:
                for seat in self._on_phone:
                    phones.ask(seat, None)
                    phones.clear(seat)

    def _holders(self) -> list[int | None]:
        if not self._station.goes_round:
            return [None]
        alive = self._session.view.alive
        return [seat for seat in alive if seat not in self._devices.with_phone()] or [None]

    def _prepare_to_repeat(self) -> None:
        self._room.announcer.give_notices()
        self._station.await_keys()
        self._station.await_output()
        self._room.say("turn.again")
        self._room.announcer.say(self._question)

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
        self._choice = Choice(self._room, self._session, ask)
        self._offer(ask.to)

    def _offer(self, seats: Seats) -> None:
        if (phones := self._devices.phones) and self._choice:
            prompt = prompt_for(self._room.script, self._choice.ask, self._question.text)
            self._on_phone.update(seats)
            for seat in seats:
                phones.ask(seat, prompt)

    def _to_phones(self, seats: Seats, line: PrivateLine) -> None:
        if phones := self._devices.phones:
            self._on_phone.update(seats)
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
            self._show(self._whispers[known:])

    # The table's side

    def _run_slot(self, last: bool) -> bool:
        """One holder's fixed time at the shared station. Returns False if a fault spoilt it."""
        room = self._room
        if not self._station.has_keys():
            self._station.await_keys()
        if self._tells:
            self._station.await_output()
        if self._holder:
            self._station.hand_to(self._holder)
        before, choosing, after = self._seconds()
        closes = room.now() + before + choosing
        with room.privacy.secret_on_station(keep_keys=room.config.quick):
            self._show_opening()
            if self._tells == "before":
                self._pulse()
            whole = self._take_input(closes - min(WARNING_SECONDS, choosing / 2))
            if whole and choosing and not self._is_cut_short():
                room.announcer.start(room.announcer.worded(say("turn.warning")))
            if whole := whole and self._take_input(closes):
                if last:
                    self._settle()
                if self._tells == "after":
                    self._pulse()
                whole = self._take_input(min(closes, room.now()) + after, may_end=False)
            room.announcer.finish()
        return whole

    def _seconds(self) -> tuple[float, float, float]:
        """The time to take in a secret, to choose, and to take in the result."""
        config = self._room.config
        telling, choosing = timing(
            self._window,
            self._session.view,
            config,
            self._station,
            passed_round=self._holder is not None,
            pulsed_answers=self._group_pulses() or 1,
        )
        if self._tells == "after" or (config.quick and not self._choice):
            return 0, choosing, max(telling, SETTLING_SECONDS)
        return telling, choosing, SETTLING_SECONDS

    def _is_for(self, seats: Seats) -> bool:
        return self._holder is None or self._holder in seats

    def _show_opening(self) -> None:
        choice = self._choice if self._choice and self._is_for(self._choice.ask.to) else None
        shown = self._show(self._whispers)
        if choice:
            self._devices.show(choice.tally() if choice.has_picks else choice.prompt())
        elif self._holder and self._window.picks:
            text = self._room.script.private("pretend")
            self._devices.show(PrivateLine("prompt", text, passing=True))
        elif not shown or (self._window.picks and self._tells == "before"):
            self._devices.show(replace(self._station.blank(), passing=shown))

    def _show(self, whispers: list[Whisper]) -> bool:
        lines = self._lines_for_holder(whispers)
        for line in lines:
            self._devices.show(line)
        return bool(lines)

    def _lines_for_holder(self, whispers: list[Whisper]) -> list[PrivateLine]:
        return [self._room.script.secret(w) for w in whispers if self._is_for(w.to)]

    def _group_pulses(self) -> int:
        return group_pulses(self._window, self._devices, passed_round=self._holder is not None)

    def _pulse(self) -> None:
        """A motor can be heard, so it gives as many answers whatever there is to tell."""
        lines = self._lines_for_holder(self._whispers)[-1:]
        if self._window.tells and self._window.tells.kind is SecretKind.GROUP:
            lines = [
                replace(line, sign=Sign(seats=(seat,)))
                for line in lines
                for seat in line.sign.seats
                if seat != self._holder
            ][: self._group_pulses()]
        for place in range(self._group_pulses() or 1):
            self._devices.pulse(lines[place] if place < len(lines) else self._station.blank())

    def _is_cut_short(self) -> bool:
        return self._room.config.quick and not self._choice and self._window.picks > 0

    def _take_input(self, until: float, may_end: bool = True) -> bool:
        """Returns False if a fault spoilt the time."""
        room = self._room
        if not may_end and room.config.quick:  # Keys that are pressed now are for the next turn.
            room.inputs.hold(until)
            return True
        while not (may_end and self._is_cut_short()) and (event := room.inputs.next(until)):
            if room.notices.spoil_turn:
                return False
            if self._choice:
                self._take(self._choice, event)
        return True

    def _take(self, choice: Choice, event: Event) -> None:
        to, shown = choice.ask.to, None
        if isinstance(event, Key):
            owner = self._room.inputs.keys.pad_seats.get(event.station)
            if not to or (owner in to if owner else self._is_for(to)):
                shown = choice.press(event, owner or self._holder)
        elif isinstance(event, Tapped) and event.seat in to and event.prompt == choice.ask.id:
            try:
                shown = choice.pick(Answer.of(event.answer), event.seat)
            except Refused:
                shown = PrivateLine("entry", "", Sign("refused"), passing=True)
            if not choice.is_settled:
                self._offer((event.seat,))
        if shown and self._is_for(to):
            self._devices.show_entry(shown)
        if shown and len(to) > 1 and choice.has_picks:
            self._to_phones(to, choice.tally())
        if choice.is_settled:
            self._settle()
