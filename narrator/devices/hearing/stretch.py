"""A stretch of sound that is ready to decode, and writing out what its speaker said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from narrator.devices.hearing.model import Reading
from narrator.devices.hearing.sound import AudioBuffer, Samples, Span, frames

_PAUSE = frames(0.18)  # A gap of this length between two words is written as a comma.
_BLUR = frames(0.06)  # Smoothing carries a word's loudness this far into the next word.


@dataclass(frozen=True)
class Stretch:
    audio: AudioBuffer
    sound: Samples
    origin: int  # The sound begins at this frame.
    other_db: float  # A word at either end may be somebody else's if it is softer than this.
    in_talk: bool
    is_one_word: bool = False
    starts_at: int = 0  # Words before this frame only lead in to what is listened for.

    def texts(self, reading: Reading, with_lead_in: bool) -> Iterator[tuple[str, int]]:
        """The whole reading, then ever more soft words cut from its ends, with how many."""
        timed = zip(reading.words, reading.spans(self.origin), strict=True)
        kept = [(word, span) for word, span in timed if with_lead_in or span[1] > self.starts_at]
        loud = [at for at, (_, span) in enumerate(kept) if self._level_db(span) > self.other_db]
        first, last = (loud[0], loud[-1]) if loud else (0, len(kept) - 1)
        first = 0 if self.starts_at else first  # However soft, "the" makes the name a mention.
        cuts = [(a, b) for a in range(first + 1) for b in range(last + 1, len(kept) + 1)]
        for a, b in sorted(cuts, key=lambda cut: cut[0] - cut[1]):
            yield with_commas(kept[a:b]), len(kept) - (b - a)

    def _level_db(self, span: Span) -> float:
        start, end = span
        return self.audio.loudest(min(start + _BLUR, end - 1), end + _BLUR // 2)


def with_commas(timed: Sequence[tuple[str, Span]]) -> str:
    written = [word for word, _ in timed[:1]]
    for (_, (_, end)), (word, (start, _)) in pairwise(timed):
        written += [",", word] if start - end >= _PAUSE else [word]
    return " ".join(written)
