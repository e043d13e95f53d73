"""The baseline: Vosk's own endpointing, and each sentence synthesised when it is due.

The libraries run as shipped, in one process. The sound devices are the game's, so that their delay
is the same on both sides.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from narrator.bench.hearing import BaselineListener
from narrator.bench.instruments import DubbedMicrophone
from narrator.devices.audio.mixer import Clip
from narrator.devices.audio.output import AudioOutput
from narrator.devices.audio.samples import Samples, silence
from narrator.devices.hearing.sound import Resampler
from narrator.devices.silence import Silence
from narrator.devices.voice.processing import decoded
from narrator.devices.voice.profiles import WORDS_PER_MINUTE, VoiceProfile
from narrator.devices.voice.synthesiser import Render, load_espeak, piper_wav
from narrator.devices.voice.text import segments
from narrator.script.grammar import Grammar
from narrator.script.lines import PublicLine
from narrator.table.events import Post, Spoken


class BaselineEars:
    working = True

    def __init__(self, post: Post, model: Path, device: str | None) -> None:
        import vosk

        vosk.SetLogLevel(-2)
        self._post, self._model = post, vosk.Model(str(model))
        self._listener: BaselineListener | None = None
        self._resampler: Resampler | None = None
        self.microphone = DubbedMicrophone(post, device, self._on_block)

    def listen(self, grammar: Grammar, after_seconds: float = 0.0) -> None:
        self._listener = BaselineListener(self._model, grammar)
        self.microphone.start()

    def unknown(self, phrases: Iterable[str]) -> None:
        """The benchmark's players have no names to check."""

    def stop(self) -> None:
        self._listener = None
        self.microphone.stop()

    def _on_block(self, block: Samples, rate: int) -> None:
        self._resampler = self._resampler or Resampler(rate)
        if listener := self._listener:
            for result in listener.feed(self._resampler.convert(block)):
                self._post(result)


class BaselineLoudspeaker(Silence):
    """The baseline's loudspeaker, which plays no tones and renders nothing ahead."""

    working = True

    def __init__(self, post: Post, profile: VoiceProfile, output: AudioOutput) -> None:
        super().__init__(post)
        self._render, self._output = _load(profile), output

    def say(self, line: PublicLine) -> None:
        for segment in segments(line.text):
            self._play(Clip(decoded(self._render(" ".join(segment.pieces))), segment.pause_seconds))
        self._play(Clip(silence(0), done=partial(self._post, Spoken(line))))

    def hush(self) -> None:
        with self._output.mixer() as mixer:
            mixer.cut()

    def _play(self, clip: Clip) -> None:
        with self._output.mixer() as mixer:
            mixer.add(clip)


def _load(profile: VoiceProfile) -> Render:
    if profile.engine == "espeak":
        return load_espeak(profile.voice, str(round(WORDS_PER_MINUTE * profile.pace)))
    from piper import PiperVoice

    return partial(piper_wav, PiperVoice.load(str(profile.model)), profile.pace)
