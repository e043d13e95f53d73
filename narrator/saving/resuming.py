"""The one way to resume a game, whether by `narrator resume` or by accepting the offer to."""

from pathlib import Path
from typing import NamedTuple

from narrator.common.errors import UserError
from narrator.saving.folder import is_last_played, number_of, remember_played
from narrator.saving.journal import Damaged
from narrator.saving.recovery import recover
from narrator.saving.session import Session
from narrator.settings.dealer import check_names
from narrator.settings.sources import SavedGameSettings, SettingSources


class ResumedGame(NamedTuple):
    session: Session
    settings: SavedGameSettings
    is_recovered: bool  # It has just been copied from a damaged file, so some play may be lost.
    is_older: bool  # Another game has been played since, perhaps by other people.


def resume_game(path: Path, sources: SettingSources, may_recover: bool = False) -> ResumedGame:
    """Flags and variables beat the game's saved settings, which beat the config file."""
    try:
        session, is_recovered = Session.resume(path), False
    except Damaged as damage:
        if not (may_recover and damage.records):
            raise
        session, is_recovered = Session.resume(recover(damage)), True
    try:
        saved = session.notes.get("settings", {})
        settings = sources.for_saved_game(saved, session.game.setup.definitions)
        check_names(settings.config, session.view.players)
        if (names := list(settings.config.names)) != saved.get("names", []):
            session.note(settings=saved | {"names": names})  # The scoreboard goes by these.
        path = session.journal.path
        if is_older := number_of(path) is not None and not is_last_played(path):
            remember_played(path)
        return ResumedGame(session, settings, is_recovered, is_older)
    except UserError:
        session.close()
        raise
