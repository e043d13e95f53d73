"""Speech for the benchmark, made by the moderator's own voice."""

from collections.abc import Iterable

import numpy as np

from narrator.bench.clips import Clip, Clips, levelled
from narrator.bench.table_talk import Render
from narrator.devices.audio import samples
from narrator.devices.hearing.sound import RATE, Samples, resample
from narrator.script.phrases import NUMBER, Phrases

HESITATION_SECONDS = 0.4


def synthetic_clips(render: Render, phrases: Phrases) -> Clips:
    """Every seat, and yes and no five times each."""
    said = {str(seat): phrases.numbers[seat][0] for seat in range(1, 41)}
    said |= {word: phrases.words[word][0] for word in ("yes", "no")}
    answers = [
        Clip(f"{answer} {take}", spoken(render, text), answer)
        for answer, text in said.items()
        for take in range(1 if answer.isdecimal() else 5)
    ]
    return Clips(answers, [], np.zeros(0, np.float32))


def hesitant_clips(render: Render, phrases: Phrases) -> list[Clip]:
    """From "twenty … one" to "twenty … nine"."""
    twenty = spoken(render, phrases.numbers[20][0])
    waiting = np.pad(twenty, (0, round(HESITATION_SECONDS * RATE)))
    ends = {20 + unit: spoken(render, phrases.numbers[unit][0]) for unit in range(1, 10)}
    return [Clip(str(seat), np.append(waiting, end), str(seat)) for seat, end in ends.items()]


def number_clips(render: Render, phrases: Phrases, way: str, numbers: Iterable[int]) -> list[Clip]:
    """Said in one of the language's ways. A number meets the same talk in every way."""
    return [
        Clip(f"{number} {place}", spoken(render, text), str(number))
        for place, number in enumerate(numbers)
        for text in [way.replace(NUMBER, phrases.numbers[number][0])]
    ]


def spoken(render: Render, text: str) -> Samples:
    return levelled(resample(render(f"{text}."), samples.RATE))
