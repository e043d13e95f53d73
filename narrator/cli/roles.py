"""`narrator roles`."""

from itertools import groupby

import click

from narrator.cli.options import with_config
from narrator.cli.output import show
from narrator.common.errors import UserError
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from narrator.reference import Entry, entries, entries_named, suggested_decks
from narrator.script.wording import Script
from narrator.settings.language import script_for
from narrator.settings.schema import Config


@click.command("roles")
@with_config("language", "pack", "rules")
@click.option(
    "--suggest",
    "players",
    type=click.IntRange(FEWEST_PLAYERS, MOST_PLAYERS),
    metavar="PLAYERS",
    help="Suggest decks for this many players instead.",
)
@click.argument("name", nargs=-1, metavar="[NAME]")
def command(config: Config, players: int | None, name: tuple[str, ...]) -> None:
    """Explain every role, board, rule set and house rule, or the one that is named."""
    script = script_for(config)
    if players and name:
        raise UserError("give a NAME or --suggest, and not both")
    if players:
        for deck, command_line in suggested_decks(script, config, players):
            show(deck)
            show(f"  {command_line}")
        return
    if name:
        for entry in entries_named(" ".join(name), script, config):
            _show(script, entry, "", in_full=True)
        return
    for section, listed in groupby(list(entries(script, config)), lambda entry: entry.section):
        show(script.term(f"reference.{section}"), bold=True)
        for entry in listed:
            _show(script, entry, "  ", in_full=section in ("settings", "own_boards"))
        show("")
    show(script.term("reference.hint"))


def _show(script: Script, entry: Entry, indent: str, in_full: bool) -> None:
    others = [name for name in dict.fromkeys((entry.id, *entry.aliases)) if name != entry.name]
    title = entry.name
    if others:
        title = script.term("reference.heading", name=title, id=", ".join(others))
    show(indent + script.term("reference.entry", name=title, text=entry.text))
    for detail in entry.details if in_full else ():
        show(f"{indent}  {detail}")
