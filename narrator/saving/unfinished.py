"""Finding the games that can go on, and describing them by announced facts alone."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from narrator.common.errors import UserError
from narrator.game.view import public_view
from narrator.saving.evenings import OnDamage
from narrator.saving.folder import is_latest, last_played, latest_game, number_of, saved_games
from narrator.saving.journal import Damaged
from narrator.saving.records import Saved, saved_from
from narrator.saving.session import peek
from narrator.script.names import Names
from narrator.script.wording import Script

_NAMES_TOLD = 3  # These are enough to know a table by.


class UnfinishedGame(NamedTuple):
    """It holds no secret. For a damaged game, it tells of the last good line."""

    path: Path
    players: int
    names: tuple[str, ...]
    night: int
    dark: bool
    is_damaged: bool

    def stage(self, script: Script) -> str:
        if not self.night:
            return script.term("unfinished.deal")
        return script.term("unfinished.night" if self.dark else "unfinished.day", number=self.night)

    def table(self, script: Script) -> str:
        if self.names:
            return script.term("unfinished.named", count=self.players, players=self.names)
        return script.term("unfinished.unnamed", count=self.players)

    def summary(self, script: Script) -> str:
        game = script.term("unfinished.summary", table=self.table(script), stage=self.stage(script))
        return script.term("unfinished.marked_damaged", game=game) if self.is_damaged else game


def described(saved: Saved, is_damaged: bool = False) -> UnfinishedGame:
    view = public_view(saved.game())
    listed = Names.read(saved.notes.get("settings", {}).get("names", ())).listed
    names = tuple(name.written for name in listed if name.written)[:_NAMES_TOLD]
    return UnfinishedGame(saved.path, view.players, names, view.night, view.dark, is_damaged)


def unfinished_game(path: Path) -> UnfinishedGame | None:
    """None if it is over. Raises `UserError` if none of it can be opened."""
    try:
        saved, is_damaged = peek(path), False
    except Damaged as damage:
        if not damage.records:
            raise
        saved, is_damaged = saved_from(damage.path, damage.records), True
    return None if saved.is_over else described(saved, is_damaged)


def unfinished_games(
    on_damage: OnDamage = lambda _: None, among_last: int | None = None
) -> Iterator[UnfinishedGame]:
    """Those in the data folder, the newest first."""
    for path in saved_games()[::-1][:among_last]:
        try:
            if game := unfinished_game(path):
                yield game
        except UserError as error:
            on_damage(error)


def interrupted_game() -> UnfinishedGame | None:
    """The game that a new one would bury. A table that began a later one has declined the rest."""
    paths = dict.fromkeys(filter(None, (last_played(), latest_game())))
    return next(filter(None, map(unfinished_game, paths)), None)


def resume_command(path: Path, stays_latest: bool = True) -> str:
    if stays_latest and is_latest(path):
        return "narrator resume"
    if (number := number_of(path)) is not None:
        return f"narrator resume {number}"
    return f"narrator resume --journal {shlex.quote(str(path))}"


def reminder(game: UnfinishedGame, script: Script) -> str:
    command = resume_command(game.path, stays_latest=False)
    return script.term("unfinished.reminder", game=game.summary(script), command=command)
