"""The one way to resume a game, whether by `narrator resume` or by accepting the offer to."""

from pathlib import Path
from typing import NamedTuple

from narrator.common.errors import UserError
from narrator.saving.session import Session
from narrator.settings.sources import SavedGameSettings, SettingSources


class ResumedGame(NamedTuple):
    session: Session
    settings: SavedGameSettings


def resume_game(path: Path, sources: SettingSources) -> ResumedGame:
    """Flags and variables beat the game's saved settings, which beat the config file."""
    session = Session.resume(path)
    try:
        return ResumedGame(session, sources.for_saved_game(session.notes.get("settings", {})))
    except UserError:
        session.close()
        raise
