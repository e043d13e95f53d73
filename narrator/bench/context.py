"""What a run has to work with: the host's devices, voice and model, and some speech."""

import os
import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from narrator.bench.clips import ClipSet, load_clips
from narrator.bench.figures import LeftOutError
from narrator.bench.isolation import Tick
from narrator.bench.release import Release
from narrator.bench.synthetic import as_heard, synthetic_clips
from narrator.bench.table_talk import RenderSpeech, table_talk
from narrator.common.errors import UserError
from narrator.devices.audio.microphone import Microphone
from narrator.devices.audio.output import AudioOutput
from narrator.devices.hearing.model import model_folder
from narrator.devices.hearing.sound import Samples
from narrator.devices.models import find_vosk
from narrator.devices.voice.engine import SpeechEngine
from narrator.devices.voice.profiles import VoiceProfile, choose, profiles
from narrator.settings.language import script_for
from narrator.settings.schema import NO_DEVICE, Config
from narrator.table.events import Event, Fault

# It opens a progress bar, given a label and the number of steps.
Progress = Callable[[str, int], AbstractContextManager[Tick]]

PLAYERS = 12
# Only these of the host's settings are kept, so that every machine plays the same games.
_KEPT = {"language", "pack", "voice", "volume", "speaker", "microphone", "earpiece", "vosk_model"}


@dataclass(frozen=True)
class Sizes:
    # Each seat comes twice, because Piper says it differently each time.
    spoken_seats: tuple[int, ...] = (*range(1, 41),) * 2
    large_numbers: tuple[int, ...] = (41, 45, 47, 50, 60, 70, 80, 90, 100)
    stretches: int = 4  # Each clip is tried against this many stretches of background talk.
    answers: int = 20
    phrasings: int | None = None  # This many of each list of sentences are tried, or all of them.
    sentences_in_memory: int = 24
    listening_seconds: float = 20
    games: int = 10
    starts: int = 5
    bot_games: int = 500
    phone_rounds: int = 60
    decoy_games: int = 2000


class BenchContext:
    """Raises UserError for bad clips or an unknown voice, before anything is measured."""

    def __init__(
        self,
        config: Config,
        folders: Sequence[Path],
        progress: Progress,
        against: Path | None = None,
    ) -> None:
        kept = config.model_dump(include=_KEPT, exclude_unset=True, exclude_none=True)
        self.config = Config.model_validate({**kept, "players": PLAYERS, "verbosity": "brief"})
        self.progress, self.sizes, self.folders = progress, Sizes(), folders
        self.script = script_for(config)
        self.phrases = self.script.phrases
        self.profile = choose(config.language, config.voice)
        self.recorded = load_clips(folders, self.phrases) if folders else None
        if against and config.vosk_model:  # An older narrator does not look inside the folder.
            kept["vosk_model"] = find_vosk(config.language, config.vosk_model) or config.vosk_model
        self.release = Release(against, kept) if against else None

    @cached_property
    def clips(self) -> ClipSet:
        """Lone answers, which are synthetic if none were recorded."""
        if self.recorded and self.recorded.answers:
            return self.recorded
        with self.rendering("answers", 50) as render:
            return synthetic_clips(render, self.phrases)

    @cached_property
    def voices(self) -> list[VoiceProfile]:
        """The voice that was asked for, or else every installed Piper voice of the language."""
        installed = [
            profile
            for profile in profiles().values()
            if (profile.engine, profile.language) == ("piper", self.profile.language)
            and not profile.missing
        ]
        return installed if installed and not self.config.voice else [self.profile]

    def in_turn(self, what: str, texts: Sequence[str]) -> list[Samples]:
        """Say each text once, with the voices taking turns."""
        sounds: dict[int, Samples] = {}
        for first, voice in enumerate(self.voices):
            places = range(first, len(texts), len(self.voices))
            with self.rendering(what, len(places), voice) as render:
                sounds |= {at: as_heard(render(texts[at])) for at in places}
        return [sounds[at] for at in range(len(texts))]

    @property
    def baseline_note(self) -> str:
        return "the baseline is " + ("the other narrator" if self.release else "keywords alone")

    @cached_property
    def table_talk(self) -> Samples:
        with self.rendering("table talk", 36) as render:
            return table_talk(render)

    @property
    def talk(self) -> Samples:
        """Recorded talk if the clips have any, and otherwise the synthetic table talk."""
        recorded = self.recorded.chatter if self.recorded else ()
        return self.recorded.chatter if self.recorded and len(recorded) else self.table_talk

    @property
    def speech_note(self) -> str:
        if self.recorded and self.recorded.answers:
            return f"the answers come from {len(self.recorded.answers)} labelled clips"
        return "SYNTHETIC speech in one voice, which says little of people; give a folder of clips"

    @property
    def model(self) -> Path:
        try:
            return model_folder(self.config.language, self.config.vosk_model)
        except UserError as error:
            raise LeftOutError(str(error)) from None

    @contextmanager
    def rendering(
        self, what: str, sentences: int, voice: VoiceProfile | None = None
    ) -> Iterator[RenderSpeech]:
        engine = SpeechEngine(voice or self.profile)
        with self.progress(f"synthesising {what}", sentences) as tick:

            def render(text: str) -> Samples:
                tick()
                return engine.render(text)

            try:
                yield render
            except OSError as error:
                raise LeftOutError(f"the voice does not work ({error})") from None
            finally:
                engine.stop()

    def need_devices(self) -> Path:
        """Raises LeftOutError unless a game can be heard and can hear. Returns its model."""
        if sys.platform == "win32":
            raise LeftOutError("it cannot be measured on Windows")
        if self._device_faults:
            raise LeftOutError(self._device_faults)
        return self.model

    @cached_property
    def _device_faults(self) -> str:
        config = self.config
        if NO_DEVICE in (config.speaker, config.microphone):
            return "it needs a speaker and a microphone, and one of them is set to none"
        events: list[Event] = []
        with (
            closing(AudioOutput(events.append, "speaker", config.speaker)) as output,
            closing(Microphone(events.append, config.microphone, lambda *_: None)) as microphone,
        ):
            output.wait_until_tried()
            microphone.wait_until_tried()
        faults = sorted(f"{e.part}: {e.detail}" for e in events if isinstance(e, Fault))
        return f"{'; '.join(faults)} (see `narrator doctor`)" if faults else ""

    def machine(self) -> str:
        load = f", load {os.getloadavg()[0]:.2f}" if sys.platform != "win32" else ""
        return (
            f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores{load}, "
            f"Python {platform.python_version()}, voice {self.profile.voice}"
        )
