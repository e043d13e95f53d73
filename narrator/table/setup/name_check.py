"""Finding the names that a table would have trouble answering with, or telling apart."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from narrator.game.cues import Answer, Say, say
from narrator.script.examples import FEWEST_NUMBERS
from narrator.script.sample_questions import sample_questions
from narrator.script.wording import Script

Sounds = Sequence[str]


def name_warnings(
    script: Script,
    unknown: Collection[str],
    sounds_of: Callable[[Sequence[str], str], Sequence[Sounds]],
) -> Iterator[Say]:
    """At most one for each name. `unknown` holds the ways that the recogniser cannot hear."""
    names, spoken_names = script.names, script.phrases.spoken_names
    seats = range(1, len(names.listed) + 1)
    numbers = {script.phrases.numbers[n][0]: n for n in range(1, max(FEWEST_NUMBERS, *seats) + 1)}
    phrases = [*spoken_names, *numbers]
    sounds = dict(zip(phrases, sounds_of(phrases, script.language), strict=True))
    parser, earlier = script.parser(sample_questions(len(seats))["seat"]), dict[str, int]()
    for seat in filter(names.of, seats):
        name = names.of(seat)
        ways = [way for way, named in spoken_names.items() if named == seat and way not in unknown]
        if parser.typed(name).answer != Answer(seats=(seat,)):
            yield say("names.is_a_word", name=name, number=seat)
        elif not ways:
            yield say("names.unknown", name=name, number=seat)
        elif other := _first_alike(ways, earlier, sounds):
            yield say("names.like_name", name=name, number=seat, target=other)
        # Kate may as well be taken for eight if that is her seat.
        elif (number := _first_alike(ways, numbers, sounds)) and number != seat:
            yield say("names.like_number", name=name, number=seat, other=script.number(number))
        earlier |= dict.fromkeys(ways, seat)


def _first_alike(
    ways: Sequence[str], others: Mapping[str, int], sounds: Mapping[str, Sounds]
) -> int | None:
    for other, number in others.items():
        if any(_differences(sounds[way], sounds[other]) <= 1 for way in ways):
            return number
    return None


def _differences(first: Sounds, second: Sounds) -> int:
    """How many sounds have to be changed, added or dropped."""
    edits = SequenceMatcher(None, first, second).get_opcodes()
    return sum(max(a_end - a, b_end - b) for kind, a, a_end, b, b_end in edits if kind != "equal")
