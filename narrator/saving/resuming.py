"""The one way to resume a game, whether by `narrator resume` or by accepting the offer to."""

from pathlib import Path
from typing import NamedTuple

from narrator.common.errors import UserError
from narrator.saving.session import Session
from narrator.settings.dealer import check_names
from narrator.settings.sources import SavedGameSettings, SettingSources


class ResumedGame(NamedTuple):
    session: Session
    settings: SavedGameSettings


def resume_game(path: Path, sources: SettingSources) -> ResumedGame:
    """Flags and variables beat the game's saved settings, which beat the config file."""
    session = Session.resume(path)
    try:
        saved = session.notes.get("settings", {})
        settings = sources.for_saved_game(saved)
        check_names(settings.config, session.view.players)
        if (names := list(settings.config.names)) != saved.get("names", []):
            session.note(settings=saved | {"names": names})  # The scoreboard goes by these.
        return ResumedGame(session, settings)
    except UserError:
        session.close()
        raise
