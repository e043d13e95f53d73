"""How soon the moderator speaks, from the start of a new process."""

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from narrator.bench.figures import LeftOutError
from narrator.bench.isolation import Tick, scratch_home
from narrator.devices.voice.speech import Speech
from narrator.devices.voice.text import segments
from narrator.settings.language import script_for
from narrator.settings.schema import Config

TIMEOUT_SECONDS = 120


def first_words(config: Config, runs: int, baseline: bool, tick: Tick) -> tuple[float, float]:
    """Median seconds to the first words, and to a loaded recogniser. It ticks after each run."""
    with closing(Speech(lambda event: None, config.language, config.voice)) as speech:
        for segment in segments(script_for(config).public("setup.welcome", {}).text):
            speech.render(segment, 1)
    settings = [f"{key}={value}" for key, value in config.model_dump(exclude_unset=True).items()]
    timed = []
    with scratch_home(warm=True) as home:
        for _ in range(runs):
            timed.append(_time_start(["baseline" if baseline else "ours", *settings], home))
            tick()
    words, loaded = map(statistics.median, zip(*timed, strict=True))
    return words, loaded


def _time_start(arguments: list[str], home: Path) -> tuple[float, float]:
    unset = {name: value for name, value in os.environ.items() if not name.startswith("NARRATOR_")}
    began = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "narrator.bench.first_words", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=unset | {"NARRATOR_HOME": str(home)},
    ) as process:
        try:
            process.wait(TIMEOUT_SECONDS)
            assert process.stderr
            words_at, loaded_at = json.loads(process.stderr.read().splitlines()[-1])
        except (subprocess.TimeoutExpired, ValueError, IndexError):
            raise LeftOutError("`narrator play` did not speak; try `narrator doctor`") from None
        finally:
            process.kill()
    return words_at - began, loaded_at - began
