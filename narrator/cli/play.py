"""`narrator play`."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click

from narrator.cli.options import DECK, Command, with_settings
from narrator.common.errors import UserError
from narrator.protocol import JsonModerator
from narrator.saving.evenings import opening_notes, scenes_for
from narrator.saving.session import Session
from narrator.script.wording import Script
from narrator.settings.dealer import cards_for, setup_for
from narrator.settings.language import script_for
from narrator.settings.layers import Layer
from narrator.settings.schema import Config
from narrator.settings.sources import SettingSources

TABLE = ("names", "language", "pack", "voice", "blind", "plain", "box", "phones", "host", "port")


def game_options(journal_help: str) -> Callable[[Command], Command]:
    as_json = click.option("--json", "as_json", is_flag=True, help="Talk to a program, in JSON.")
    journal = click.option("--journal", type=click.Path(path_type=Path), help=journal_help)
    return lambda command: as_json(journal(command))


def talk_json(session: Session, config: Config, script: Script) -> None:
    scenes = scenes_for(session.notes, config, script)
    with closing(session):
        JsonModerator(session, script, sys.stdin.buffer, sys.stdout.buffer, scenes).run()


@click.command("play")
@with_settings(*DECK, *TABLE)
@game_options("Save the game in this new file.")
def command(given: Layer, file: Path | None, as_json: bool, journal: Path | None) -> None:
    """Moderate a game of Werewolf, from the deal to the winner."""
    try:
        _play(SettingSources(given, file), as_json, journal)
    except UserError as error:
        if given.get("box", (False,))[0] is True and not as_json:
            from narrator.box.alarm import say_why

            say_why(str(error))
        raise


def _play(sources: SettingSources, as_json: bool, journal: Path | None) -> None:
    config = sources.for_new_game()
    script = script_for(config)
    if as_json:
        session = Session.start(setup_for(config), journal, opening_notes(config, journal))
        talk_json(session, config, script)
        return
    cards_for(config)  # A bad deal is refused before any device is opened.
    from narrator.launch import host_evening

    host_evening(sources, config, script, journal=journal)
