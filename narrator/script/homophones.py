"""Reading words such as "for" and "to" as the numbers that they sound like, by their place."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from narrator.script.lexicon import Kind, Lexicon, Term, Tokens, unpunctuated

_MOST_HOMOPHONES = 4
_BETWEEN_SEATS = Kind.JOINERS | Kind.PAUSE | Kind.CORRECTIONS


def with_homophones(
    tokens: Tokens, homophones: Mapping[str, str], lexicon: Lexicon
) -> Iterator[Tokens]:
    """The ways to read words such as "for" as numbers, the likeliest first."""
    words = unpunctuated(tokens)
    # After a seat, "too" and "won" are words. A list has had its numbers read already.
    follows_seat = lexicon.split(words[-2:-1]) if len(words) > 1 else []
    is_word = any(isinstance(term.meaning, int) for term in follows_seat)
    if words and words[-1] in homophones and not is_word:
        yield (*words[:-1], homophones[words[-1]])
    yield tokens
    places = [at for at, token in enumerate(tokens) if token in homophones][:_MOST_HOMOPHONES]
    for count in range(1, len(places) + 1):
        for chosen in combinations(places, count):
            yield tuple(homophones[t] if at in chosen else t for at, t in enumerate(tokens))


def with_listed_homophones(
    tokens: Tokens, homophones: Mapping[str, str], lexicon: Lexicon
) -> Tokens:
    """In a list, "to" and "for" are numbers wherever a seat's neighbours stand around them."""
    terms = [lexicon.split([homophones.get(token, token)])[0] for token in tokens]
    edge = Term(None, Kind.PAUSE)
    read = []
    for token, before, after in zip(tokens, [edge, *terms], [*terms[1:], edge], strict=False):
        in_list = all(
            isinstance(term.meaning, int) or term.is_any(_BETWEEN_SEATS) for term in (before, after)
        )
        is_seat = in_list or after.is_any(Kind.JOINERS) or before.is_any(Kind.JOINERS)
        # Two words are likelier to be "for seven" or "seven won" than a list with no "and".
        is_seat &= len(tokens) > 2
        read.append(homophones.get(token, token) if is_seat else token)
    return tuple(read)
