"""Processor time and memory of a game, over all its processes."""

import statistics
import time
from dataclasses import dataclass

import numpy as np

from narrator.bench.apart import Tick
from narrator.bench.processes import MemoryWatch, core_share
from narrator.bench.stage import Stage, hasty
from narrator.devices.hearing.sound import RATE, Samples
from narrator.game.engine import Game
from narrator.settings.schema import Config

_SETTLING_SECONDS = 1.5
_TALK_SECONDS = 0.6  # at each question of a hurried game
_LINE_SECONDS = 0.05
_LONGEST_GAME_SECONDS = 600


@dataclass(frozen=True)
class Shares:
    """Of one core."""

    question: float  # a seat is asked for, and somebody talks all the time
    speech: float
    waiting: float | None  # in a night turn; the baseline has no night sounds to compare


@dataclass(frozen=True)
class Memory:
    peak_bytes: int
    game_bytes: list[float]  # the median in each game


def processor(config: Config, talk: Samples, seconds: float, plain: bool, tick: Tick) -> Shares:
    """Each share is taken over that many seconds, and ticks."""
    long = {"first_turn_seconds": 600, "speech_seconds": 3600}
    talk = np.resize(talk, round((seconds + 2 * _SETTLING_SECONDS) * RATE))
    with Stage(config.model_copy(update=long), plain) as stage:
        stage.output.timing = False

        def share(ask: str, line: str, talking: bool = True) -> float:
            stage.begin_at(ask)
            stage.settle(line)
            if talking:
                stage.say(talk)
            time.sleep(_SETTLING_SECONDS)
            used = core_share(seconds)
            tick()
            return used

        question, speech = share("exile.vote", "vote.result"), share("speech", "ask.speech")
        return Shares(
            question, speech, None if plain else share("wolves.kill", "wolves.kill", False)
        )


def memory(config: Config, talk: Samples, games: int, plain: bool, tick: Tick) -> Memory:
    """Short games of six in a row, with a tick for each. Somebody talks at every question."""
    short = {"players": 6, "roles": ("werewolf", "werewolf"), "night_turns": "quick"}
    medians = []
    with MemoryWatch() as watch, Stage(config.model_copy(update=short), plain) as stage:
        for _ in range(games):
            first = len(watch.samples)
            _play_out(stage, stage.begin_at("wolves.kill"), talk)
            medians.append(statistics.median(watch.samples[first:]))
            tick()
    return Memory(max(watch.samples), medians)


def _play_out(stage: Stage, game: Game, talk: Samples) -> None:
    microphone, limit = stage.microphone, time.monotonic() + _LONGEST_GAME_SECONDS
    while stage.playing and time.monotonic() < limit:
        stage.loudspeaker.hush()
        stage.within(_LINE_SECONDS, lambda: not stage.playing)
        if not (ask := game.ask):
            continue
        if ask.id == "wolves.kill":
            stage.key(str(hasty(game, ask)))
        elif microphone.listening:
            question = microphone.openings
            stage.say(talk[question * RATE % len(talk) :])
            time.sleep(_TALK_SECONDS)
            if microphone.listening and microphone.openings == question:  # else it has its answer
                reading_back = stage.inbox.said[-1].startswith("read_back.")
                stage.key("yes" if reading_back else str(hasty(game, ask)))
    stage.until(lambda: not stage.playing)
