"""`narrator scores`."""

from pathlib import Path

import click

from narrator.cli.options import with_config
from narrator.cli.output import complain, show
from narrator.common import paths
from narrator.common.errors import UserError
from narrator.common.text import in_columns
from narrator.saving.evenings import latest_evening, read_games, scoreboard
from narrator.saving.folder import saved_games
from narrator.saving.session import peek
from narrator.script.scoreboard import honours, rows, totals
from narrator.settings.language import script_for
from narrator.settings.schema import Config


@click.command("scores")
@with_config("language", "pack")
@click.option("--all", "every_evening", is_flag=True, help="Count every saved game.")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
def command(config: Config, every_evening: bool, files: tuple[Path, ...]) -> None:
    """Print the scoreboard of the latest evening, or of the saved games that are named."""
    script = script_for(config)
    if files:
        games = [peek(path) for path in files]
    else:
        paths.check_home("games")
        games = list(read_games(saved_games(), _warn)) if every_evening else latest_evening(_warn)
    if not (board := scoreboard(games, script)).games:
        show(script.public("scores.none", {}).text)
        return
    show(*(script.line(cue).text for cue in totals(board)), "")
    headings, *players = in_columns(rows(script, board))
    show(headings, bold=True)
    show(*players)
    if earned := [script.line(cue).text for cue in honours(board)]:
        show("", *earned)


def _warn(error: UserError) -> None:
    complain(f"{error}; it is not counted")
