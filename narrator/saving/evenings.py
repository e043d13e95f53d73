"""Which saved games make up an evening, and their scoreboard. Nothing but the journals is kept."""

import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from narrator.common.errors import UserError
from narrator.game.scores import Scoreboard
from narrator.saving.folder import is_latest, latest_game, saved_games
from narrator.saving.records import Saved
from narrator.saving.session import Session, peek
from narrator.script.names import Names, identity
from narrator.script.scenes import GAMES_WITHOUT_REPEAT, Scenes
from narrator.script.wording import Script
from narrator.settings.layers import table_settings
from narrator.settings.schema import Config

# A game that starts this long after the last one was played begins a new evening.
BREAK_HOURS = 4

# Journals save notes under these two names.
_SAME_EVENING_NOTE, _SCENES_NOTE = "same_evening", "scenes"

OnDamage = Callable[[UserError], object]


def opening_notes(
    config: Config, journal: Path | None, previous: Session | None = None
) -> dict[str, Any]:
    """The notes of a new game. For a rematch, `previous` is the game before."""
    if previous:
        same_evening = is_latest(previous.journal.path)
        number = previous.notes.get(_SCENES_NOTE, 0) + 1
    else:
        same_evening = evening_goes_on(config)
        number = secrets.randbelow(GAMES_WITHOUT_REPEAT) if journal else len(saved_games())
    return {
        "settings": table_settings(config),
        _SAME_EVENING_NOTE: same_evening,
        _SCENES_NOTE: number if config.seed is None else config.seed,
    }


def scenes_for(notes: dict[str, Any], config: Config, script: Script) -> Scenes:
    """A practice has no scenes, and neither has a game that was saved before there were any."""
    return Scenes(script, None if config.verbosity == "brief" else notes.get(_SCENES_NOTE))


def evening_goes_on(config: Config) -> bool:
    """A box's clock stands still while it is off, so there last week would seem a moment ago."""
    # A game that is saved elsewhere can do without the data folder.
    with suppress(UserError):
        if not config.box and (latest := latest_game()):
            return abs(time.time() - latest.stat().st_mtime) < BREAK_HOURS * 3600
    return False


def read_games(files: Iterable[Path], on_damage: OnDamage = lambda _: None) -> Iterable[Saved]:
    for path in files:
        try:
            yield peek(path)
        except UserError as error:
            on_damage(error)


def latest_evening(on_damage: OnDamage = lambda _: None) -> list[Saved]:
    """Its games in order, the unfinished ones too."""
    games: list[Saved] = []
    for saved in read_games(reversed(saved_games()), on_damage):
        games.insert(0, saved)
        if not saved.notes.get(_SAME_EVENING_NOTE):
            break
    return games


def scoreboard(games: Iterable[Saved], script: Script) -> Scoreboard:
    """A player is known by his name, as it was first written, or else by his seat."""
    board, known = Scoreboard(), dict[str, str]()
    # A file counts once, even if it is named twice or its damaged original also leads to it.
    for saved in {saved.path.resolve(): saved for saved in games}.values():
        if (game := saved.game()).state.winner:
            named = script.with_names(Names.read(saved.notes.get("settings", {}).get("names", ())))
            players = map(named.player, game.state.roles)
            board.add(game, [known.setdefault(identity(player), player) for player in players])
    return board
