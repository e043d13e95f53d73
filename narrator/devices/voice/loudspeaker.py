"""The public voice.

A line takes its place in the mixer at once, as empty clips. One thread fills them from the cache
and another from the engine, so that a cached line never waits for an engine.
"""

import threading
from collections.abc import Iterable
from functools import partial
from queue import SimpleQueue

from narrator.devices.audio.mixer import Clip
from narrator.devices.audio.output import Output
from narrator.devices.audio.samples import RATE, silence
from narrator.devices.voice import sounds
from narrator.devices.voice.jobs import Jobs
from narrator.devices.voice.polish import RATES, within
from narrator.devices.voice.speech import Speech
from narrator.devices.voice.text import Phrase, phrases
from narrator.script.lines import PublicLine, public
from narrator.table.events import Post, Spoken
from narrator.table.ports import Sound


class Loudspeaker:
    def __init__(self, post: Post, speech: Speech, device: str | None) -> None:
        self.profile = speech.profile
        self._post = post
        self._speech = speech
        self._output = Output(post, "speaker", device)
        self._rate = 1.0
        self._lookups: SimpleQueue[tuple[Clip, Phrase, float] | None] = SimpleQueue()
        self._jobs = Jobs(speech)
        self._jobs.last(sounds.ambience)
        threading.Thread(target=self._look_up, daemon=True, name="loudspeaker").start()

    @property
    def working(self) -> bool:
        """Can it be heard? True until it is known not to be."""
        return self._output.working and self._speech.working

    def say(self, line: PublicLine) -> None:
        clips = [(Clip(None, p.pause_seconds), p) for p in phrases(public(line).text)]
        with self._output.mixer() as mixer:
            for clip, _ in clips:
                mixer.add(clip)
            mixer.add(Clip(silence(0), done=partial(self._post, Spoken(line))))
        for clip, phrase in clips:
            self._lookups.put((clip, phrase, self._rate))

    def prepare(self, lines: Iterable[PublicLine]) -> None:
        """The newest batch is rendered first, in its own order."""
        self._jobs.ahead(
            text for line in lines for p in phrases(public(line).text) for text in p.pieces
        )

    def wait_prepared(self) -> None:
        """Block until everything asked for so far is rendered. Not for use in a game."""
        finished = threading.Event()
        self._jobs.last(finished.set)
        finished.wait()

    def hush(self) -> None:
        with self._output.mixer() as mixer:
            mixer.cut()

    def sound(self, sound: Sound) -> float:
        with self._output.mixer() as mixer:
            mixer.add(sounds.clip(sound))
        return len(sounds.sound(sound)) / RATE

    def ambience(self, on: bool) -> None:
        loop = sounds.ambience() if on else None
        with self._output.mixer() as mixer:
            mixer.ambience(loop)

    def adjust(self, volume: float, rate: float) -> None:
        self._rate = within(rate, RATES)
        with self._output.mixer() as mixer:
            mixer.volume = within(volume, (0, 1))

    def close(self) -> None:
        self._jobs.close()
        self._lookups.put(None)
        self._output.close()
        self._speech.close()

    def _look_up(self) -> None:
        for clip, phrase, rate in iter(self._lookups.get, None):
            if clip.dropped:
                continue
            if (samples := self._speech.cached(phrase, rate)) is None:
                self._jobs.now(partial(self._render, clip, phrase, rate), phrase.pieces)
            else:
                self._output.fill(clip, samples)

    def _render(self, clip: Clip, phrase: Phrase, rate: float) -> None:
        if not clip.dropped:
            self._output.fill(clip, self._speech.render(phrase, rate))


def open_loudspeaker(
    post: Post, *, language: str, voice: str | None, device: str | None
) -> Loudspeaker:
    """Returns at once. Raises UserError only for an unknown voice or a bad profile."""
    return Loudspeaker(post, Speech(post, language, voice), device)
