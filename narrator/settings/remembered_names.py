"""The names of the last table, which are offered again on the next evening."""

from contextlib import suppress
from pathlib import Path

from narrator.common import paths
from narrator.common.errors import UserError
from narrator.common.files import read_text, write_whole
from narrator.game.rules import MOST_PLAYERS
from narrator.script.names import BadName, Names


def remember_names(names: Names) -> None:
    """With no names, the last ones are forgotten. A full disk costs only the remembering."""
    with suppress(OSError):
        if names:
            write_whole(_file(), "".join(f"{entry}\n" for entry in names.entries).encode())
        else:
            _file().unlink(missing_ok=True)


def remembered_names() -> Names:
    try:
        return Names.read(read_text(_file()).strip().split("\n")[:MOST_PLAYERS])
    except (UserError, BadName):
        return Names()


def _file() -> Path:
    return paths.home() / "last-names"
