"""`narrator hear`: what the moderator would make of a recording, or of the microphone."""

import json
import queue
from contextlib import closing, suppress
from pathlib import Path

import click

from narrator.cli.options import with_config
from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.cues import Answer
from narrator.script.expected import Expected
from narrator.script.grammar import Grammar
from narrator.script.listening import grammar_for
from narrator.script.pack import load_script
from narrator.script.sample_questions import as_taken, sample_questions
from narrator.settings.schema import Config
from narrator.table.events import Event, Fault, Heard, Hearing, Unclear

MOST_PLAYERS = 40


@click.command("hear")
@click.option(
    "--question",
    metavar="NAME",
    required=True,
    help="What was asked: seat, seats, yes-no, command (during a speech), or an ask id"
    " such as death.shoot.",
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

    questions = sample_questions(seats)
    by_name = {name_of(name): expected for name, expected in questions.items()}
    if not (expected := by_name.get(name_of(question))):
        raise UserError(unknown("question", question, questions))
    grammar = grammar_for(load_script(config.language, config.pack), expected)
    folder = model_folder(config.language, config.vosk_model)
    if files:
        _hear_files(folder, grammar, expected, files)
    else:
        _hear_microphone(folder, grammar, expected, config)


def _hear_files(folder: Path, grammar: Grammar, expected: Expected, files: tuple[str, ...]) -> None:
    from narrator.devices.hearing.model import SpeechModel
    from narrator.devices.hearing.recordings import hear_file

    model = SpeechModel(folder)
    unreadable = []
    for file in files:
        try:
            _show(file, hear_file(model, grammar, Path(file)), expected)
        except UserError as error:
            unreadable.append(str(error))
    if unreadable:
        first, *others = unreadable
        raise UserError(f"{first} (and {len(others)} more cannot be read)" if others else first)


def _hear_microphone(folder: Path, grammar: Grammar, expected: Expected, config: Config) -> None:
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
                    _show(None, [result], expected)


def _show(file: str | None, results: list[Hearing], expected: Expected) -> None:
    answers = []
    for result in results:
        match result:
            case Heard(answer, None):
                answers.append(_as_json(as_taken(Answer.of(answer), expected), expected))
            case Heard(answer, rival):
                click.echo(f"The moderator would ask: {answer} or {rival}?", err=True)
    click.echo(json.dumps({"file": file, "answers": answers}))


def _as_json(answer: Answer, expected: Expected) -> int | str | list[int]:
    if answer.word:
        return str(answer)
    return list(answer.seats) if expected.several or len(answer.seats) > 1 else answer.seats[0]
