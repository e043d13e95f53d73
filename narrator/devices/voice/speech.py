"""Public speech: from the cache, or the chosen engine, or a spare one while that is broken."""

from contextlib import suppress

from narrator.common import paths
from narrator.devices.audio.health import Health
from narrator.devices.audio.samples import Samples, silence
from narrator.devices.voice.cache import Cache
from narrator.devices.voice.engine import Engine
from narrator.devices.voice.polish import on_the_beat, stretched
from narrator.devices.voice.profiles import choose, espeak_for
from narrator.devices.voice.text import Phrase
from narrator.table.events import Post

TRIAL = "1"  # every language can say it


class Speech:
    """Any thread may call `cached`, `set_aside` and `close`; the rest belongs to one thread."""

    def __init__(self, post: Post, language: str, voice: str | None) -> None:
        self.profile = choose(language, voice)
        self.working = True  # with one engine or the other
        self._health = Health(post)
        self._cache = Cache(paths.home() / "speech-cache")
        self._engine = Engine(self.profile)
        self._spare = Engine(espeak_for(language))
        self._closed = False

    def cached(self, phrase: Phrase, rate: float) -> Samples | None:
        pieces = []
        for text in phrase.pieces:
            if (samples := self._cache.get(self._engine.key(text))) is None:
                return None
            pieces.append(stretched(samples, rate))
        return on_the_beat(pieces)

    def render(self, phrase: Phrase, rate: float) -> Samples:
        """Empty when no engine works."""
        pieces = [self._piece(text) for text in phrase.pieces]
        said = [stretched(piece, rate) for piece in pieces if len(piece)]
        return on_the_beat(said) if said else silence(0)

    def prepare(self, text: str) -> None:
        self._piece(text)

    def set_aside(self) -> None:
        """The rendering in hand may end early, with SetAsideError."""
        self._engine.set_aside()

    def tend(self) -> None:
        """Start the engine, notice its death, and start it again."""
        if not self._engine.running and not self._engine.resting:
            with suppress(OSError):
                self._use(self._engine, TRIAL)
                self._spare.stop()
                self._health.mend()
            if not self._health.good and not self._spare.running and not self._spare.resting:
                with suppress(OSError):
                    self._use(self._spare, TRIAL)

    def close(self) -> None:
        self._closed = True
        self._engine.stop()
        self._spare.stop()

    def _piece(self, text: str) -> Samples:
        for engine in (self._engine, self._spare):
            if (samples := self._cache.get(engine.key(text))) is not None:
                return samples
            # Only `tend` restarts the chosen engine, between lines.
            if self._health.good if engine is self._engine else not engine.resting:
                with suppress(OSError):
                    samples = self._use(engine, text)
                    self._cache.put(engine.key(text), samples)
                    return samples
        return silence(0)

    def _use(self, engine: Engine, text: str) -> Samples:
        if self._closed:
            raise OSError("closed")
        try:
            samples = engine.render(text)
        except OSError as error:
            if engine is self._spare:
                self.working = False
            if not self._closed:
                self._health.fault("speech_engine", str(error))
            raise
        finally:
            if self._closed:
                engine.stop()
        self.working = True
        return samples
