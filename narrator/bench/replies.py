"""How soon the moderator replies to a spoken answer, and to a key.

He asks who has the most votes, is told a seat, reads it back, is told no, and asks again.
"""

import itertools
import random
import time
from dataclasses import dataclass, field

from narrator.bench.apart import Tick
from narrator.bench.clips import LEAD_SECONDS, Clip, in_room
from narrator.bench.figures import LeftOutError
from narrator.bench.stage import Stage
from narrator.devices.hearing.sound import RATE
from narrator.settings.schema import Config

# A dubbed answer skips the way from the air to the first block. Both sides are charged this for it.
CAPTURE_SECONDS = 0.08
_THINKING_SECONDS = (0.4, 0.5)  # uneven, so that a key falls anywhere in the card's cycle
_GIVE_UP_SECONDS = 2.0


@dataclass
class Waits:
    """In seconds. The first sound is the tone that accepts an answer, where there is one."""

    to_sound: list[float] = field(default_factory=list)
    to_words: list[float] = field(default_factory=list)


@dataclass
class Replies:
    spoken: Waits = field(default_factory=Waits)  # of the answers that were heard rightly
    keyed: Waits = field(default_factory=Waits)


def measure(config: Config, clips: list[Clip], trials: int, plain: bool, tick: Tick) -> Replies:
    """That many spoken answers, then as many keyed ones, with a tick for each."""
    with Stage(config, plain) as stage:
        game = stage.begin_at("exile.vote")
        stage.settle("vote.result")
        assert game.ask
        answers = _answers(clips, game.ask.seats)
        players, replies = _Players(stage, tones=0 if plain else 1), Replies()
        for clip in itertools.islice(answers, trials):
            players.speak(clip, replies.spoken)
            tick()
        for clip in itertools.islice(answers, trials):
            players.key(clip, replies.keyed)
            tick()
        return replies


def _answers(clips: list[Clip], seats: tuple[int, ...]) -> "itertools.chain[Clip]":
    """A seat and a no in turn, the same ones on both sides."""
    shuffled = random.Random(0).sample(clips, len(clips))
    named = [clip for clip in shuffled if clip.answer in [*map(str, seats)]]
    noes = [clip for clip in shuffled if clip.answer == "no"]
    if not (named and noes):
        raise LeftOutError(f"the clips need a no, and some seats from 1 to {max(seats)}")
    return itertools.chain.from_iterable(zip(itertools.cycle(named), itertools.cycle(noes)))


class _Players:
    def __init__(self, stage: Stage, tones: int) -> None:
        self._stage, self._tones = stage, tones
        self._chance = random.Random(0)
        self._sounds = self._openings = 0

    def speak(self, clip: Clip, waits: Waits) -> None:
        stage, room = self._stage, in_room(clip)
        self._think()
        stage.say(room, clip.answer)
        if stage.within(len(room) / RATE + _GIVE_UP_SECONDS, lambda: not stage.inbox.expected):
            ended_at = stage.microphone.dubbed_at + LEAD_SECONDS + clip.end_seconds
            self._time_reply(ended_at - CAPTURE_SECONDS, waits)
        else:
            self.key(clip, Waits())

    def key(self, clip: Clip, waits: Waits) -> None:
        self._stage.inbox.expected = None
        self._think()
        self._time_reply(self._stage.key(str(clip.answer)), waits)

    def _think(self) -> None:
        self._stage.hurry(lambda: self._stage.microphone.listening)
        time.sleep(self._chance.uniform(*_THINKING_SECONDS))
        self._sounds = len(self._stage.output.heard_at)
        self._openings = self._stage.microphone.openings

    def _time_reply(self, answered_at: float, waits: Waits) -> None:
        stage, words = self._stage, self._sounds + self._tones
        stage.until(lambda: len(stage.output.heard_at) > words)
        waits.to_sound.append(stage.output.heard_at[self._sounds] - answered_at)
        waits.to_words.append(stage.output.heard_at[words] - answered_at)
        stage.hurry(lambda: stage.microphone.openings > self._openings)
