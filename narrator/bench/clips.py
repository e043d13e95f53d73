"""A folder of labelled clips, and the rooms that they are played in."""

import csv
import io
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from narrator.common.errors import UserError, quoted, unknown
from narrator.common.files import read_text
from narrator.common.text import plain
from narrator.devices.hearing.recordings import read_sound
from narrator.devices.hearing.sound import FRAME, RATE, Samples, gain
from narrator.script.phrases import Phrases

KINDS = ("number", "yes", "no", "word", "chatter", "list", "aside")
MANIFEST = "manifest.tsv"
COLUMNS = ("file", "kind", "text")
LEAD_SECONDS, TAIL_SECONDS = 0.6, 1.2
SPEECH_RMS = 0.05
HISS_DB = -46
_SEATS = set(range(1, 41))


@dataclass(frozen=True)
class LabelledClip:
    name: str
    sound: Samples
    # This is one or more seats, "yes" or "no", or None if the clip should be refused.
    answer: str | None

    @property
    def end_seconds(self) -> float:
        """The end of the speech: the last moment within 25 dB of the loudest."""
        powers = _powers(self.sound)
        return (int(np.flatnonzero(powers > powers.max() / 300)[-1]) + 1) * FRAME / RATE


@dataclass(frozen=True)
class ClipSet:
    answers: list[LabelledClip]
    other_words: list[LabelledClip]
    chatter: Samples  # All the chatter clips are joined end to end.
    lists: list[LabelledClip] = field(default_factory=list)
    asides: list[LabelledClip] = field(default_factory=list)


def load_clips(folders: Sequence[Path], phrases: Phrases) -> ClipSet:
    by_kind: dict[str, list[LabelledClip]] = {kind: [] for kind in KINDS}
    for folder in folders:
        clips = list(_clips(folder, phrases))
        if all(kind in ("word", "chatter") for kind, _ in clips):
            raise UserError(
                f"{folder / MANIFEST}: lists no clip of kind number, yes, no, list or aside"
            )
        for kind, clip in clips:
            by_kind["number" if kind in ("yes", "no") else kind].append(clip)
    chatter = [np.zeros(0, np.float32), *(clip.sound for clip in by_kind["chatter"])]
    return ClipSet(
        by_kind["number"],
        by_kind["word"],
        np.concatenate(chatter),
        by_kind["list"],
        by_kind["aside"],
    )


def _clips(folder: Path, phrases: Phrases) -> Iterator[tuple[str, LabelledClip]]:
    manifest = folder / MANIFEST
    for line, (name, kind, text) in _rows(manifest):
        if kind not in KINDS:
            raise UserError(f"{manifest}: line {line}: {unknown('kind', kind, KINDS)}")
        sound = read_sound(folder / name.replace("\\", "/"))
        if len(sound) < FRAME or not sound.any():
            raise UserError(f"{manifest}: line {line}: {quoted(name)} is silent")
        meant, answer = phrases.read(text), kind if kind in ("yes", "no") else None
        if kind in ("number", "list"):
            seats = meant.seats if meant else ()
            if not (seats and {*seats} <= _SEATS and (len(seats) == 1 or kind == "list")):
                what = "a seat" if kind == "number" else "a list of seats"
                raise UserError(
                    f"{manifest}: line {line}: {quoted(text)} is not {what} from 1 to 40"
                )
            answer = " ".join(map(str, sorted({*seats})))
        # Words that mean something to the game, such as "repeat", are left out.
        if kind != "word" or meant is None or meant.seats == (0,):
            yield kind, LabelledClip(name, levelled(sound), answer)


def _rows(manifest: Path) -> list[tuple[int, tuple[str, str, str]]]:
    try:
        table = list(csv.reader(io.StringIO(read_text(manifest)), delimiter="\t"))
    except csv.Error as error:
        raise UserError(f"{manifest}: {error}") from None
    filled = [(line, row) for line, row in enumerate(table, 1) if "".join(row).strip()]
    header = [plain(cell).strip() for cell in filled[0][1]] if filled else []
    if not set(COLUMNS) <= set(header):
        raise UserError(f"{manifest}: its first line must name file, kind and text, between tabs")
    rows = []
    for line, row in filled[1:]:
        cells = dict(zip(header, row, strict=False))
        name, kind, text = (cells.get(column, "").strip() for column in COLUMNS)
        rows.append((line, (name, plain(kind), text)))
    return rows


def levelled(sound: Samples) -> Samples:
    """Bring the spoken part of a sound to the same loudness as every other clip."""
    powers = _powers(sound)
    speaking = powers[powers > np.percentile(powers, 98) / 100]
    return sound * np.float32(SPEECH_RMS / np.sqrt(speaking.mean()))


def in_room(clip: LabelledClip, talker: Samples | None = None, below_db: float = 0) -> Samples:
    """The clip with some faint hiss before, under and after it, and perhaps somebody talking."""
    random = np.random.default_rng(zlib.crc32(clip.name.encode()))
    room = np.pad(clip.sound, (round(LEAD_SECONDS * RATE), round(TAIL_SECONDS * RATE)))
    room += random.normal(0, SPEECH_RMS * gain(HISS_DB), len(room)).astype(np.float32)
    if talker is not None:
        start = random.integers(max(1, len(talker) - len(room)))
        room += talker[(start + np.arange(len(room))) % len(talker)] * gain(-below_db)
    return room


def repeated(clips: list[LabelledClip], times: int) -> list[LabelledClip]:
    """Copy the clips under new names, so that `in_room` mixes each with different talk."""
    return [replace(clip, name=f"{clip.name} #{n}") for n in range(times) for clip in clips]


def _powers(sound: Samples) -> NDArray[np.float64]:
    whole = sound[: len(sound) // FRAME * FRAME].astype(np.float64)
    powers: NDArray[np.float64] = (whole.reshape(-1, FRAME) ** 2).mean(axis=1) + 1e-12
    return powers
