"""Players at simulated devices, who answer the real moderator after a time for thought."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from narrator.bots.moderating import game_moderator
from narrator.bots.simulated_devices import (
    SimulatedClock,
    SimulatedEars,
    SimulatedLoudspeaker,
    SimulatedOutput,
    SimulatedPhones,
    speaking_seconds,
)
from narrator.common.keys import OK
from narrator.game.cues import PASS, YES, Answer, Ask, say
from narrator.game.engine import Game
from narrator.game.night_preview import NightPreview
from narrator.game.spare_cards import spare_cards_of
from narrator.saving.evenings import opening_notes
from narrator.saving.session import Session
from narrator.script.lines import PrivateLine, PublicLine
from narrator.script.wording import Script
from narrator.settings.dealer import setup_for
from narrator.settings.language import script_for
from narrator.settings.schema import Config
from narrator.table.devices import Devices
from narrator.table.events import Heard, Key, Tapped
from narrator.table.page_views import Prompt
from narrator.table.ports import Sound
from narrator.table.room.inputs import Stopped

Policy = Callable[[Game], Answer]  # It answers the game's open question.

_KEYS = {"yes": "1", "no": "0", "pass": "0", "done": "", "clockwise": "1", "counterclockwise": "2"}
_QUESTIONS = ("ask.", "vote.result", "speech.go_on")
_GIFT_KEYS = {"check": "01", "poison": "02", "gun": "03"}


def keyed(answer: Answer, game: Game | None = None) -> str:
    """An answer as a keypad takes it. A card's key can be told only from the game that asks."""
    if game and game.ask and answer.word in game.ask.cards:
        cards = spare_cards_of(game.state, game.state.roles[game.ask.to[0]].id)
        return str([*dict.fromkeys(cards)].index(answer.word) + 1)
    word = (_KEYS | _GIFT_KEYS)[answer.word] if answer.word else ""
    return "".join(f"{seat:02}" for seat in answer.seats) + word


def asked_in_wave(session: Session, script: Script, seat: int, shown: str) -> Game | None:
    """A copy of the game at the question that a seat is shown, or None if it is a look-alike."""
    for window, ask in NightPreview(session.game, session.held).asks.items():
        if seat in ask.to and shown.startswith(script.line(say(window), session.view.night).text):
            game = session.game.copy()
            game.ask = ask
            return game
    return None


class Said(NamedTuple):
    at: float
    line: PublicLine


class SimulatedTable:
    """One game. Of a pack at one station, one wolf keys the pick that they have pointed at."""

    def __init__(
        self,
        config: Config,
        policy: Policy,
        thinking: Callable[[int], float],
        *,
        with_phones: bool = False,
    ) -> None:
        self._config, self._policy, self._thinking = config, policy, thinking
        self._script, self._setup = script_for(config), setup_for(config)
        self._clock = clock = SimulatedClock(self._answer_aloud)
        self._output = SimulatedOutput("speech" if config.blind else "screen", self._see)
        seats = range(1, len(self._setup.roles) + 1)
        self._devices = Devices(
            clock,
            SimulatedLoudspeaker(clock, self._hear, self._hear_sound),
            SimulatedEars(),
            displays=() if config.blind else (self._output,),
            earpiece=self._output if config.blind else None,
            phones=SimulatedPhones(seats, self._tap) if with_phones else None,
        )
        self.said: list[Said] = []
        self.answered: list[float] = []  # Public answers were given at these times.
        self.prompted: list[float] = []  # The shared station asked a secret question at these.
        self._unanswered: PublicLine | None = None
        self._holder, self._dawns = 0, 0

    def play(self, nights: int) -> "SimulatedTable":
        """It stops at the end of that many nights, if the game lasts so long."""
        self._dawns = nights
        with tempfile.TemporaryDirectory() as folder:
            journal = Path(folder, "game.jsonl")
            self._session = Session.start(
                self._setup, journal, opening_notes(self._config, journal)
            )
            game_moderator(self._devices, self._config, self._script)(self._session)
        return self

    def _hear_sound(self, sound: Sound) -> None: ...

    def _hear(self, line: PublicLine) -> None:
        self.said.append(Said(self._clock.time, line))
        if not line.id.startswith("hint."):
            self._unanswered = line
        self._dawns -= line.id == "dawn.wake"
        if not self._dawns:
            raise Stopped

    def _answer_aloud(self) -> None:
        line, self._unanswered = self._unanswered, None
        if line and line.id == "station.call":
            alive = self._session.view.alive
            self._holder = next(seat for seat in alive if self._call_for(seat) == line.text)
            self._key(str(self._holder), self._thinking(self._holder))
        elif line and (answer := self._public_answer(line.id)):
            self.answered.append(self._clock.time)
            self._clock.post(Heard(str(answer)), self._thinking(0))

    def _call_for(self, seat: int) -> str:
        call = self._script.line(say("station.call", seat=seat), self._session.view.night)
        return self._script.names.respell(call.text)

    def _public_answer(self, line: str) -> Answer | None:
        if line.startswith("read_back."):
            return YES
        if line in ("list.more", "vote.own_stations"):
            return Answer("done")
        # Nobody withdraws, and silence says so.
        if line == "ask.sheriff.withdraw" or not line.startswith(_QUESTIONS):
            return None
        ask = self._session.game.ask
        return Answer("done") if ask and ask.claims else self._policy(self._session.game)

    def _see(self, line: PrivateLine) -> None:
        if line.id != "prompt":
            return
        self.prompted.append(self._clock.time)
        game: Game | None = self._session.game
        if self._config.station == "round":
            game = asked_in_wave(self._session, self._script, self._holder, line.text)
        ask: Ask | None = game.ask if game else None
        seat = ask.to[0] if ask and ask.to else self._holder
        # Through an earpiece, he has to hear his secret before he can think about it.
        secrets = [told.text for told in self._output.showing if not told.passing]
        listening = sum(map(speaking_seconds, secrets)) / self._config.earpiece_rate
        after = self._thinking(seat) + (listening if self._config.blind else 0)
        self._key(keyed(self._policy(game) if game and ask else PASS, game), after)

    def _key(self, digits: str, after: float) -> None:
        """He gives up if his turn has ended by then."""
        showing = self._output.showing

        def press() -> None:
            for key in (*digits, OK) if showing is self._output.showing else ():
                self._clock.post(Key("keypad", key))

        self._clock.post(press, after)

    def _tap(self, seat: int, prompt: Prompt) -> None:
        if self._session.view.dark:
            game = asked_in_wave(self._session, self._script, seat, prompt.text)
            answer = str(self._policy(game)) if game else prompt.options[-1].answer
            self._clock.post(Tapped(seat, prompt.id, answer), self._thinking(seat))
