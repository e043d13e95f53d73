"""The part of the benchmark that measures hearing players' names."""

from itertools import cycle

from narrator.bench.clips import LabelledClip, in_room
from narrator.bench.context import BenchContext
from narrator.bench.figures import Figure, LeftOutError, Measurements, Target
from narrator.bench.sentences import TALKER_DB
from narrator.bench.trials import Trial, TrialRunner
from narrator.devices.hearing.model import SpeechModel
from narrator.devices.hearing.sound import Samples
from narrator.script.names import Names

# Four of these rhyme with numbers, or nearly: Kate, Ben, Kevin and Nina.
NAMES = (
    *("Anna", "Ben", "David", "Emily", "James", "Kate"),
    *("Kevin", "Maria", "Michael", "Nina", "Sarah", "Tom"),
)
# Each is a question, and a way to answer it. The script lists all but the last.
SENTENCES = (
    ("seat", "I vote for {name}."),
    ("vote.result", "{name} has the most."),
    ("sheriff.badge", "Give the badge to {name}."),
    ("death.shoot", "I'm taking {name} with me."),
    ("sheriff.start", "Let's have {name} go first."),
    ("seat", "I think I'll go with {name}."),
)
_SENTENCES_A_NAME = 3
_TAKES_ALONE = 4  # Piper never says a word the same way twice.


def names(bench: BenchContext) -> Measurements:
    if bench.script.language != "en":
        raise LeftOutError("its names are English")
    script = bench.script.with_names(Names.read(NAMES))
    runner = TrialRunner(SpeechModel(bench.model), script, release=None)
    seated, ways = list(enumerate(NAMES, 1))[: bench.sizes.phrasings], cycle(SENTENCES)
    alone = _spoken(bench, [("seat", f"{name}.", seat) for seat, name in seated] * _TAKES_ALONE)
    in_sentences = _spoken(
        bench,
        [
            (question, sentence.format(name=name), seat)
            for seat, name in seated
            for question, sentence in (next(ways) for _ in range(_SENTENCES_A_NAME))
        ],
    )
    numbers = _spoken(bench, [("seat", f"{script.phrases.numbers[s][0]}.", s) for s, _ in seated])
    rows = (
        ("names alone", alone, None, True),
        ("names in sentences", in_sentences, None, True),
        ("numbers, at a table with names", numbers, None, False),
        (
            f"names, talker {TALKER_DB} dB below",
            alone[: len(numbers)] + in_sentences[::2],
            bench.talk,
            False,
        ),
    )
    for row, clips, talker, has_target in rows:
        trials = [
            Trial(question, len(NAMES), in_room(clip, talker, TALKER_DB), clip.answer)
            for question, clip in clips
        ]
        with bench.progress(row, len(trials)) as tick:
            found = runner.shares(trials, tick)
        least, most = (Target(85, at_least=True), Target(2)) if has_target else (None, None)
        yield Figure(f"{row}: right", "%", found.ours.right, found.plain.right, least)
        yield Figure(f"{row}: wrong", "%", found.ours.wrong, found.plain.wrong, most)
    yield (
        f"SYNTHETIC speech in {len(bench.voices)} voices: {len(alone)} names alone and"
        f" {len(in_sentences)} in sentences; the baseline is keywords and names alone"
    )


def _spoken(
    bench: BenchContext, said: list[tuple[str, str, int]]
) -> list[tuple[str, LabelledClip]]:
    """Each voice says each text."""
    takes = [one for one in said for _ in bench.voices]
    sounds: list[Samples] = bench.in_turn("names", [text for _, text, _ in takes])
    return [
        (question, LabelledClip(f"{text} {place}", sound, str(seat)))
        for place, ((question, text, seat), sound) in enumerate(zip(takes, sounds, strict=True))
    ]
