"""The shared station: how long a secret takes on it, whether it works, and handing it round."""

from typing import Literal

from narrator.devices.stations.pulses import PULSE_SECONDS
from narrator.game.cues import News, Seats, Whisper, say
from narrator.roles import ROLES
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, Sign
from narrator.table.coin import explain_coin
from narrator.table.devices import Devices
from narrator.table.events import Key
from narrator.table.keys import keyed_number
from narrator.table.questions import Question
from narrator.table.talk import Talk

Need = Literal["yes_no", "seat", "words"]
READ_SECONDS = 3.0
LISTEN_SECONDS = 4.0  # for one short sentence at the voice's own rate
_RECALL_SECONDS = _REPLUGGING_SECONDS = 30
_UNLOCKING_SECONDS = 8  # a phone may have gone to sleep


def need_of(cards: tuple[str, ...]) -> Need:
    """The most that any secret of this deck takes to tell."""
    needs = {ROLES[card].needs for card in cards}
    return "words" if "words" in needs else "seat" if "seat" in needs else "yes_no"


def can_tell(devices: Devices, need: Need, seats: Seats) -> bool:
    media = {output.medium for output in devices.outputs if output.working}
    return bool(media - {"pulses"} if need == "words" else media) or (
        devices.with_phone() >= set(seats)
    )


class Station:
    def __init__(self, talk: Talk, session: Session) -> None:
        self._talk, self._session = talk, session
        self._room, self._devices = talk.room, talk.room.devices

    @property
    def uses_coin(self) -> bool:
        return bool(self._session.notes.get("coin"))

    def telling_seconds(self, sentences: float = 1) -> float:
        """Enough for the slowest output, whatever the secret turns out to be."""
        seconds = {
            "screen": READ_SECONDS * sentences,
            "speech": LISTEN_SECONDS * sentences / self._room.config.earpiece_rate,
            "pulses": PULSE_SECONDS,
        }
        slowest = max([seconds["screen"], *(seconds[o.medium] for o in self._devices.outputs)])
        return slowest * self._room.config.pace

    def is_ready(self, need: Need | None = None) -> bool:
        """A phone that has dropped out gets its secrets when it is back, so it stalls nothing."""
        view = self._session.view
        phones_alone = self._devices.phones is not None and not self._devices.outputs
        needed = need or need_of(view.cards)
        return self.uses_coin or phones_alone or can_tell(self._devices, needed, view.alive)

    def await_output(self, need: Need | None = None) -> None:
        """A secret never falls back to the loudspeaker: the game waits instead."""
        if self.is_ready(need):
            return
        self._room.give_notices()
        self._room.forget_input()
        coin = (need or need_of(self._session.view.cards)) == "yes_no"
        question = Question(
            say("station.lost"),
            "coin" if coin else "waiting",
            keys={"99": "resume"},  # no secret choice looks like this
            calls=("resume",) * coin,
            by_voice=False,
            gathered=lambda: self.is_ready(need),
        )
        if self._talk.ask(question).answer.word == "resume":
            self._session.note(coin=True)
            explain_coin(self._room, self._session.view.cards)
        self._room.give_notices()

    def await_keys(self) -> None:
        """Silence is a pass, so no turn may run out while its keys are unplugged."""
        room = self._room
        until = room.now() + _REPLUGGING_SECONDS
        while room.broken & {"keypad", "number_pad"}:
            if self.has_keys() and room.now() >= until:
                break
            room.next_event(room.now() + 1)
        room.give_notices()
        room.forget_input()

    def has_keys(self) -> bool:
        return bool(self._devices.screens) or self._devices.keys_work()

    def hand_to(self, seat: int) -> None:
        """Nothing shows until he keys his seat. A bare OK might still be the last holder's."""
        room, called = self._room, False
        room.forget_input()
        while True:
            room.give_notices()
            room.say("station.call_again" if called else "station.call", seat=seat)
            called = True
            until = room.now() + _RECALL_SECONDS
            while not room.has_notices() and (event := room.next_event(until)):
                if isinstance(event, Key) and (keyed := room.keys.press(event)) is not None:
                    if keyed_number(room.script, keyed) == seat:
                        return
                    break

    def blank(self) -> PrivateLine:
        """What a decoy shows, so that screens glow and motors buzz all the same."""
        return PrivateLine("nothing", self._room.script.private("nothing"))

    def update_phones(self) -> None:
        if phones := self._devices.phones:
            secrets = self._session.game.state.secrets
            for seat in range(1, self._room.players + 1):
                own = [self._room.script.secret(w) for w in secrets if seat in w.to]
                phones.remember(seat, list(dict.fromkeys(own)))

    def deliver(self, news: News) -> None:
        """Every living seat takes the same time, whether or not there is news for it."""
        room, phones = self._room, self._devices.phones
        alive = self._session.view.alive
        lines = {seat: self._line_for(seat, news.whispers) for seat in alive}
        with_phone = [
            s for s in alive if s in self._devices.with_phone() or not self._devices.outputs
        ]
        seconds = self.telling_seconds(2 if news.id == "role" else 1.5)
        self.update_phones()
        if phones and with_phone:
            if news.id != "role":  # a role is on its card, under cover
                for seat in with_phone:
                    phones.show(seat, lines[seat])
            room.say("station.phones_role" if news.id == "role" else "station.phones_news")
            room.wait(seconds if room.config.quick else seconds + _UNLOCKING_SECONDS)
            for seat in with_phone:
                phones.clear(seat)
        if called := [seat for seat in alive if seat not in with_phone]:
            room.say("station.one_by_one")
        for seat in called:
            self._tell(seat, lines[seat], seconds, "words" if news.id == "role" else None)
        if news.id != "role":
            room.say("station.close_eyes")
        room.forget_input()

    def remind(self, seat: int) -> None:
        """Show a seat its role again. The call is public, so nobody can peek at another's."""
        room, role = self._room, self._session.game.state.roles[seat].id
        room.say("station.look_away", seat=seat)
        line = room.script.secret(Whisper("role", (seat,), role))
        self._tell(seat, line, self.telling_seconds(2), "words")
        room.forget_input()

    def _line_for(self, seat: int, whispers: tuple[Whisper, ...]) -> PrivateLine:
        for whisper in whispers:
            if seat in whisper.to:
                line = self._room.script.secret(whisper)
                others = tuple([other for other in line.sign.seats if other != seat])
                return PrivateLine(line.id, line.text, Sign(line.sign.mark, others, line.sign.word))
        return self.blank()

    def _tell(self, seat: int, line: PrivateLine, seconds: float, need: Need | None) -> None:
        room, told = self._room, False
        while not told:
            self.await_output(need)
            self.hand_to(seat)
            self._devices.show(line)
            self._devices.pulse(line)
            try:
                room.wait(seconds)
            finally:
                self._devices.clear()
            told = not room.has_lost_station()
