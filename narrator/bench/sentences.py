"""The parts of the benchmark that measure hearing whole sentences."""

from collections.abc import Iterator, Sequence

import numpy as np

from narrator.bench.clips import LabelledClip, in_room
from narrator.bench.context import BenchContext
from narrator.bench.figures import Figure, LeftOutError, Measurements, Target
from narrator.bench.hearing import FEW_PLAYERS, PLAYERS
from narrator.bench.phrasings import NO_ANSWER, Phrasing, lines, phrasings
from narrator.bench.table_talk import PAUSE_SECONDS
from narrator.bench.trials import Trial, TrialRunner
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import RATE, Samples
from narrator.script.examples import is_listed
from narrator.script.sample_questions import sample_questions

TALKER_DB = 10
# One pause in five is a speaker's stop to think, which is long enough to count as a lull.
THINKING_SHARE, THINKING_SECONDS = 0.2, (1.3, 2.5)
ENDINGS = (
    *("I'm done.", "That's all.", "Pass.", "Okay, that's it from me."),
    *("So I pass.", "That's all I've got, thanks.", "I'm finished.", "And that's all."),
)
_LAST_WORDS = "I think that player four is hiding something."
_LONE_WORD_POINTS = 1


def sentences(bench: BenchContext) -> Measurements:
    """Synthetic sentences: those of the grammar, others, and ones that answer nothing."""
    runner, most = _runner(bench, english_only=True), bench.sizes.phrasings
    questions = sample_questions(FEW_PLAYERS)
    listed, others = phrasings("listed")[:most], phrasings("unlisted")
    remarks = [one for one in others if one.meant == NO_ANSWER][:most]
    unlisted = [
        one
        for one in others
        if one.meant != NO_ANSWER
        and not is_listed(bench.script.parser(questions[one.question]), one.said)
    ][:most]
    every_voice = [one for one in listed for _ in bench.voices]
    clips = _spoken(bench, "listed sentences", every_voice)
    yield from _rows(bench, runner, "listed, quiet", _trials(clips), (90, 1))
    in_talk = _trials(clips, bench.talk)
    yield from _rows(bench, runner, f"listed, talker {TALKER_DB} dB below", in_talk, (75, 2))
    clips = _spoken(bench, "other sentences", unlisted)
    yield from _rows(bench, runner, "unlisted, quiet", _trials(clips), (80, 2.5))
    clips = _spoken(bench, "remarks", remarks)
    yield _taken(bench, runner, "negations, questions and remarks taken", _trials(clips), 10)
    yield (
        f"SYNTHETIC speech in {len(bench.voices)} voices: {len(listed)} listed sentences in each,"
        f" and {len(unlisted)} unlisted ones and {len(remarks)} remarks in one each"
    )
    yield bench.baseline_note


def people(bench: BenchContext) -> Measurements:
    """Recorded lists and asides, and whether lone words have suffered from hearing sentences."""
    if not (clips := bench.recorded):
        raise LeftOutError("it needs a folder of recordings")
    runner = _runner(bench)
    if lists := [Trial("seats", FEW_PLAYERS, in_room(c), c.answer) for c in clips.lists]:
        yield from _rows(bench, runner, f"{len(lists)} lists", lists, (80, 5))
    if asides := [Trial("seat", PLAYERS, in_room(c), None) for c in clips.asides]:
        yield _taken(bench, runner, f"{len(asides)} asides taken", asides, 5)
    rooms = {"quiet": None, f"talker {TALKER_DB} dB below": bench.talk} if clips.answers else {}
    for room, talker in rooms.items():
        words = [
            Trial(
                "seat" if str(c.answer).isdecimal() else "yes-no",
                PLAYERS,
                in_room(c, talker, TALKER_DB),
                c.answer,
            )
            for c in clips.answers
        ]
        with bench.progress(f"lone words, {room}", len(words)) as tick:
            found = runner.shares(words, tick)
        ours, plain, name = found.ours, found.plain, f"lone words, {room}"
        least, most = plain.right - _LONE_WORD_POINTS, plain.wrong + _LONE_WORD_POINTS
        yield Figure(f"{name}: right", "%", ours.right, plain.right, Target(least, at_least=True))
        yield Figure(f"{name}: wrong", "%", ours.wrong, plain.wrong, Target(most))
    for kind, talk in (("recorded", clips.chatter), ("synthetic", bench.table_talk)):
        if len(talk):
            ours_taken, plain_taken = _counts(bench, runner, Trial("seat", PLAYERS, talk, None))
            name = f"answers from {len(talk) / RATE / 60:.1f} minutes of {kind} talk"
            yield Figure(name, "", ours_taken, plain_taken, Target(plain_taken))
    yield bench.baseline_note


def speeches(bench: BenchContext) -> Measurements:
    """Whether a speech ends when its speaker says so, and only then."""
    runner, sizes = _runner(bench, english_only=True), bench.sizes
    texts = lines("speeches.txt")[: sizes.phrasings]
    random, parts = np.random.default_rng(0), []
    for sound in bench.in_turn("speeches", [*texts, *texts[1:], *texts[:1]]):
        seconds = THINKING_SECONDS if random.random() < THINKING_SHARE else PAUSE_SECONDS
        parts.append(np.pad(sound, (0, round(random.uniform(*seconds) * RATE))))
    talk = in_room(LabelledClip("speeches", np.concatenate(parts), None))
    half_hours = len(talk) / RATE / 1800
    ours, plain = _counts(bench, runner, Trial("speech", FEW_PLAYERS, talk, None))
    yield Figure(
        "ended by mistake, in 30 minutes", "", ours / half_hours, plain / half_hours, Target(1)
    )
    endings = [f"{_LAST_WORDS} {ending}" for ending in ENDINGS[: sizes.phrasings]]
    spoken = _spoken(
        bench, "endings", [Phrasing("speech", e, "done") for e in endings for _ in bench.voices]
    )
    with bench.progress("endings", len(spoken)) as tick:
        found = runner.shares(_trials(spoken), tick)
    yield Figure(f"{len(spoken)} endings heard", "%", found.ours.right, found.plain.right)
    yield f"{30 * half_hours:.0f} minutes of SYNTHETIC table talk; any command counts as a mistake"
    yield bench.baseline_note


def _runner(bench: BenchContext, english_only: bool = False) -> TrialRunner:
    if english_only and bench.script.language != "en":
        raise LeftOutError("its sentences are in English")
    return TrialRunner(SpeechModel(bench.model), bench.script, bench.release)


def _spoken(
    bench: BenchContext, what: str, said: Sequence[Phrasing]
) -> list[tuple[Phrasing, Samples]]:
    return list(zip(said, bench.in_turn(what, [one.said for one in said]), strict=True))


def _trials(clips: list[tuple[Phrasing, Samples]], talker: Samples | None = None) -> list[Trial]:
    return [
        Trial(
            one.question,
            FEW_PLAYERS,
            in_room(LabelledClip(f"{one.said} {place}", sound, None), talker, TALKER_DB),
            None if one.meant == NO_ANSWER else one.meant,
        )
        for place, (one, sound) in enumerate(clips)
    ]


def _rows(
    bench: BenchContext,
    runner: TrialRunner,
    name: str,
    trials: list[Trial],
    limits: tuple[float, float],
) -> Iterator[Figure]:
    with bench.progress(name, len(trials)) as tick:
        found = runner.shares(trials, tick)
    ours, plain = found.ours, found.plain
    yield Figure(f"{name}: right", "%", ours.right, plain.right, Target(limits[0], at_least=True))
    yield Figure(f"{name}: wrong", "%", ours.wrong, plain.wrong, Target(limits[1]))


def _taken(
    bench: BenchContext, runner: TrialRunner, name: str, trials: list[Trial], limit: float
) -> Figure:
    with bench.progress(name, len(trials)) as tick:
        found = runner.shares(trials, tick)
    return Figure(name, "%", found.ours.wrong, found.plain.wrong, Target(limit))


def _counts(bench: BenchContext, runner: TrialRunner, talk: Trial) -> tuple[int, int]:
    with bench.progress("running talk", 1) as tick:
        found = runner.answers([talk], tick)
    return len(found.ours[0]), len(found.plain[0])
