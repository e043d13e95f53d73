"""The standing commands, as the spoken moderator carries them out."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Say, say
from narrator.game.record import PublicRecord
from narrator.game.view import PublicView
from narrator.script.commands import Commands
from narrator.script.lines import PublicLine
from narrator.settings.schema import FASTEST_RATE, SLOWEST_RATE
from narrator.table.dialogue.question import Question, Reply, Timer, hints, time_left
from narrator.table.public_game import PublicGame
from narrator.table.room import Room

# Each command changes one setting by a step, between a lowest and a highest value.
_SOUND_COMMANDS = {
    "louder": ("volume", 0.1, 0.1, 1.0),
    "softer": ("volume", -0.1, 0.1, 1.0),
    "faster": ("rate", 0.25, SLOWEST_RATE, FASTEST_RATE),
    "slower": ("rate", -0.25, SLOWEST_RATE, FASTEST_RATE),
    "earpiece_faster": ("earpiece_rate", 0.25, SLOWEST_RATE, FASTEST_RATE),
    "earpiece_slower": ("earpiece_rate", -0.25, SLOWEST_RATE, FASTEST_RATE),
}


class Interruption(Exception):
    """A command that ends the open question: an undo, a warning or a removal."""

    def __init__(self, command: Answer) -> None:
        self.command = command


class DealAbandoned(Exception):
    """The table gives up a game before its first night, to deal again or to change something."""

    def __init__(self, to_set_up: bool) -> None:
        self.to_set_up = to_set_up


def pause_question() -> Question:
    return Question(say("command.paused"), hint="paused", calls=("resume",), keys={"": "resume"})


class SpokenCommands(Commands):
    """The commands that are given while one question is open."""

    def __init__(
        self,
        room: Room,
        question: Question,
        ask: Callable[[Question], Reply],
        game: PublicGame | None,
        in_play: bool,
    ) -> None:
        self._room, self._question, self._ask = room, question, ask
        self._game, self._in_play = game, in_play

    def recite(self, lines: Iterable[Say | PublicLine]) -> None:
        self._room.announcer.recite(lines)

    def recall(self, earlier: bool) -> list[PublicLine]:
        """The question itself is left out if it is about to be put again."""
        announcer, question = self._room.announcer, self._question
        lines = announcer.transcript.recall(earlier) if question.of_game else []
        asked = announcer.worded(question.cue)
        return [line for line in lines if line != asked or question.speaker]

    def help(self) -> list[Say]:
        lines = [*hints(self._room, self._question), say("help.keys")]
        return [*lines, say("help.voice")] if self._room.devices.can_hear else lines

    def view(self) -> PublicView:
        if not self._room.screens.view:
            raise Refused("not_now")
        return self._room.screens.view

    def record(self) -> PublicRecord:
        if not (self._game and self._room.screens.view):
            raise Refused("not_now")
        return self._game.record

    def undo(self) -> None:
        raise Interruption(Answer("undo")) if self._in_play else Refused("no_undo")

    def give_order(self, order: Answer) -> None:
        raise Interruption(order) if self._in_play else Refused("not_now")

    def table_commands(self) -> Mapping[str, Callable[[], None]]:
        sound = {word: partial(adjust_sound, self._room, word) for word in _SOUND_COMMANDS}
        timer = {"more_time": self._add_time, "time_left": self._tell_time}
        return {"pause": self._pause, **timer, **sound}

    def _pause(self) -> None:
        self._ask(pause_question())
        self._room.notices.pause_wanted = False  # The host may have asked again meanwhile.

    def _timer(self) -> Timer:
        if not self._question.timer:
            raise Refused("no_timer")
        return self._question.timer

    def _tell_time(self) -> None:
        self._room.announcer.say(time_left(self._timer().seconds_left))

    def _add_time(self) -> None:
        timer = self._timer()
        timer.seconds_left += timer.extra_seconds
        timer.warnings = timer.warnings or [timer.extra_seconds // 3]
        self._room.say("timer.more", count=timer.extra_seconds)


def adjust_sound(room: Room, command: str) -> None:
    key, step, lowest, highest = _SOUND_COMMANDS[command]
    before = getattr(room.config, key)
    value = round(min(highest, max(lowest, before + step)), 2)
    room.preferences.keep(**{key: value})
    room.say("command.limit" if value == before else "command.adjusted")
