"""`narrator recap`."""

from pathlib import Path

import click

from narrator.cli.options import with_settings
from narrator.common.errors import UserError
from narrator.game.opening import roll_of_roles
from narrator.game.story import story
from narrator.saving.session import latest_game, peek
from narrator.settings.language import script_for
from narrator.settings.layers import Layer, load_config


@click.command("recap")
@with_settings("language", "pack")
@click.option("--journal", type=click.Path(path_type=Path), help="By default, the latest game.")
@click.argument("saved", required=False, type=click.Path(path_type=Path), metavar="[FILE]")
def command(given: Layer, file: Path | None, journal: Path | None, saved: Path | None) -> None:
    """Tell who was who in a finished game, and what happened each night."""
    if not (path := journal or saved or latest_game()):
        raise UserError("there is no saved game to tell")
    written = peek(path)
    script = script_for(load_config(given, file, written.notes.get("settings")))
    game = written.game()
    if game.state.winner is None:
        raise UserError(f"{path}: this game is not finished, so its secrets stay untold")
    for cue in (*roll_of_roles(game.state), *story(game)):
        gap = "\n" * (cue.id in ("story.night", "story.day"))
        click.echo(gap + script.public(*cue).text)
