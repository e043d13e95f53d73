"""`narrator recap`."""

from pathlib import Path

import click

from narrator.cli.options import warn_of_lost_pack, with_settings
from narrator.cli.output import show
from narrator.common.errors import UserError
from narrator.game.cues import LineKind
from narrator.game.opening import who_was_who
from narrator.game.story import story
from narrator.saving.folder import latest_game
from narrator.saving.opinions import opinions_in
from narrator.saving.session import peek
from narrator.settings.layers import Layer
from narrator.settings.sources import SettingSources


@click.command("recap")
@with_settings("names", "language", "pack")
@click.option("--journal", type=click.Path(path_type=Path), help="By default, the latest game.")
@click.argument("saved", required=False, type=click.Path(path_type=Path), metavar="[FILE]")
def command(given: Layer, file: Path | None, journal: Path | None, saved: Path | None) -> None:
    """Tell who was who in a finished game, and what happened each night."""
    if not (path := journal or saved or latest_game()):
        raise UserError("there is no saved game to tell")
    written = peek(path)
    sources, roles = SettingSources(given, file), written.setup.definitions
    settings = sources.for_saved_game(written.notes.get("settings", {}), roles)
    game = written.game()
    if game.state.winner is None:
        raise UserError(f"{path}: this game is not finished, so its secrets stay untold")
    warn_of_lost_pack(settings)
    for cue in (*who_was_who(game.state), *story(game, opinions_in(written.notes))):
        if cue.kind is LineKind.HEADING:
            show("")
        show(settings.script.line(cue).text)
