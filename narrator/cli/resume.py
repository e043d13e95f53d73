"""`narrator resume`."""

from pathlib import Path

import click

from narrator.cli.options import warn_of_lost_pack, with_settings
from narrator.cli.play import TABLE, game_options, talk_json
from narrator.common.errors import UserError
from narrator.saving.resuming import resume_game
from narrator.saving.session import latest_game
from narrator.settings.layers import Layer
from narrator.settings.sources import SettingSources


@click.command("resume")
@with_settings(*TABLE)
@game_options("The saved game. By default, the latest.")
def command(given: Layer, file: Path | None, as_json: bool, journal: Path | None) -> None:
    """Continue a saved game at the question where it stopped."""
    if not (path := journal or latest_game()):
        raise UserError("there is no saved game; start one with `narrator play`")
    sources = SettingSources(given, file)
    session, settings = resumed = resume_game(path, sources)
    if as_json:
        warn_of_lost_pack(settings)
        talk_json(session, settings.config, settings.script)
        return
    from narrator.launch import host_evening

    host_evening(sources, settings.config, settings.script, resumed=resumed)
