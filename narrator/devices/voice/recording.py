"""What the loudspeaker would play, written to a WAV file with no sound card."""

import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os.path import realpath
from pathlib import Path
from typing import Self

from narrator.common.errors import UserError
from narrator.devices.audio.mixer import Clip, Mixer
from narrator.devices.audio.output import BLOCK_FRAMES
from narrator.devices.audio.samples import RATE, to_pcm
from narrator.devices.voice import sounds
from narrator.devices.voice.speech import Speech
from narrator.devices.voice.text import segments
from narrator.script.lines import PublicLine, public
from narrator.table.events import Event, Fault
from narrator.table.ports import Sound

TAIL_SECONDS = 0.6  # A recording runs on for this long, so that the ambience can fade.


class Recording:
    """A context manager. A recording that fails leaves no file, and an older one is kept."""

    def __init__(self, path: Path, *, language: str, voice: str | None) -> None:
        self._path = Path(path)
        self._events: list[Event] = []
        self._speech = Speech(self._events.append, language, voice)
        self._mixer = Mixer()
        self.seconds = 0.0

    def __enter__(self) -> Self:
        with self._writing():
            self._path = Path(realpath(self._path))
            if self._path.exists() and not self._path.is_file():
                raise OSError("it is not a file")
            self._draft = self._path.with_name(f".{self._path.name}.part")
            self._file = self._draft.open("wb")
        self._wav = wave.open(self._file, "wb")
        self._wav.setparams((1, 2, RATE, 0, "NONE", ""))
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                self.ambience(False)
                self.pause(TAIL_SECONDS)
                with self._writing():
                    self._wav.close()
                    self._file.close()
                    self._draft.replace(self._path)
        finally:
            self._speech.close()
            for opened in (self._wav, self._file):
                with suppress(OSError):
                    opened.close()
            self._draft.unlink(missing_ok=True)

    def say(self, line: PublicLine, other_voice: Speech | None = None) -> None:
        for segment in segments(public(line).text):
            samples = (other_voice or self._speech).render(segment, 1)
            if not self._speech.working:
                cause = next(event.detail for event in self._events if isinstance(event, Fault))
                raise UserError(f"no speech engine works ({cause}); is espeak-ng installed?")
            self._mixer.add(Clip(samples, segment.pause_seconds))
        self._play_queue()

    def sound(self, sound: Sound) -> None:
        self._mixer.add(sounds.clip(sound))
        self._play_queue()

    def ambience(self, on: bool) -> None:
        self._mixer.ambience(sounds.ambience() if on else None)

    def pause(self, seconds: float) -> None:
        for _ in range(round(seconds * RATE / BLOCK_FRAMES)):
            self._write_block()

    def _play_queue(self) -> None:
        while self._mixer.queued:
            self._write_block()
        self._mixer.ended.clear()

    def _write_block(self) -> None:
        with self._writing():
            self._wav.writeframesraw(to_pcm(self._mixer.mix(BLOCK_FRAMES)))
        self.seconds += BLOCK_FRAMES / RATE

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(f"{self._path}: cannot be written: {error.strerror or error}") from None
