"""The real moderator on the real devices, with the benchmark for its players."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

from narrator.bench.figures import LeftOutError
from narrator.bench.taps import DubbedMicrophone, TimedOutput
from narrator.common.keys import OK
from narrator.devices.hearing import ears
from narrator.devices.hearing.model import model_folder
from narrator.devices.hearing.sound import RATE, Samples
from narrator.devices.inbox import WallClockInbox
from narrator.devices.opening import open_devices
from narrator.devices.stations.terminal import open_terminal
from narrator.devices.voice import loudspeaker
from narrator.devices.voice.profiles import choose
from narrator.game.cues import Answer, Ask
from narrator.game.engine import Game
from narrator.saving.session import Session
from narrator.settings.dealer import setup_for
from narrator.settings.language import script_for
from narrator.settings.schema import Config
from narrator.table.devices import Devices
from narrator.table.events import Closed, Event, Fault, Heard, Key, Spoken, Unclear
from narrator.table.keys import TERMINAL
from narrator.table.moderator import Moderator
from narrator.table.ports import Inbox
from narrator.table.room import Room, Stopped
from narrator.table.talk import Talk

PATIENCE_SECONDS = 90.0
_GLANCE_SECONDS = 0.02


class _Sifted:
    """An inbox that drops mishearings, which would take the game elsewhere."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox, self.now, self.post = inbox, inbox.now, inbox.post
        self.expected: Heard | None = None
        self.said: list[str] = []  # the ids of this game's lines
        self.fault: Fault | None = None

    def next(self, until: float | None) -> Event | None:
        while isinstance(event := self._inbox.next(until), Heard | Unclear):
            if event == self.expected:
                self.expected = None
                break
        if isinstance(event, Spoken):
            self.said.append(event.line.id)
        elif isinstance(event, Fault):
            self.fault = event
        return event


class Stage(ExitStack):
    """Only for a process of its own: the taps stay in place. With `plain`, it is the baseline."""

    def __init__(self, config: Config, plain: bool) -> None:
        super().__init__()
        self._config, script = config, script_for(config)
        if plain:
            devices = self._open_plain()
        else:
            vars(loudspeaker)["AudioOutput"] = self._open_output
            vars(ears)["Microphone"] = self._open_microphone
            devices = open_devices(config, script, self)
        self.inbox = devices.inbox = _Sifted(devices.inbox)
        self.loudspeaker = devices.loudspeaker
        self._talk = Talk(Room(devices, config, script))
        self._moderator = threading.Thread()

    def _open_output(self, *arguments: Any) -> TimedOutput:
        self.output = TimedOutput(*arguments)
        return self.output

    def _open_microphone(self, *arguments: Any) -> DubbedMicrophone:
        self.microphone = DubbedMicrophone(*arguments)
        return self.microphone

    def _open_plain(self) -> Devices:
        from narrator.bench.plain import PlainEars, PlainLoudspeaker

        config, inbox = self._config, WallClockInbox()
        output = self.enter_context(
            closing(self._open_output(inbox.post, "speaker", config.speaker))
        )
        model = model_folder(config.language, config.vosk_model)
        hearing = PlainEars(inbox.post, model, config.microphone)
        self.microphone = self.enter_context(closing(hearing.microphone))
        voice = PlainLoudspeaker(inbox.post, choose(config.language, config.voice), output)
        terminal = self.enter_context(closing(open_terminal(inbox.post, plain=False)))
        return Devices(inbox, voice, hearing, terminal, (terminal,))

    @property
    def playing(self) -> bool:
        return self._moderator.is_alive()

    def begin_at(self, ask: str) -> Game:
        """Moderate a new game from the first such question on, leaving any other game."""
        if self.playing:
            self.inbox.post(Closed())
            self.hurry(lambda: not self.playing)
        with closing(Session.start(setup_for(self._config), None, {})) as early:
            while not (isinstance(cue := early.next(), Ask) and cue.id == ask):
                if isinstance(cue, Ask):
                    early.answer(hasty(early.game, cue))
        session = Session.resume(early.journal.path)

        def moderate() -> None:
            with closing(session), suppress(Stopped):
                Moderator(self._talk, session).run()

        self.inbox.said.clear()
        self._moderator = threading.Thread(target=moderate, daemon=True)
        self._moderator.start()
        return session.game

    def settle(self, line: str) -> None:
        """Wait until that line has been said, and nothing is left to render ahead."""
        self.hurry(lambda: line in self.inbox.said)
        if isinstance(self.loudspeaker, loudspeaker.SoundCardLoudspeaker):
            self.loudspeaker.wait_prepared()

    def say(self, sound: Samples, answer: str | None = None) -> None:
        """The moderator acts on nothing that he hears but this answer."""
        self.until(lambda: self.microphone.rate > 0)
        if self.microphone.rate != RATE:
            import soxr

            sound = soxr.resample(sound, RATE, self.microphone.rate)
        self.inbox.expected = Heard(answer) if answer else None
        self.microphone.dub(sound)

    def key(self, text: str) -> float:
        """Key it in. Returns when OK was pressed."""
        for character in text:
            self.inbox.post(Key(TERMINAL, character))
        time.sleep(0.1)
        pressed_at = time.monotonic()
        self.inbox.post(Key(TERMINAL, OK))
        return pressed_at

    def hurry(self, condition: Callable[[], bool]) -> None:
        """Cut every line short until then."""

        def hushing() -> bool:
            if not (met := condition()):
                self.loudspeaker.hush()
            return met

        self.until(hushing)

    def within(self, seconds: float, condition: Callable[[], bool]) -> bool:
        limit = time.monotonic() + seconds
        while not (met := condition()) and time.monotonic() < limit:
            if fault := self.inbox.fault:
                raise LeftOutError(f"the {fault.part.replace('_', ' ')} failed: {fault.detail}")
            time.sleep(_GLANCE_SECONDS)
        return met

    def until(self, condition: Callable[[], bool]) -> None:
        if not self.within(PATIENCE_SECONDS, condition):
            raise LeftOutError(f"the game stood still after the lines {self.inbox.said[-2:]}")


def hasty(game: Game, ask: Ask) -> Answer:
    """Towards the wolves' quickest win: the good are killed and exiled, and no more."""
    good = [seat for seat in ask.seats if game.state.roles[seat].side != "wolf"]
    if good and ask.id in ("wolves.kill", "exile.vote"):
        return Answer(seats=(good[-1],))
    idle = [word for word in ("done", "pass", "no", *ask.words) if word in ask.words]
    return Answer(idle[0]) if idle else Answer(seats=ask.seats[: ask.fewest])
