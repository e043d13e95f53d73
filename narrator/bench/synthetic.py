"""Speech for the benchmark, made by the moderator's own voice."""

from collections.abc import Iterable

import numpy as np

from narrator.bench.clips import ClipSet, LabelledClip, levelled
from narrator.bench.table_talk import RenderSpeech
from narrator.devices.audio import samples
from narrator.devices.hearing.sound import RATE, Samples, resample
from narrator.script.phrases import NUMBER, Phrases

HESITATION_SECONDS = 0.4


def synthetic_clips(render: RenderSpeech, phrases: Phrases) -> ClipSet:
    """Every seat, and yes and no five times each."""
    said = {str(seat): phrases.numbers[seat][0] for seat in range(1, 41)}
    said |= {word: phrases.words[word][0] for word in ("yes", "no")}
    answers = [
        LabelledClip(f"{answer} {take}", spoken(render, text), answer)
        for answer, text in said.items()
        for take in range(1 if answer.isdecimal() else 5)
    ]
    return ClipSet(answers, [], np.zeros(0, np.float32))


def hesitant_clips(render: RenderSpeech, phrases: Phrases) -> list[LabelledClip]:
    """Clips of 21 to 29 with a pause after "twenty", as in "twenty … one"."""
    twenty = spoken(render, phrases.numbers[20][0])
    waiting = np.pad(twenty, (0, round(HESITATION_SECONDS * RATE)))
    ends = {20 + unit: spoken(render, phrases.numbers[unit][0]) for unit in range(1, 10)}
    return [
        LabelledClip(str(seat), np.append(waiting, end), str(seat)) for seat, end in ends.items()
    ]


def number_clips(
    render: RenderSpeech, phrases: Phrases, way: str, numbers: Iterable[int]
) -> list[LabelledClip]:
    """Clips of numbers, all said in one phrasing.

    A clip's name leaves out the phrasing, so that every phrasing is mixed with the same talk.
    """
    return [
        LabelledClip(f"{number} {place}", spoken(render, text), str(number))
        for place, number in enumerate(numbers)
        for text in [way.replace(NUMBER, phrases.numbers[number][0])]
    ]


def spoken(render: RenderSpeech, text: str) -> Samples:
    return as_heard(render(f"{text}."))


def as_heard(rendered: Samples) -> Samples:
    return levelled(resample(rendered, samples.RATE))
