"""The one dispatcher of standing commands, for the spoken moderator and for the JSON one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from narrator.game import record
from narrator.game.answers import Refused
from narrator.game.cues import ORDERS, Answer, Say, say
from narrator.game.record import PublicRecord
from narrator.game.view import PublicView, roles_in_play, status
from narrator.script.lines import PublicLine
from narrator.script.sentences import ABOUT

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
            self.recite(self._lines_about_game(command))

    def _lines_about_game(self, command: Answer) -> Iterable[Say]:
        word, _, role = command.word.partition(" ")
        if word == ABOUT:
            return [say("status.sheriff_does") if role == "sheriff" else say(f"about.{role}")]
        if word == "my_role":  # A table that has a private output has answered this already.
            raise Refused("no_reminder")
        view = self.view()
        match word:
            case "status":
                return status(view)
            case "roles":
                return roles_in_play(view)
            case "who_sheriff" if view.sheriff:
                return [say("status.sheriff", seat=view.sheriff)]
            case "who_sheriff":
                return [say("status.no_sheriff")]
            case "whose_turn":
                return [record.whose_turn(self.record())]
            case "time_left":
                raise Refused("no_timer")
            case "last_vote" if command.seat:
                return record.votes_of_day(self.record(), command.seat)
            case "yesterdays_vote" if view.night > 1:
                return record.votes_of_day(self.record(), view.night - 1)
            case "last_vote" | "yesterdays_vote":
                return record.last_vote(self.record())
            case "how_to_win":
                return record.how_to_win(self.record())
        return [say(f"discipline.{word}")] if word in REMINDERS else []

    @abstractmethod
    def recite(self, lines: Iterable[Say | PublicLine]) -> None: ...

    @abstractmethod
    def recall(self, earlier: bool) -> list[PublicLine]: ...

    @abstractmethod
    def help(self) -> list[Say]: ...

    @abstractmethod
    def view(self) -> PublicView: ...

    @abstractmethod
    def record(self) -> PublicRecord: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def give_order(self, order: Answer) -> None:
        """Warn or remove a player."""

    def table_commands(self) -> Mapping[str, Callable[[], None]]:
        """Those that need a loudspeaker or a clock. A moderator with neither ignores them."""
        return {}
