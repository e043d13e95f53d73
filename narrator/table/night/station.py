"""The shared station: how long a secret takes on it, and waiting until it works."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from narrator.game.cues import PrivateWindow, Seats, say
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, Sign
from narrator.script.names import Names
from narrator.script.pulses import PULSE_SECONDS
from narrator.table.carriers import Carrier, can_tell, carrier_for_deck
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.question import Question
from narrator.table.night.coin import explain_coin
from narrator.table.night.eyes import say_close_eyes
from narrator.table.night.pause import NightPause
from narrator.table.night.phone_wait import (
    WAKING_SECONDS,
    all_have_phones,
    await_phones,
)
from narrator.table.night.seat_call import Reached, SeatCall

READ_SECONDS = 3.0
LISTEN_SECONDS = 4.0  # One short sentence takes this long at the voice's own rate.
_REPLUGGING_SECONDS = 30
# A name is followed by the word "seat" and by pauses, which take as long as this many letters.
_LETTERS_AFTER_A_NAME, _LETTERS_A_SECOND = 10, 14


def naming_seconds(names: Names, seats: int) -> float:
    """How much longer it takes to say that many seats with names. The longest sets the time."""
    return seats * (names.longest + _LETTERS_AFTER_A_NAME) / _LETTERS_A_SECOND if names else 0


class SharedStation:
    def __init__(self, conversation: Conversation, session: Session) -> None:
        self._conversation, self._session = conversation, session
        self._room, self._devices = conversation.room, conversation.room.devices
        self.pause = NightPause(conversation)

    @cached_property
    def _deck_carrier(self) -> Carrier:
        game = self._session.game
        return carrier_for_deck(game.registry, self._session.view.cards, game.setup.rules)

    @property
    def uses_coin(self) -> bool:
        return bool(self._session.notes.get("coin"))

    @property
    def tells_by_coin(self) -> bool:
        """The coin needs keys, and has nothing to tell once everybody has a phone."""
        return self.uses_coin and not all_have_phones(self._room)

    @property
    def goes_round(self) -> bool:
        """The coin's answers are spoken, so its keypad has to lie in the centre."""
        wanted = self._room.config.station == "round" and not self.uses_coin
        return wanted and self._session.view.dark

    def telling_seconds(
        self, sentences: float = 1, pulsed_answers: int = 1, seats: int = 1
    ) -> float:
        """Enough for the slowest output, whatever the secret is and whichever seats it names."""
        config, names = self._room.config, self._room.script.names
        listening = LISTEN_SECONDS * sentences
        with_names = listening + naming_seconds(names, seats)
        seconds = {
            "screen": READ_SECONDS * sentences * config.pace,
            "speech": max(listening * config.pace, with_names) / config.earpiece_rate,
            "pulses": PULSE_SECONDS * pulsed_answers * config.pace,
        }
        return max([seconds["screen"], *(seconds[o.medium] for o in self._devices.outputs)])

    def await_turn(self, has_secret: bool) -> None:
        if not self.has_keys():
            self.await_keys()
        if has_secret:
            self.await_output()

    def prepare_to_repeat(self) -> bool:
        """A turn was spoilt. Returns whether its players have since been told to sleep."""
        if not self._room.notices.interrupted:
            self._room.announcer.give_notices()
            self.await_keys()
            self.await_output()
            self._room.say("turn.again")
        return self.pause.take_if_due()

    def await_output(self, needed: Carrier | None = None) -> None:
        """A secret never falls back to the loudspeaker, so the game waits for a private output."""
        cards = self._session.view.cards
        needed, sound_check = needed or self._deck_carrier, self._conversation.sound_check
        if not self._can_tell(needed):
            sound_check.ask_again_for_earpiece(is_needed=True)
        if self._can_tell(needed):
            return
        self._room.announcer.give_notices()
        self._room.privacy.start_afresh()
        coin_will_do = needed is Carrier.COIN
        question = Question(
            say("station.lost"),
            hint="coin" if coin_will_do else "waiting",
            keys={"99": "resume"},  # No secret choice looks like this.
            calls=("resume",) if coin_will_do else (),
            by_voice=False,
            gathered=lambda: self._can_tell(needed) or sound_check.is_due,
        )
        while not self._can_tell(needed):
            with self._room.privacy.without_pause_keys():
                reply = self._conversation.ask(question)
            if reply.answer.word == "resume":
                self._session.note(coin=True)
                explain_coin(self._room, cards)
            elif not self._can_tell(needed):
                # An earpiece that comes back in another socket has to be confirmed again.
                sound_check.run_if_due()
        self._room.announcer.give_notices()

    def can_show(self, needed: Carrier | None = None) -> bool:
        """Whether a shared output can tell such a secret now."""
        needed = needed or self._deck_carrier
        devices = self._devices
        return devices.shows_words if needed is Carrier.WORDS else devices.has_working_output

    def may_call(self, needed: Carrier | None = None) -> bool:
        """Nobody is called to a station with no output, or to a broken one if all have phones."""
        is_spare = all_have_phones(self._room) and not self.can_show(needed)
        return bool(self._devices.outputs) and not is_spare

    def _can_tell(self, needed: Carrier) -> bool:
        """A phone that has dropped out gets its secrets when it is back, so it stalls nothing."""
        phones_alone = self._devices.phones is not None and not self.may_call(needed)
        alive = self._session.view.alive
        return self.uses_coin or phones_alone or can_tell(self._devices, needed, alive)

    def await_keys(self) -> None:
        """Silence is a pass, so no turn may run out while its keys are unplugged."""
        room = self._room
        until = room.now() + _REPLUGGING_SECONDS
        while room.notices.broken & {"keypad", "number_pad"} and not all_have_phones(room):
            if self.has_keys() and (room.now() >= until or room.notices.pause_wanted):
                break
            room.inputs.next(room.now() + 1)
            room.announcer.give_notices()
        room.announcer.give_notices()
        room.privacy.start_afresh()

    def has_keys(self) -> bool:
        return bool(self._devices.screens) or self._devices.keys_work()

    def await_phones(
        self, seats: Seats, seconds: float = WAKING_SECONDS, *, eyes_open: bool
    ) -> None:
        """Call this once no secret is on show. The wait begins again after a pause."""
        room = self._room
        while True:
            if await_phones(room, seats, seconds) and not eyes_open:
                say_close_eyes(room)
            if room.devices.phone_owners().isdisjoint(seats) or not self.pause.take_if_due(
                eyes_open
            ):
                return

    def hand_to(self, seat: int, needed: Carrier | None = None) -> Reached:
        if seat in self._room.devices.phone_owners() and not self.can_show(needed):
            self.await_phones((seat,), eyes_open=not self._room.privacy.is_night)
            return "phone" if seat in self._devices.with_phone() else "skipped"
        return SeatCall(self._conversation, seat).run()

    def pulse_lot(self, windows: Iterable[PrivateWindow], seats: Seats) -> float:
        """With only a motor, pulse the seats of a choice that had to be made and may be a lot.

        A motor can be heard, so it gives as many answers with no seats to tell. Returns their time.
        """
        count = max((window.picks for window in windows if window.must), default=0)
        if self._devices.shows_words or not self._devices.has_working_output:
            return 0
        for place in range(count):
            self._devices.pulse(replace(self.blank(), sign=Sign(seats=seats[place : place + 1])))
        return count * PULSE_SECONDS * self._room.config.pace

    def blank(self) -> PrivateLine:
        """What a decoy shows, so that screens glow and motors buzz all the same."""
        return PrivateLine("nothing", self._room.script.private("nothing"))
