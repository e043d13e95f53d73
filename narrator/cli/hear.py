"""`narrator hear`: what the moderator would make of a recording, or of the microphone."""

import json
import queue
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click

from narrator.cli.options import with_config
from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.game.cues import Answer
from narrator.game.rules import MOST_PLAYERS
from narrator.script.expected import Expected
from narrator.script.grammar import Grammar
from narrator.script.listening import grammar_for
from narrator.script.names import Names
from narrator.script.pack import load_script
from narrator.script.sample_questions import as_taken, sample_questions
from narrator.script.wording import Script
from narrator.settings.schema import Config
from narrator.table.events import Event, Fault, Heard, Hearing, Unclear

Show = Callable[[str | None, list[Hearing]], None]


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
    help=f"The highest seat. By default, the last with a name, or else {MOST_PLAYERS}.",
)
@click.argument("files", nargs=-1, metavar="[FILE]...")
@with_config("names", "language")
def command(config: Config, question: str, seats: int | None, files: tuple[str, ...]) -> None:
    """Show what the moderator makes of each WAV or FLAC file, as one line of JSON.

    With no file, listen to the microphone until Ctrl-C.
    """
    from narrator.devices.hearing.model import model_folder

    questions = sample_questions(seats or len(config.names) or MOST_PLAYERS, config.registry)
    by_name = {name_of(name): expected for name, expected in questions.items()}
    if not (expected := by_name.get(name_of(question))):
        raise UserError(unknown("question", question, questions))
    script = load_script(config.language, config.pack, config.definitions)
    script = script.with_names(Names.read(config.names))
    grammar, show = grammar_for(script, expected), partial(_show, script, expected)
    folder = model_folder(config.language, config.vosk_model)
    if files:
        _hear_files(folder, grammar, show, files)
    else:
        _hear_microphone(folder, grammar, show, config)


def _hear_files(folder: Path, grammar: Grammar, show: Show, files: tuple[str, ...]) -> None:
    from narrator.devices.hearing.model import SpeechModel
    from narrator.devices.hearing.recordings import check_sound, hear_file

    model, unreadable = None, []
    for file in files:
        try:
            check_sound(Path(file))
        except UserError as error:
            unreadable.append(str(error))
            continue
        model = model or SpeechModel(folder)  # It is slow to load, so a refusal does not wait.
        try:
            show(file, hear_file(model, grammar, Path(file)))
        except UserError as error:
            unreadable.append(str(error))
    if unreadable:
        first, *others = unreadable
        raise UserError(f"{first} (and {len(others)} more cannot be read)" if others else first)


def _hear_microphone(folder: Path, grammar: Grammar, show: Show, config: Config) -> None:
    from narrator.devices.hearing.ears import open_ears
    from narrator.devices.sound_check.choice import chosen_devices

    if config.microphone == "none":
        raise UserError("cannot listen with the setting microphone=none; name a file instead")
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    microphone = chosen_devices(config).microphone
    ears = open_ears(events.put, language=config.language, model=folder, device=microphone)
    with closing(ears), suppress(KeyboardInterrupt):
        ears.listen(grammar)
        click.echo("Listening. Ctrl-C stops.", err=True)
        while True:
            match events.get():
                case Fault(part, detail):
                    raise UserError(f"cannot listen ({part}): {detail}; see `narrator doctor`")
                case Heard() | Unclear() as result:
                    show(None, [result])


def _show(script: Script, expected: Expected, file: str | None, results: list[Hearing]) -> None:
    answers = []
    for result in results:
        match result:
            case Heard(answer, None):
                answers.append(as_taken(Answer.of(answer), expected))
            case Heard(answer, rival):
                click.echo(f"The moderator would ask: {answer} or {rival}?", err=True)
    fields = {"file": file, "answers": [_as_json(answer, expected) for answer in answers]}
    if script.names:
        fields["text"] = "; ".join(_in_words(script, answer) for answer in answers)
    click.echo(json.dumps(fields))


def _in_words(script: Script, answer: Answer) -> str:
    players = [script.join([*map(script.player, answer.seats)])] if answer.seats else []
    return " ".join([answer.word, *players]).strip()


def _as_json(answer: Answer, expected: Expected) -> int | str | list[int]:
    if answer.word:
        return str(answer)
    return list(answer.seats) if expected.several or len(answer.seats) > 1 else answer.seats[0]
