"""How soon the moderator replies to a spoken answer, and to a key.

It asks who has the most votes, is told a seat, reads it back, is told no, and asks again.
"""

import itertools
import random
import time
from dataclasses import dataclass, field

from narrator.bench.clips import LEAD_SECONDS, LabelledClip, in_room
from narrator.bench.figures import LeftOutError
from narrator.bench.isolation import Tick
from narrator.bench.live_game import LiveGame
from narrator.devices.hearing.sound import RATE
from narrator.settings.schema import Config

# A dubbed answer skips the microphone's own delay, so this is added to the times of both sides.
CAPTURE_SECONDS = 0.08
# The wait is random within this range, so that keys fall anywhere in the sound card's cycle.
_THINKING_SECONDS = (0.4, 0.5)
_GIVE_UP_SECONDS = 2.0


@dataclass
class Waits:
    """Reply times in seconds. The first sound is the tone that accepts an answer."""

    to_sound: list[float] = field(default_factory=list)
    to_words: list[float] = field(default_factory=list)


@dataclass
class Replies:
    # Only answers that were heard correctly are timed.
    spoken: Waits = field(default_factory=Waits)
    keyed: Waits = field(default_factory=Waits)


def measure(
    config: Config, clips: list[LabelledClip], trials: int, baseline: bool, tick: Tick
) -> Replies:
    """Time `trials` spoken answers and then as many keyed ones, with a tick for each.

    The tone would hide the start of the words that play with it, so narrator is timed twice: with
    the tone, and with it muted. The baseline has no tone.
    """
    with LiveGame(config, baseline) as live:
        game = live.begin_at("exile.vote")
        live.wait_until_idle_after("vote.result")
        assert game.ask
        answers = _answers(clips, game.ask.seats)
        players, replies = _Players(live), Replies()
        said, keyed = (list(itertools.islice(answers, trials)) for _ in range(2))

        def time_all(spoken_waits: list[float], keyed_waits: list[float]) -> None:
            for clip in said:
                players.speak(clip, spoken_waits)
                tick()
            for clip in keyed:
                players.key(clip, keyed_waits)
                tick()

        if not baseline:
            time_all(replies.spoken.to_sound, replies.keyed.to_sound)
            live.mute_accepting_tone()
        time_all(replies.spoken.to_words, replies.keyed.to_words)
        return replies


def _answers(clips: list[LabelledClip], seats: tuple[int, ...]) -> "itertools.chain[LabelledClip]":
    """Alternate clips of a seat and of "no", in the same order for narrator and the baseline."""
    shuffled = random.Random(0).sample(clips, len(clips))
    named = [clip for clip in shuffled if clip.answer in [*map(str, seats)]]
    noes = [clip for clip in shuffled if clip.answer == "no"]
    if not (named and noes):
        raise LeftOutError(f"the clips need a no, and some seats from 1 to {max(seats)}")
    return itertools.chain.from_iterable(zip(itertools.cycle(named), itertools.cycle(noes)))


class _Players:
    def __init__(self, live: LiveGame) -> None:
        self._live = live
        self._chance = random.Random(0)
        self._sounds = self._openings = 0

    def speak(self, clip: LabelledClip, waits: list[float]) -> None:
        live, room = self._live, in_room(clip)
        self._think()
        live.say(room, clip.answer)
        if live.happens_within(
            len(room) / RATE + _GIVE_UP_SECONDS, lambda: not live.inbox.expected
        ):
            ended_at = live.microphone.dubbed_at + LEAD_SECONDS + clip.end_seconds
            self._time_reply(ended_at - CAPTURE_SECONDS, waits)
        else:
            self.key(clip, [])

    def key(self, clip: LabelledClip, waits: list[float]) -> None:
        self._live.inbox.expected = None
        self._think()
        self._time_reply(self._live.key(str(clip.answer)), waits)

    def _think(self) -> None:
        self._live.skip_speech_until(lambda: self._live.microphone.started)
        time.sleep(self._chance.uniform(*_THINKING_SECONDS))
        self._sounds = len(self._live.timer.heard_at)
        self._openings = self._live.microphone.openings

    def _time_reply(self, answered_at: float, waits: list[float]) -> None:
        live = self._live
        live.wait_until(lambda: len(live.timer.heard_at) > self._sounds)
        waits.append(live.timer.heard_at[self._sounds] - answered_at)
        live.skip_speech_until(lambda: live.microphone.openings > self._openings)
