"""`narrator play` with a stopwatch: `python -m narrator.bench.first_words [plain] SETTINGS`.

It writes to standard error when the first words were heard and when the recogniser was loaded,
on the monotonic clock, and ends.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from narrator.bench.taps import TimedOutput

outputs: list[TimedOutput] = []
loaded_at: list[float] = []


def _timed_output(*arguments: Any) -> TimedOutput:
    outputs.append(TimedOutput(*arguments))
    return outputs[-1]


def _timed(load: Callable[..., Any]) -> Callable[..., Any]:
    def timed_load(*arguments: Any) -> Any:
        loaded = load(*arguments)
        loaded_at.append(time.monotonic())
        return loaded

    return timed_load


def _report() -> None:
    while not (loaded_at and outputs and outputs[0].heard_at):
        time.sleep(0.05)
    print(json.dumps([outputs[0].heard_at[0], loaded_at[0]]), file=sys.stderr, flush=True)
    os._exit(0)


def _play(settings: list[str]) -> None:
    from narrator.cli import narrator
    from narrator.devices.hearing import ears
    from narrator.devices.voice import loudspeaker

    vars(loudspeaker)["AudioOutput"] = _timed_output
    vars(ears)["SpeechModel"] = _timed(vars(ears)["SpeechModel"])
    narrator.main(["play", *(f"--set={setting}" for setting in settings)])


def _play_plainly(settings: list[str]) -> None:
    from narrator.bench.plain import PlainEars, PlainLoudspeaker
    from narrator.devices.hearing.model import model_folder
    from narrator.devices.voice.profiles import choose
    from narrator.settings.language import script_for
    from narrator.settings.layers import from_assignments, load_config

    config, post = load_config(from_assignments(tuple(settings))), lambda event: None
    output = _timed_output(post, "speaker", config.speaker)
    _timed(PlainEars)(post, model_folder(config.language, config.vosk_model), config.microphone)
    voice = PlainLoudspeaker(post, choose(config.language, config.voice), output)
    voice.say(script_for(config).public("setup.welcome", {}))


if __name__ == "__main__":
    threading.Thread(target=_report).start()
    if sys.argv[1] == "plain":
        _play_plainly(sys.argv[2:])
    else:
        _play(sys.argv[1:])
