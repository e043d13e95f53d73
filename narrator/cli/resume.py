"""`narrator resume`."""

from pathlib import Path

import click

from narrator.cli.options import with_settings
from narrator.cli.play import TABLE, game_options, talk_json
from narrator.common.errors import UserError
from narrator.saving.session import Session, latest_game
from narrator.settings.language import script_for
from narrator.settings.layers import Layer, load_config


@click.command("resume")
@with_settings(*TABLE)
@game_options("The saved game. By default, the latest.")
def command(given: Layer, file: Path | None, as_json: bool, journal: Path | None) -> None:
    """Continue a saved game at the question where it stopped."""
    if not (path := journal or latest_game()):
        raise UserError("there is no saved game; start one with `narrator play`")
    session = Session.resume(path)
    config = load_config(given, file, session.notes.get("settings"))
    script = script_for(config)
    if as_json:
        talk_json(session, script)
        return
    from narrator.launch import host_evening

    host_evening(config, script, None, session)
