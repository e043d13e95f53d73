"""A stretch of private business: a night turn's question, or a dying player's last ability.

Every wait in here is worked out from the `Huddle`, the settings and the deck, which are public.
Whether anybody is awake, and what he keys, changes only what private outputs show.
"""

from dataclasses import replace

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Huddle, HuddleOver, Seats, Whisper, say
from narrator.roles import ROLES
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, PublicLine, Sign
from narrator.table.choice import Choice
from narrator.table.coin import WARNING_SECONDS, Coin
from narrator.table.events import Event, Key, Tapped
from narrator.table.room import Room
from narrator.table.screens import prompt_for
from narrator.table.station import Station

SETTLING_SECONDS = 0.5  # hides the time that saving a last-moment answer takes
_SEEN_BY_EYE = ("wolves.pack", "brothers")  # too long to pulse; they see each other


class Huddling:
    def __init__(
        self, room: Room, session: Session, station: Station, huddle: Huddle, question: PublicLine
    ) -> None:
        self._room, self._session, self._station = room, session, station
        self._huddle, self._question, self._devices = huddle, question, room.devices
        self._whispers: list[Whisper] = []
        self._choice: Choice | None = None
        self._holder: int | None = None  # of a station that goes round
        self._on_phone: set[int] = set()
        self._over = False

    def run(self) -> None:
        huddle, coin = self._huddle, Coin(self._room, self._session, self._huddle)
        try:
            self._advance()
            if huddle.seat and not self._choice:
                self._open(self._stand_in(huddle.seat))
            if self._station.uses_coin and huddle.tells == "before":
                coin.tell(self._whispers)
            holders = self._holders()
            for holder in holders:
                self._holder = holder
                while not self._slot(last=holder == holders[-1]):
                    self._room.give_notices()
                    self._station.await_keys()
                    self._station.await_output()
                    self._room.say("turn.again")
                    self._room.speak(self._question)
            if self._station.uses_coin and huddle.tells == "after":
                coin.tell(self._whispers)
        finally:
            self._devices.clear()
            if phones := self._devices.phones:
                for seat in self._on_phone:
                    phones.ask(seat, None)
                    phones.clear(seat)

    def _holders(self) -> list[int | None]:
        view = self._session.view
        if not goes_round(self._room, self._station) or not view.dark:
            return [None]
        return [seat for seat in view.alive if seat not in self._devices.with_phone()] or [None]

    def _stand_in(self, seat: int) -> Ask:
        """Eyes are open, so a player with no ability must see and do what one with it would."""
        if self._huddle.id == "death.bomb":
            return Ask(self._huddle.id, (seat,), words=("yes", "no"), secret=True)
        among = tuple([other for other in self._session.view.alive if other != seat])
        return Ask(self._huddle.id, (seat,), among, ("pass",), True, why_not="not_yourself")

    # The game's side

    def _advance(self) -> None:
        while not (self._over or self._choice):
            match cue := self._session.next():
                case Whisper():
                    self._whispers.append(cue)
                    self._station.update_phones()
                    self._to_phones(cue.to, self._room.script.secret(cue))
                case Ask():
                    self._open(cue)
                case _:
                    self._over = isinstance(cue, HuddleOver)
                    assert self._over, f"{cue} in the middle of a huddle"

    def _open(self, ask: Ask) -> None:
        self._choice = Choice(self._room, self._session.game.state, ask)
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
        if not (choice := self._choice):
            return
        self._choice, known = None, len(self._whispers)
        if phones := self._devices.phones:
            for seat in choice.ask.to:
                phones.ask(seat, None)
        if not self._over:
            self._session.answer(choice.outcome())
            self._advance()
            self._show(self._whispers[known:])

    # The table's side

    def _slot(self, last: bool) -> bool:
        """One fixed span at the shared station. False if a fault spoilt it."""
        room, huddle = self._room, self._huddle
        if not self._station.has_keys():
            self._station.await_keys()
        if huddle.tells:
            self._station.await_output()
        if self._holder:
            self._station.hand_to(self._holder)
        before, choosing, after = self._spans()
        closes = room.now() + before + choosing
        self._greet()
        if huddle.tells == "before":
            self._pulse()
        whole = self._take_input(closes - min(WARNING_SECONDS, choosing / 2))
        if whole and choosing and not self._is_cut_short():
            room.start_line(room.line(say("turn.warning")))
        if whole := whole and self._take_input(closes):
            if last:
                self._settle()
            if huddle.tells == "after":
                self._pulse()
            whole = self._take_input(min(closes, room.now()) + after, may_end=False)
        room.finish_line()
        self._devices.clear()
        if not room.config.quick:
            room.forget_input()
        return whole

    def _spans(self) -> tuple[float, float, float]:
        """The seconds to take in a secret, to choose, and to take in the result."""
        config, huddle, view = self._room.config, self._huddle, self._session.view
        one = config.first_turn_seconds if view.night < 2 or huddle.seat else config.turn_seconds
        one = config.hold_seconds if self._holder else one
        choosing = one * (huddle.picks + 1) / 2 * config.pace if huddle.picks else 0
        wolves = sum(ROLES[card].side == "wolf" for card in view.cards)
        telling = self._station.telling_seconds(max(1, wolves / 4) if huddle.picks > 1 else 1)
        if self._station.uses_coin and huddle.picks:
            telling = 0
        if huddle.tells == "after" or (huddle.tells and config.quick and not self._choice):
            return 0, choosing, max(telling, SETTLING_SECONDS)
        return telling if huddle.tells else 0, choosing, SETTLING_SECONDS

    def _is_for(self, seats: Seats) -> bool:
        return self._holder is None or self._holder in seats

    def _greet(self) -> None:
        choice = self._choice if self._choice and self._is_for(self._choice.ask.to) else None
        shown = self._show(self._whispers)
        if choice:
            self._devices.show(choice.tally() if choice.has_picks else choice.prompt())
        elif self._holder and self._huddle.picks:
            text = self._room.script.private("pretend")
            self._devices.show(PrivateLine("prompt", text, passing=True))
        elif not shown or (self._huddle.picks and self._huddle.tells == "before"):
            self._devices.show(replace(self._station.blank(), passing=shown))

    def _show(self, whispers: list[Whisper]) -> bool:
        lines = [self._room.script.secret(w) for w in whispers if self._is_for(w.to)]
        for line in lines:
            self._devices.show(line)
        return bool(lines)

    def _pulse(self) -> None:
        """Always one answer, at one moment: a motor can be heard."""
        told = [w for w in self._whispers if self._is_for(w.to) and w.id not in _SEEN_BY_EYE]
        self._devices.pulse(self._room.script.secret(told[-1]) if told else self._station.blank())

    def _is_cut_short(self) -> bool:
        return self._room.config.quick and not self._choice and self._huddle.picks > 0

    def _take_input(self, until: float, may_end: bool = True) -> bool:
        room = self._room
        if not may_end and room.config.quick:  # keys already pressed are for the next turn
            room.hold(until)
            return True
        while not (may_end and self._is_cut_short()) and (event := room.next_event(until)):
            if room.has_lost_station():
                return False
            if self._choice:
                self._take(self._choice, event)
        return True

    def _take(self, choice: Choice, event: Event) -> None:
        to, shown = choice.ask.to, None
        if isinstance(event, Key):
            owner = self._room.keys.seats.get(event.station)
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


def goes_round(room: Room, station: Station) -> bool:
    """The coin's answers are spoken, so its keypad has to lie in the centre."""
    return room.config.station == "round" and not station.uses_coin
