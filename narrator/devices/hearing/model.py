"""A Vosk model, wrapped in the checks that keep it from crashing the process."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from narrator.common import paths
from narrator.common.errors import UserError
from narrator.common.files import check_folder
from narrator.devices.audio.samples import to_pcm
from narrator.devices.hearing.loading import load_tested
from narrator.devices.hearing.sound import RATE, Samples, frames
from narrator.devices.models import find_vosk, vosk_models_in

Words = tuple[str, ...]

ANY_OTHER_WORD = "[unk]"
READINGS = 20
_FREE_RECOGNISER_SECONDS = 6


@dataclass(frozen=True)
class Reading:
    """One way to understand a sound."""

    words: Words
    score: float  # This is a log likelihood, comparable only between readings of the same sound.
    seconds: tuple[tuple[float, float], ...]  # Each pair is one word's start and end.

    def spans(self, origin: int) -> list[tuple[int, int]]:
        """The words' frames in the audio buffer, for a sound that began at `origin`."""
        return [(origin + frames(start), origin + frames(end)) for start, end in self.seconds]


class SpeechModel:
    """Takes a second or two to load. Raises UserError for a folder that will not do."""

    def __init__(self, folder: Path) -> None:
        self._vosk = load_tested(folder)
        self._free: Recogniser | None = None

    def transcribe(self, sound: Samples) -> Sequence[Reading]:
        """The readings of a sound with no grammar, from all the words that the model knows."""
        import vosk

        # A recogniser gets quicker as it is used, but grows by about 2 MB for each second of sound.
        if not self._free or self._free.seconds_fed > _FREE_RECOGNISER_SECONDS:
            self._free = None
            self._free = Recogniser(vosk.KaldiRecognizer(self._vosk, RATE))
        return self._free.read(sound)

    def spell(self, phrase: str) -> Words | None:
        """The phrase in the model's own words, or None if it lacks one."""
        spelt = [self._pieces(word) for word in phrase.split()]
        return sum(spelt, ()) if spelt and all(spelt) else None

    def recogniser(self, phrases: Iterable[Words]) -> "Recogniser":
        """The phrases must come from `spell`. Listing one twice makes it twice as likely."""
        import vosk

        # An empty list would crash Vosk, and it cannot read \u escapes.
        listed = [*map(" ".join, phrases), ANY_OTHER_WORD]
        return Recogniser(
            vosk.KaldiRecognizer(self._vosk, RATE, json.dumps(listed, ensure_ascii=False))
        )

    def _knows(self, word: str) -> bool:
        return word.isprintable() and bool(self._vosk.vosk_model_find_word(word) > 0)

    def _pieces(self, word: str) -> Words:
        if self._knows(word):
            return (word,)
        # An unknown Chinese word can be split into characters, since each is a syllable. Other
        # words are split only at hyphens, since a single letter would be heard as its name.
        pieces = tuple(word if all("一" <= c <= "鿿" for c in word) else word.split("-"))
        return pieces if all(map(self._knows, pieces)) else ()


class Recogniser:
    """Decodes one stretch of sound after another. Times count from the start of each."""

    def __init__(self, kaldi: Any) -> None:
        self._kaldi = kaldi
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(READINGS)
        self._fed = self._start = 0

    @property
    def seconds_fed(self) -> float:
        return self._fed / RATE

    def feed(self, samples: Samples) -> None:
        self._fed += len(samples)
        self._kaldi.AcceptWaveform(to_pcm(samples))

    def read(self, samples: Samples) -> Sequence[Reading]:
        self.feed(samples)
        return self.finish()

    def so_far(self) -> Words:
        return tuple(json.loads(self._kaldi.PartialResult()).get("partial", "").split())

    def finish(self) -> Sequence[Reading]:
        """The readings, best first. There is always one."""
        found = json.loads(self._kaldi.FinalResult()).get("alternatives", [])
        offset, self._start = self._start / RATE, self._fed
        return [
            Reading(
                tuple(word["word"] for word in one.get("result", [])),
                one["confidence"],
                tuple((w["start"] - offset, w["end"] - offset) for w in one.get("result", [])),
            )
            for one in found
        ] or [Reading((), 0.0, ())]


def model_folder(language: str, chosen: Path | None) -> Path:
    if folder := find_vosk(language, chosen):
        return folder
    check_folder(searched := paths.expanded(chosen) if chosen else paths.downloads())
    if chosen and (several := vosk_models_in(searched)):
        raise UserError(f"{chosen}: holds several Vosk models; name one, such as {several[0]}")
    if chosen:
        raise UserError(f"{chosen}: is not the folder of a whole, small Vosk model")
    raise UserError(f"there is no speech model for {language!r}; `narrator models` fetches one")


def unknown_words(model_folder: Path, words: Iterable[str]) -> list[str]:
    """Those of the words that the model can hear neither whole nor in pieces."""
    model = SpeechModel(model_folder)
    return [word for word in dict.fromkeys(words) if model.spell(word) is None]
