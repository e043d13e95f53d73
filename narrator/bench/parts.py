"""Each part of the benchmark: what it measures, and against which targets."""

import importlib.util
import statistics
import sys
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

from narrator.bench import footprint, replies, start_up
from narrator.bench.accuracy import hearing, numbers
from narrator.bench.clips import LabelledClip, in_room
from narrator.bench.context import BenchContext
from narrator.bench.engine import measure_engine
from narrator.bench.figures import Figure, LeftOutError, Measurements, PartResult, Target
from narrator.bench.isolation import run_in_subprocess
from narrator.bench.names import names
from narrator.bench.pace import pace
from narrator.bench.phrasings import phrasings
from narrator.bench.sentences import TALKER_DB, people, sentences, speeches
from narrator.common.errors import UserError
from narrator.devices.hearing.sound import Samples
from narrator.devices.voice.profiles import espeak_for, profiles

MB = 1_000_000
MEMORY_MB = {"piper": 500, "espeak": 280}
MOST_MEMORY_GROWTH = 1.02  # The last game may use at most this many times the memory of the first.
# These are the values of the `baseline` argument, so narrator is measured first.
SIDES = (False, True)


def reply(bench: BenchContext) -> Measurements:
    bench.need_devices()
    count = bench.sizes.answers
    work = partial(replies.measure, bench.config, bench.clips.answers, count)
    with bench.progress("replies (the first run renders a game's lines)", 6 * count) as tick:
        ours, plain = (run_in_subprocess(partial(work, side), tick) for side in SIDES)
    yield Figure("key to first sound", "ms", _ms(ours.keyed.to_sound), _ms(plain.keyed.to_words))
    yield Figure("key to first words", "ms", _ms(ours.keyed.to_words), _ms(plain.keyed.to_words))
    if not (ours.spoken.to_sound and ours.spoken.to_words and plain.spoken.to_words):
        raise LeftOutError("spoken answers, since one side heard none of them rightly")
    for what, waits, limit in (
        ("sound", ours.spoken.to_sound, 0.55),
        ("words", ours.spoken.to_words, 0.6),
    ):
        name, target = f"end of answer to first {what}", Target(limit, of_plain=True)
        yield Figure(name, "ms", _ms(waits), _ms(plain.spoken.to_words), target)
    if bench.release:
        released = bench.release.figures("reply", _first_folder(bench))
        for what, waits in (("sound", ours.spoken.to_sound), ("words", ours.spoken.to_words)):
            name, no_longer = f"end of answer to first {what}", Target(1, of_plain=True)
            yield Figure(
                f"{name}, beside the other narrator", "ms", _ms(waits), released[name], no_longer
            )
    heard = len(ours.spoken.to_words), len(plain.spoken.to_words)
    yield f"medians of {count} keys, and of the {heard[0]} and {heard[1]} answers heard rightly"
    yield bench.speech_note


def _ms(seconds: list[float]) -> float:
    return 1000 * statistics.median(seconds)


def start(bench: BenchContext) -> Measurements:
    runs = bench.sizes.starts
    bench.need_devices()
    with bench.progress("first words", 2 * runs) as tick:
        ours, plain = (start_up.first_words(bench.config, runs, side, tick) for side in SIDES)
    yield Figure("recogniser loaded", "ms", 1000 * ours[1], 1000 * plain[1])
    yield Figure("first words", "ms", 1000 * ours[0], 1000 * plain[0], Target(1000 * ours[1]))


def cpu(bench: BenchContext) -> Measurements:
    _need_processes(bench)
    work = partial(footprint.processor, bench.config, bench.talk, bench.sizes.listening_seconds)
    with bench.progress("processor", 5) as tick:
        ours, plain = (run_in_subprocess(partial(work, side), tick) for side in SIDES)
    yield Figure("listening for a seat", "%", 100 * ours.question, 100 * plain.question, Target(10))
    yield Figure("listening to a speech", "%", 100 * ours.speech, 100 * plain.speech, Target(10))
    assert ours.waiting is not None
    yield Figure("waiting at night", "%", 100 * ours.waiting, None, Target(2))
    yield "of one core, over all processes; somebody talks all through the listening"


def memory(bench: BenchContext) -> Measurements:
    _need_processes(bench)
    kinds, games = dict.fromkeys([bench.profile.engine, "espeak"]), bench.sizes.games
    said = _sentences_in_rooms(bench)
    for kind in kinds:
        own = kind == bench.profile.engine
        config = bench.config if own else bench.config.model_copy(update={"voice": _espeak(bench)})
        counts = (games if own else min(2, games), 1)
        work = partial(footprint.memory, config, bench.talk, said)
        with bench.progress(f"games with {kind}", sum(counts)) as tick:
            ours, plain = (
                run_in_subprocess(partial(work, count, side), tick, warm=False)
                for count, side in zip(counts, SIDES, strict=True)
            )
        limit = Target(MEMORY_MB[kind])
        yield Figure(f"peak with {kind}", "MB", ours.peak_bytes / MB, plain.peak_bytes / MB, limit)
        if own and bench.release:
            theirs = bench.release.figures("memory", _first_folder(bench))[f"peak with {kind}"]
            yield Figure("the same, beside the other narrator", "MB", ours.peak_bytes / MB, theirs)
        if own:
            first, last = ours.game_bytes[0] / MB, ours.game_bytes[-1] / MB
            name = f"game {games}, beside game 1"
            yield Figure(name, "MB", last, first, Target(MOST_MEMORY_GROWTH, of_plain=True))
    yield "resident in all processes, a shared library counted once; the speech cache starts empty"
    if "piper" not in kinds:
        raise LeftOutError("the peak with Piper, since the voice in use is not Piper's")


def _sentences_in_rooms(bench: BenchContext) -> list[Samples]:
    """Every other one is said over a talker."""
    said = [one.said for one in phrasings("listed")[: bench.sizes.sentences_in_memory]]
    sounds = zip(said, bench.in_turn("sentences", said), cycle((None, bench.talk)))
    return [
        in_room(LabelledClip(text, sound, None), talk, TALKER_DB) for text, sound, talk in sounds
    ]


def _first_folder(bench: BenchContext) -> Path | None:
    """The first release takes only one."""
    return next(iter(bench.folders), None)


def _espeak(bench: BenchContext) -> str:
    wanted = espeak_for(bench.config.language)
    if not (names := [name for name, profile in profiles().items() if profile == wanted]):
        raise LeftOutError("the peak with espeak, since it has no profile in this language")
    return names[0]


def _need_processes(bench: BenchContext) -> None:
    if sys.platform != "linux":
        raise LeftOutError("it is read from /proc, which only Linux has")
    bench.need_devices()


def engine(bench: BenchContext) -> Measurements:
    with bench.progress("engine", 1) as tick:
        found = measure_engine(bench.sizes.bot_games, bench.sizes.starts)
        tick()
    yield Figure("twelve-player games", "a second", found.games_per_second, None, Target(200, True))
    late, early = found.late_answer_microseconds, found.early_answer_microseconds
    yield Figure("late answer, beside early", "µs", late, early, Target(2, of_plain=True))
    yield Figure("--help", "ms", found.help_milliseconds, found.import_milliseconds)
    yield Figure("play --json", "ms", found.play_milliseconds, found.one_model_milliseconds)
    yield "processor time; the commands' baselines import click and pydantic, then define one model"


def phones(bench: BenchContext) -> Measurements:
    if not all(map(importlib.util.find_spec, ("starlette", "uvicorn", "websockets", "segno"))):
        raise LeftOutError("the `phones` extra is not installed")
    from narrator.bench.phones import measure

    with bench.progress("phones", 1) as tick:
        found = measure(bench.sizes.phone_rounds)
        tick()
    target = Target(3, of_plain=True)
    yield Figure("40 taps within 0.1 s", "ms", found.spread_ms, found.alone_ms, target)
    yield Figure("40 taps back to back", "ms", found.burst_ms, found.alone_ms)
    yield Figure(f"ballots lost, of {found.ballots}", "", found.ballots_lost, None, Target(0))
    yield "95th percentile from tap to acknowledgement; the baseline is one phone alone"


PARTS: dict[str, Callable[[BenchContext], Measurements]] = {
    part.__name__: part
    for part in (
        hearing,
        numbers,
        sentences,
        names,
        people,
        speeches,
        reply,
        start,
        cpu,
        memory,
        engine,
        pace,
        phones,
    )
}


def run(name: str, bench: BenchContext) -> PartResult:
    """Measure one part. If it fails part-way, the figures so far are kept."""
    result = PartResult(name)
    try:
        for found in PARTS[name](bench):
            if isinstance(found, Figure):
                result.figures.append(found)
            else:
                result.notes.append(found)
    except (LeftOutError, UserError, OSError) as error:
        result.left_out.append(" ".join(str(error).split()))
    return result
