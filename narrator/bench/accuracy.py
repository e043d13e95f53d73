"""The parts of the benchmark that count right and wrong answers."""

from dataclasses import replace

from narrator.bench.clips import LabelledClip, repeated
from narrator.bench.context import BenchContext
from narrator.bench.figures import Figure, LeftOutError, Measurements, Target
from narrator.bench.hearing import (
    FEW_PLAYERS,
    OPENING_SECONDS,
    PLAYERS,
    Accuracy,
    Comparison,
    HearingBench,
)
from narrator.bench.synthetic import HESITATION_SECONDS, hesitant_clips, number_clips

# The targets are (per cent right, per cent wrong), keyed by how many decibels softer a background
# talker is than the answer. The key 0 means no talker.
TARGETS = {0: (96, 0.5), 20: (92, 1), 10: (80, 1.5)}
# This is below 1 because chance alone moves the ratio of two such samples by about 5%.
LEAST_TITLED_RATIO = 0.95


def hearing(bench: BenchContext) -> Measurements:
    listeners, clips = HearingBench(bench.model, bench.script), bench.clips
    table_talk = bench.table_talk
    with bench.rendering("hesitations", 10) as render:
        hesitant = hesitant_clips(render, bench.phrases)
    with bench.progress("hearing", 3 * len(clips.answers) + len(clips.other_words)) as tick:
        found = listeners.measure(clips, table_talk, tick)
    for decibels, accuracy in {0: found.quiet, **found.with_talker}.items():
        room, (right, wrong) = _room(decibels), TARGETS[decibels]
        yield _share(f"{room}: right", accuracy, "right", Target(right, at_least=True))
        yield _share(f"{room}: wrong", accuracy, "wrong", Target(wrong))
    if clips.other_words:
        yield _share("other words taken for a seat", found.other_words, "wrong", None)
    whole = listeners.accuracy(hesitant)
    yield _share(f"twenty, {HESITATION_SECONDS} s, one: right", whole, "right", Target(100, True))
    for kind, talk in found.talk.items():
        ours, plain = talk.ours, talk.plain
        name = f"{kind} talk: "
        yield Figure(
            name + "answers", "a minute", ours.answers_a_minute, plain.answers_a_minute, Target(0.2)
        )
        false_starts = 100 * ours.false_start_share, 100 * plain.false_start_share
        yield Figure(
            name + f"answers in a question's first {OPENING_SECONDS} s", "%", *false_starts
        )
        yield Figure(name + "commands", "", ours.commands, plain.commands, Target(0))
    yield bench.speech_note
    yield ", ".join(f"{t.ours.minutes:.1f} minutes of {k} talk" for k, t in found.talk.items())


def numbers(bench: BenchContext) -> Measurements:
    """Compare "player seven" with "seven", and try numbers that are too large for the table."""
    listeners, phrases = HearingBench(bench.model, bench.script), bench.phrases
    if len(phrases.seats) < 2:
        raise LeftOutError("this language has only one way to say a seat")
    ways, seats = phrases.seats[:2], bench.sizes.spoken_seats
    over = [number for number in bench.sizes.large_numbers if number in phrases.numbers]
    with bench.rendering("numbers", 2 * (len(seats) + len(over))) as render:
        bare, titled = (number_clips(render, phrases, way, seats) for way in ways)
        large = [clip for way in ways for clip in number_clips(render, phrases, way, over)]
    recorded = bench.recorded.answers if bench.recorded else []
    synthetic = bare[:PLAYERS] + titled[:PLAYERS] + large
    impossible = {"synthetic": _too_large(synthetic), "recorded": _too_large(recorded)}
    rooms = ((0, None, 1), (10, bench.talk, bench.sizes.stretches))
    count = len(bare) + len(titled) + sum(map(len, impossible.values()))
    with bench.progress("numbers", count * (1 + bench.sizes.stretches)) as tick:
        for decibels, talker, times in rooms:
            room = _room(decibels)
            both = Comparison(
                *(
                    listeners.own_accuracy(repeated(c, times), talker, decibels, tick)
                    for c in (titled, bare)
                )
            )
            yield _share(
                f"{room}: titled, right", both, "right", Target(LEAST_TITLED_RATIO, True, True)
            )
            yield _share(f"{room}: titled, wrong", both, "wrong", Target(TARGETS[decibels][1]))
            for kind, clips in impossible.items():
                if clips:
                    found = listeners.accuracy(
                        repeated(clips, times), talker, decibels, tick, FEW_PLAYERS
                    )
                    name = f"{room}: {found.ours.trials} {kind} impossible, taken"
                    yield Figure(name, "", found.ours.wrong, found.plain.wrong, Target(0))
    yield f"titled is {ways[1]!r} in one SYNTHETIC voice; its baseline is the number alone"
    yield f"impossible is over {FEW_PLAYERS}, at a table of {FEW_PLAYERS}"


def _too_large(clips: list[LabelledClip]) -> list[LabelledClip]:
    seats = [clip for clip in clips if clip.answer and clip.answer.isdecimal()]
    return [replace(clip, answer=None) for clip in seats if int(str(clip.answer)) > FEW_PLAYERS]


def _room(decibels: int) -> str:
    return f"talker {decibels} dB below" if decibels else "quiet"


def _share(name: str, found: Comparison[Accuracy], outcome: str, target: Target | None) -> Figure:
    ours, plain = (100 * getattr(side, outcome) / side.trials for side in (found.ours, found.plain))
    return Figure(name, "%", ours, plain, target)
