"""`narrator resume`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from narrator.cli.options import warn_of_lost_pack, with_settings
from narrator.cli.output import complain, show
from narrator.cli.play import TABLE, game_options, is_terminal, talk_json
from narrator.common.errors import UserError
from narrator.saving.folder import is_latest, latest_game, number_of, numbered_games
from narrator.saving.journal import Damaged
from narrator.saving.resuming import ResumedGame, resume_game
from narrator.saving.unfinished import (
    UnfinishedGame,
    interrupted_game,
    resume_command,
    unfinished_game,
    unfinished_games,
)
from narrator.script.wording import Script
from narrator.settings.layers import Layer
from narrator.settings.sources import SettingSources


@click.command("resume")
@with_settings(*TABLE)
@game_options("The saved game. By default, the latest.")
@click.option("--list", "only_list", is_flag=True, help="List the unfinished games, by number.")
@click.option("--recover", is_flag=True, help="Go on with a damaged game, in a copy.")
@click.argument("number", required=False, type=int)
def command(
    given: Layer,
    file: Path | None,
    as_json: bool,
    journal: Path | None,
    only_list: bool,
    recover: bool,
    number: int | None,
) -> None:
    """Continue a saved game at the question where it stopped. NUMBER is one from --list."""
    sources = SettingSources(given, file)
    if only_list:
        if as_json or journal or recover or number is not None:
            raise UserError("--list takes no NUMBER, --journal, --json or --recover")
        _list(list(unfinished_games(_warn)), _script(sources))
        return
    if journal and number is not None:
        raise UserError("give a game's number or --journal, not both")
    can_ask = not as_json and is_terminal(sys.stdin) and is_terminal(sys.stdout)
    if number is not None:
        path = _numbered(number)
    else:
        path = journal or (can_ask and _chosen(sources)) or _latest()
    resumed = _resume(path, sources, recover, can_ask)
    session, settings = resumed.session, resumed.settings
    if resumed.is_recovered:
        copied = settings.script.term("unfinished.copied", path=str(session.journal.path))
        show(copied, err=True)
    if as_json:
        warn_of_lost_pack(settings)
        talk_json(session, settings.config, settings.script)
        return
    from narrator.launch import host_evening

    host_evening(sources, settings.config, settings.script, resumed=resumed)


def _script(sources: SettingSources) -> Script:
    """The words for the host, before any game has brought its own."""
    return sources.for_saved_game({}).script


def _warn(error: UserError) -> None:
    complain(str(error))


def _list(games: list[UnfinishedGame], script: Script) -> None:
    """The newest comes last, where it cannot scroll away."""
    if not games:
        show(script.term("unfinished.none"))
    for game in reversed(games):
        show(f"{number_of(game.path):>4}  {game.summary(script)}")


def _numbered(number: int) -> Path:
    if not (path := numbered_games().get(number)):
        raise UserError("no saved game has that number; see `narrator resume --list`")
    return path


def _latest() -> Path:
    if not (path := latest_game()):
        raise UserError("there is no saved game; start one with `narrator play`")
    return path


def _chosen(sources: SettingSources) -> Path | None:
    """None if there is nothing to choose but the latest game."""
    faults: list[UserError] = []
    games = list(unfinished_games(faults.append))
    if all(is_latest(game.path) for game in games):
        return None
    for fault in faults:
        _warn(fault)
    script, likeliest = _script(sources), games[0]
    with suppress(UserError):
        likeliest = interrupted_game() or likeliest
    _list(games, script)
    paths = {str(number): path for number, path in numbered_games().items()}
    question = script.term("unfinished.choose")
    usual = str(number_of(likeliest.path))
    while (typed := click.prompt(question, usual).strip().lstrip("0")) not in paths:
        show(script.term("unfinished.no_such"))
    return paths[typed]


def _resume(path: Path, sources: SettingSources, recover: bool, can_ask: bool) -> ResumedGame:
    try:
        return resume_game(path, sources, may_recover=recover)
    except Damaged as damage:
        if not damage.records:
            raise
        if not (can_ask and _wants_copy(damage, _script(sources))):
            mend = f"{resume_command(path)} --recover"
            raise UserError(f"{damage}; `{mend}` goes on from the line before, in a copy") from None
    return resume_game(path, sources, may_recover=True)


def _wants_copy(damage: Damaged, script: Script) -> bool:
    if not (game := unfinished_game(damage.path)):
        return False
    details = {"table": game.table(script), "stage": game.stage(script)}
    return click.confirm(script.public("unfinished.damaged", details).text)
