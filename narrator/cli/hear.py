"""`narrator hear`: what the moderator would make of a recording, or of the microphone."""

import json
import queue
from contextlib import closing, suppress
from pathlib import Path

import click

from narrator.cli.options import with_config
from narrator.common.errors import UserError
from narrator.script.grammar import Grammar
from narrator.script.pack import load_script
from narrator.settings.schema import Config
from narrator.table.events import Event, Fault, Heard, Unclear

MOST_PLAYERS = 40


@click.command("hear")
@click.option(
    "--question",
    type=click.Choice(["seat", "yes-no", "command"], case_sensitive=False),
    required=True,
    help="What was asked. During a speech, only a command is heard.",
)
@click.option(
    "--players",
    "seats",
    type=click.IntRange(1, MOST_PLAYERS),
    default=MOST_PLAYERS,
    show_default=True,
    help="The highest seat.",
)
@click.argument("files", nargs=-1, metavar="[FILE]...")
@with_config("language")
def command(config: Config, question: str, seats: int, files: tuple[str, ...]) -> None:
    """Show what the moderator makes of each WAV or FLAC file, as one line of JSON.

    With no file, listen to the microphone until Ctrl-C.
    """
    from narrator.devices.hearing.model import model_folder

    grammar = load_script(config.language, config.pack).phrases.sample_grammar(question, seats)
    folder = model_folder(config.language, config.vosk_model)
    if files:
        _hear_files(folder, grammar, files)
    else:
        _hear_microphone(folder, grammar, config)


def _hear_files(folder: Path, grammar: Grammar, files: tuple[str, ...]) -> None:
    from narrator.devices.hearing.model import SpeechModel
    from narrator.devices.hearing.recordings import hear_file

    model = SpeechModel(folder)
    unreadable = []
    for file in files:
        try:
            _show(file, hear_file(model, grammar, Path(file)))
        except UserError as error:
            unreadable.append(str(error))
    if unreadable:
        first, *others = unreadable
        raise UserError(f"{first} (and {len(others)} more cannot be read)" if others else first)


def _hear_microphone(folder: Path, grammar: Grammar, config: Config) -> None:
    from narrator.devices.hearing.ears import open_ears

    if config.microphone == "none":
        raise UserError("cannot listen with the setting microphone=none; name a file instead")
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    ears = open_ears(events.put, language=config.language, model=folder, device=config.microphone)
    with closing(ears), suppress(KeyboardInterrupt):
        ears.listen(grammar)
        click.echo("Listening. Ctrl-C stops.", err=True)
        while True:
            match events.get():
                case Fault(part, detail):
                    raise UserError(f"cannot listen ({part}): {detail}; see `narrator doctor`")
                case Heard() | Unclear() as result:
                    _show(None, [result])


def _show(file: str | None, results: list[Heard | Unclear]) -> None:
    answers: list[int | str] = []
    for result in results:
        match result:
            case Heard(answer, None):
                answers.append(int(answer) if answer.isdecimal() else answer)
            case Heard(answer, rival):
                click.echo(f"The moderator would ask: {answer} or {rival}?", err=True)
    click.echo(json.dumps({"file": file, "answers": answers}))
