"""The saved games in the data folder.

They are numbered and not dated, because a Pi's clock does not outlive a power cut. A recovered copy
keeps the number of its damaged original, and stands in its place.
"""

import re
from contextlib import suppress
from pathlib import Path

from narrator.common import paths
from narrator.common.errors import UserError
from narrator.common.files import write_whole

RECOVERED = ".recovered-"
_NAME = re.compile(rf"game-([0-9]{{4,}})(?:{re.escape(RECOVERED)}[0-9a-f]{{8}})*\.jsonl")
_LAST_RESUMED = "last-resumed"


def numbered_games() -> dict[int, Path]:
    """The oldest comes first. A file whose first record could not be written holds no game."""
    return {number: path for number, (path, has_content) in _files().items() if has_content}


def saved_games() -> list[Path]:
    return list(numbered_games().values())


def latest_game() -> Path | None:
    return next(reversed(saved_games()), None)


def next_game() -> Path:
    return _folder() / f"game-{max(_files(), default=0) + 1:04}.jsonl"


def number_of(path: Path) -> int | None:
    """None for a game that is saved elsewhere."""
    found = _NAME.fullmatch(path.name)
    return int(found[1]) if found and path.parent.resolve() == _folder().resolve() else None


def is_latest(path: Path) -> bool:
    return number_of(path) is not None and path == latest_game()


def last_played() -> Path | None:
    """The latest game, unless an older one has been resumed since that began."""
    games = numbered_games()
    with suppress(OSError, ValueError, KeyError):
        resumed, latest_then = map(int, (paths.home() / _LAST_RESUMED).read_bytes().split())
        if latest_then == max(games):
            return games[resumed]
    return next(reversed(games.values()), None)


def is_last_played(path: Path) -> bool:
    return (last := last_played()) is not None and number_of(last) == number_of(path)


def remember_played(path: Path) -> None:
    """A game can go on without this, so a full disk is no error."""
    numbers = f"{number_of(path)} {max(numbered_games(), default=0)}\n"
    with suppress(OSError):
        write_whole(paths.home() / _LAST_RESUMED, numbers.encode())


def _folder() -> Path:
    return paths.home() / "games"


def _files() -> dict[int, tuple[Path, bool]]:
    """By number, the game's file and whether it holds anything."""
    folder, files = _folder(), {}
    try:
        # A copy has a longer name than its original, so it comes later and takes its place.
        for path in sorted(folder.iterdir(), key=lambda path: (len(path.name), path.name)):
            if found := _NAME.fullmatch(path.name):
                files[int(found[1])] = path, path.is_file() and path.stat().st_size > 0
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise UserError(f"{folder}: the saved games cannot be read: {error.strerror}") from None
    return dict(sorted(files.items()))
