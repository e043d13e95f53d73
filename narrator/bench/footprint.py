"""Processor time and memory of a game, over all its processes."""

import statistics
import time
from dataclasses import dataclass

import numpy as np

from narrator.bench.isolation import Tick
from narrator.bench.live_game import LiveGame
from narrator.bench.processes import MemoryWatch, core_share
from narrator.bots.moderating import quickest_answer
from narrator.devices.hearing.sound import RATE, Samples
from narrator.game.engine import Game
from narrator.settings.schema import Config

_SETTLING_SECONDS = 1.5
_TALK_SECONDS = 0.6  # Somebody talks for this long at each question while memory is measured.
_DECODING_SECONDS = 1.0
_LINE_SECONDS = 0.05
_LONGEST_GAME_SECONDS = 600


@dataclass(frozen=True)
class CoreShares:
    """Processor use in three situations, each as a share of one core."""

    question: float  # The moderator listens for a seat while somebody talks all the time.
    speech: float
    # The moderator waits in a night turn. This is None for the baseline, which has no night sounds.
    waiting: float | None


@dataclass(frozen=True)
class Memory:
    peak_bytes: int
    game_bytes: list[float]  # This holds the median memory use of each game.


def processor(
    config: Config, talk: Samples, seconds: float, baseline: bool, tick: Tick
) -> CoreShares:
    """Measure each share for `seconds`, and tick after each."""
    long = {"first_turn_seconds": 600, "speech_seconds": 3600}
    talk = np.resize(talk, round((seconds + 2 * _SETTLING_SECONDS) * RATE))
    with LiveGame(config.model_copy(update=long), baseline) as live:
        live.timer.enabled = False

        def share(ask: str, line: str, talking: bool = True) -> float:
            live.begin_at(ask)
            live.wait_until_idle_after(line)
            if talking:
                live.say(talk)
            time.sleep(_SETTLING_SECONDS)
            used = core_share(seconds)
            tick()
            return used

        question, speech = share("exile.vote", "vote.result"), share("speech", "ask.speech")
        return CoreShares(
            question, speech, None if baseline else share("wolves.kill", "wolves.kill", False)
        )


def memory(
    config: Config, talk: Samples, sentences: list[Samples], games: int, baseline: bool, tick: Tick
) -> Memory:
    """Measure memory over short six-player games in a row, with talk at every question.

    The sentences are said to one question first, since decoding them freely takes the most.
    """
    short = {"players": 6, "roles": ("werewolf", "werewolf"), "night_turns": "quick"}
    medians = []
    with MemoryWatch() as watch, LiveGame(config.model_copy(update=short), baseline) as live:
        if sentences:
            live.begin_at("exile.vote")
            live.wait_until_idle_after("vote.result")
        for sentence in sentences:
            live.say(sentence)
            time.sleep(len(sentence) / RATE + _DECODING_SECONDS)
        for _ in range(games):
            first = len(watch.samples)
            _play_out(live, live.begin_at("wolves.kill"), talk)
            medians.append(statistics.median(watch.samples[first:]))
            tick()
    return Memory(max(watch.samples), medians)


def _play_out(live: LiveGame, game: Game, talk: Samples) -> None:
    microphone, limit = live.microphone, time.monotonic() + _LONGEST_GAME_SECONDS
    while live.playing and time.monotonic() < limit:
        live.loudspeaker.hush()
        live.happens_within(_LINE_SECONDS, lambda: not live.playing)
        if not (ask := game.ask):
            continue
        if ask.id == "wolves.kill":
            live.key(str(quickest_answer(game, ask)))
        elif microphone.started:
            question = microphone.openings
            live.say(talk[question * RATE % len(talk) :])
            time.sleep(_TALK_SECONDS)
            # If the same question is still open, answer it with the keys.
            if microphone.started and microphone.openings == question:
                reading_back = live.inbox.said[-1].startswith("read_back.")
                live.key("yes" if reading_back else str(quickest_answer(game, ask)))
    live.wait_until(lambda: not live.playing)
