"""The one dispatcher of standing commands, for the spoken moderator and for the JSON one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from narrator.game.cues import ORDERS, Answer, Say, say
from narrator.game.view import PublicView, roles_in_play, status
from narrator.script.lines import PublicLine

REMINDERS = ("out_of_turn", "dead_silent", "no_gestures")


class Commands(ABC):
    """What each command means. A moderator supplies the ways to carry it out."""

    def obey(self, command: Answer) -> None:
        """Raises `Refused` if the command cannot be carried out now."""
        word = command.word
        if word == "undo":
            self.undo()
        elif word in ORDERS:
            self.give_order(command)
        elif word in ("repeat", "earlier"):
            self.recite(self.recall(earlier=word == "earlier"))
        elif word == "help":
            self.recite(self.help())
        elif carry_out := self.table_commands().get(word):
            carry_out()
        else:
            self.recite(_lines_about_game(word, self.view()))

    @abstractmethod
    def recite(self, lines: Iterable[Say | PublicLine]) -> None: ...

    @abstractmethod
    def recall(self, earlier: bool) -> list[PublicLine]: ...

    @abstractmethod
    def help(self) -> list[Say]: ...

    @abstractmethod
    def view(self) -> PublicView: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def give_order(self, order: Answer) -> None:
        """Warn or remove a player."""

    def table_commands(self) -> Mapping[str, Callable[[], None]]:
        """Those that need a loudspeaker or a clock. A moderator with neither ignores them."""
        return {}


def _lines_about_game(command: str, view: PublicView) -> Iterable[Say]:
    if command == "status":
        return status(view)
    if command == "roles":
        return roles_in_play(view)
    return [say(f"discipline.{command}")] if command in REMINDERS else []
