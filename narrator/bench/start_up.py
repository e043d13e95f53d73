"""How soon a fresh process speaks, or answers."""

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from narrator.bench.apart import Tick, scratch_home
from narrator.bench.figures import LeftOutError
from narrator.script.pack import script_for
from narrator.settings import Config
from narrator.voice.speech import Speech
from narrator.voice.text import phrases

PATIENCE_SECONDS = 120
COMMANDS = {
    "imports": ["-c", "import click; from pydantic import BaseModel"],
    "--help": ["-m", "narrator", "--help"],
    "play --json": ["-m", "narrator", "play", "--json", "--players", "12"],
}


def commands(runs: int, tick: Tick) -> dict[str, float]:
    """Median seconds from start to exit, with the input closed. Each run ticks."""
    seconds: dict[str, list[float]] = {name: [] for name in COMMANDS}
    with scratch_home(warm=False) as home:
        for _ in range(runs):
            for name, arguments in COMMANDS.items():
                began = time.monotonic()
                with _start(arguments, home) as process:
                    complaint = process.communicate()[1]
                seconds[name].append(time.monotonic() - began)
                if process.returncode:
                    raise LeftOutError(f"{name} failed: {complaint.strip()}")
            tick()
    return {name: statistics.median(each) for name, each in seconds.items()}


def first_words(config: Config, runs: int, plain: bool, tick: Tick) -> tuple[float, float]:
    """Median seconds to the first words, and to a loaded recogniser. Each run ticks."""
    with closing(Speech(lambda event: None, config.language, config.voice)) as speech:
        for phrase in phrases(script_for(config).public("setup.welcome", {}).text):
            speech.render(phrase, 1)
    settings = [f"{key}={value}" for key, value in config.model_dump(exclude_unset=True).items()]
    timed = []
    with scratch_home(warm=True) as home:
        for _ in range(runs):
            timed.append(_time_start([*["plain"] * plain, *settings], home))
            tick()
    words, loaded = map(statistics.median, zip(*timed, strict=True))
    return words, loaded


def _time_start(arguments: list[str], home: Path) -> tuple[float, float]:
    began = time.monotonic()
    with _start(["-m", "narrator.bench.first_words", *arguments], home) as process:
        try:
            process.wait(PATIENCE_SECONDS)
            assert process.stderr
            words_at, loaded_at = json.loads(process.stderr.read().splitlines()[-1])
        except (subprocess.TimeoutExpired, ValueError, IndexError):
            raise LeftOutError("`narrator play` did not speak; try `narrator doctor`") from None
        finally:
            process.kill()
    return words_at - began, loaded_at - began


def _start(arguments: list[str], home: Path) -> "subprocess.Popen[str]":
    unset = {name: value for name, value in os.environ.items() if not name.startswith("NARRATOR_")}
    return subprocess.Popen(
        [sys.executable, "-P", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=unset | {"NARRATOR_HOME": str(home)},
    )
