"""Public speech: from the cache, or the chosen engine, or eSpeak while that is broken."""

from contextlib import suppress

from narrator.common import paths
from narrator.devices.audio.fault_reporter import FaultReporter
from narrator.devices.audio.samples import Samples, silence
from narrator.devices.voice.cache import SpeechCache
from narrator.devices.voice.engine import SpeechEngine
from narrator.devices.voice.processing import on_the_beat, stretched
from narrator.devices.voice.profiles import choose, espeak_for
from narrator.devices.voice.text import Segment
from narrator.table.events import Post

TEST_TEXT = "1"  # A digit is used because a voice in any language can say it.


class Speech:
    """Any thread may call `cached`, `interrupt` and `close`; the rest belongs to one thread."""

    def __init__(self, post: Post, language: str, voice: str | None) -> None:
        self.profile = choose(language, voice)
        self.working = True  # This is true while either the chosen engine or the fallback works.
        self._faults = FaultReporter(post)
        self._cache = SpeechCache(paths.home() / "speech-cache")
        self._engine = SpeechEngine(self.profile)
        self._fallback = SpeechEngine(espeak_for(language))
        self._closed = False

    def cached(self, segment: Segment, rate: float) -> Samples | None:
        pieces = []
        for text in segment.pieces:
            if (samples := self._cache.get(self._engine.key(text))) is None:
                return None
            pieces.append(stretched(samples, rate))
        return on_the_beat(pieces)

    def render(self, segment: Segment, rate: float) -> Samples:
        """Return the segment's sound, which is empty when no engine works."""
        pieces = [self._piece(text) for text in segment.pieces]
        said = [stretched(piece, rate) for piece in pieces if len(piece)]
        return on_the_beat(said) if said else silence(0)

    def prepare(self, text: str) -> None:
        self._piece(text)

    def interrupt(self) -> None:
        """The current rendering may then end early, with RenderInterruptedError."""
        self._engine.interrupt()

    def keep_engine_running(self) -> None:
        """Start the engine, notice its death, and start it again."""
        if not self._engine.running and not self._engine.waiting_to_retry:
            with suppress(OSError):
                self._use(self._engine, TEST_TEXT)
                self._fallback.stop()
                self._faults.mend()
            if (
                not self._faults.good
                and not self._fallback.running
                and not self._fallback.waiting_to_retry
            ):
                with suppress(OSError):
                    self._use(self._fallback, TEST_TEXT)

    def close(self) -> None:
        self._closed = True
        self._engine.stop()
        self._fallback.stop()

    def _piece(self, text: str) -> Samples:
        for engine in (self._engine, self._fallback):
            if (samples := self._cache.get(engine.key(text))) is not None:
                return samples
            # Only `keep_engine_running` restarts the chosen engine, between lines.
            if self._faults.good if engine is self._engine else not engine.waiting_to_retry:
                with suppress(OSError):
                    samples = self._use(engine, text)
                    self._cache.put(engine.key(text), samples)
                    return samples
        return silence(0)

    def _use(self, engine: SpeechEngine, text: str) -> Samples:
        if self._closed:
            raise OSError("closed")
        try:
            samples = engine.render(text)
        except OSError as error:
            if engine is self._fallback:
                self.working = False
            if not self._closed:
                self._faults.fault("speech_engine", str(error))
            raise
        finally:
            if self._closed:
                engine.stop()
        self.working = True
        return samples
