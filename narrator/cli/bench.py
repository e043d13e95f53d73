"""`narrator bench`."""

import importlib.util
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from narrator.bench import figures, plot
from narrator.cli.options import with_config
from narrator.cli.output import show
from narrator.common.errors import UserError, unknown
from narrator.common.text import name_of
from narrator.settings.schema import Config


@click.command("bench")
@click.argument("clips", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--only",
    multiple=True,
    metavar="PART",
    help="hearing, numbers, sentences, names, people, speeches, reply, start, cpu, memory,"
    " engine, pace or phones. It may be given again.",
)
@click.option(
    "--against",
    type=click.Path(path_type=Path),
    metavar="PROGRAM",
    help="Another installed narrator, to measure beside this one.",
)
@click.option("--plot", "picture", type=click.Path(path_type=Path), help="Draw a PNG, SVG or PDF.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@with_config("language", "voice")
def command(
    config: Config,
    clips: tuple[Path, ...],
    only: tuple[str, ...],
    against: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Measure hearing and speed on this machine, each beside the plain way of doing it.

    CLIPS are folders of recordings, each with a manifest.tsv; without any, the speech is synthetic.
    Some parts play short games aloud. Nothing that the microphone hears is used.
    """
    from narrator.bench.context import BenchContext
    from narrator.bench.parts import PARTS, run

    names = list(dict.fromkeys(map(name_of, only))) or list(PARTS)
    for name in names:
        if name not in PARTS:
            raise UserError(unknown("part", name, PARTS))
    if picture:
        _check_picture(picture)
    bench = BenchContext(config, clips, _progress, against)
    machine = bench.machine()
    results = [run(name, bench) for name in names]
    if as_json:
        click.echo(json.dumps({"machine": machine, "parts": [*map(figures.as_data, results)]}))
    else:
        show(machine, *figures.table(results))
    if picture:
        title = machine if clips else f"{machine}, synthetic speech"
        try:
            plot.draw(results, title, picture)
        except OSError as error:
            raise UserError(f"{picture}: cannot be written: {error.strerror or error}") from None


def _check_picture(file: Path) -> None:
    """Refuse a bad file now, rather than after minutes of measuring."""
    if file.suffix.lower() not in plot.FORMATS:
        raise UserError(f"{file}: a plot's name must end in one of {', '.join(plot.FORMATS)}")
    if not file.parent.is_dir():
        raise UserError(f"{file}: there is no such folder")
    if not importlib.util.find_spec("matplotlib"):
        raise UserError("--plot needs matplotlib: run `.venv/bin/pip install matplotlib`")


@contextmanager
def _progress(label: str, ticks: int) -> Iterator[Callable[[], None]]:
    with click.progressbar(length=ticks, label=label, file=sys.stderr, width=20) as bar:
        yield lambda: bar.update(1)
