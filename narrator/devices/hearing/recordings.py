"""Sound files, heard as the game would hear them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from narrator.common.errors import UserError
from narrator.devices.hearing.listener import Listener
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import Samples, resample
from narrator.script.grammar import Grammar
from narrator.table.events import Hearing

RATES = range(4_000, 384_001)
# Above this, recorders use only round rates, so any other one comes from a damaged header.
_HIGHEST_ODD_RATE = 192_000
_MOST_BLOCK_SAMPLES = 2**20


def check_sound(path: Path) -> None:
    """Raises UserError unless the file opens as a recording."""
    with _opened(path):
        pass


def hear_file(model: SpeechModel, grammar: Grammar, path: Path) -> list[Hearing]:
    with _opened(path) as file:
        listener = Listener(model, grammar, file.samplerate)
        results = [result for block in _blocks(file) for result in listener.feed(block)]
    return results + listener.finish()


def read_sound(path: Path) -> Samples:
    """A whole file, in mono at the recogniser's rate."""
    with _opened(path) as file:
        sound = np.concatenate([np.zeros(0, np.float32), *_blocks(file)])
        return resample(sound, file.samplerate)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import soundfile

    class ForwardOnly(soundfile.SoundFile):  # type: ignore[misc]
        def seekable(self) -> bool:
            """soundfile seeks after each read, which fails in a FLAC that was written to a pipe."""
            return False

    try:
        with path.open("rb") as raw:
            if not raw.seekable():
                raise UserError(f"{path}: is a pipe; save the sound as a file first")
            with ForwardOnly(raw.fileno(), closefd=False) as file:
                _check_rate(path, file.samplerate)
                yield file
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    except soundfile.LibsndfileError as error:
        raise UserError(
            f"{path}: is not a readable WAV or FLAC recording ({error.error_string.rstrip('.')});"
            " convert an m4a or a webm first, as with `ffmpeg -i in.m4a out.wav`"
        ) from None


def _check_rate(path: Path, rate: int) -> None:
    claim = f"{path}: claims {rate:,} samples a second"
    if rate not in RATES:
        raise UserError(f"{claim}; the limits are {RATES[0]:,} and {RATES[-1]:,}")
    if rate > _HIGHEST_ODD_RATE and rate % 100:
        raise UserError(f"{claim}, which is no recorder's rate; save it again at 48,000")


def _blocks(file: Any) -> Iterator[Samples]:
    # A header may claim a thousand channels, and one second of those would take gigabytes.
    frames = min(file.samplerate, _MOST_BLOCK_SAMPLES // file.channels)
    while len(block := file.read(frames, dtype="float32", always_2d=True)):
        yield np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1)
