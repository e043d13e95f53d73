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

    try:
        with path.open("rb") as raw:
            if not raw.seekable():
                raise UserError(f"{path}: is a pipe; save the sound as a file first")
            with soundfile.SoundFile(raw.fileno(), closefd=False) as file:
                if file.samplerate not in RATES:
                    raise UserError(
                        f"{path}: has {file.samplerate:,} samples a second;"
                        f" the limits are {RATES[0]:,} and {RATES[-1]:,}"
                    )
                yield file
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    except soundfile.LibsndfileError as error:
        raise UserError(
            f"{path}: is not a readable WAV or FLAC recording: {error.error_string}"
        ) from None


def _blocks(file: Any) -> Iterator[Samples]:
    while len(block := file.read(file.samplerate, dtype="float32", always_2d=True)):
        yield np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1)
