"""Wording the pack's picks so far."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.cues import Answer
from narrator.script.wording import Script
from narrator.table.night.notes import Picks


def tally_text(script: Script, picks: Picks, says_who: bool, lot: str) -> str:
    """The most picks come first. `lot` tells how a tie would be drawn."""
    items: list[str] = []
    for answer, count in Counter(picks.values()).most_common():
        named = [by for by, pick in picks.items() if pick == answer and isinstance(by, int)]
        items += _items(script, answer, count, tuple(sorted(named)) if says_who else ())
    return script.private("tally", items=script.term("list.space").join([*items, lot]).strip())


def _items(script: Script, answer: Answer, count: int, named: tuple[int, ...]) -> Iterator[str]:
    """A pick from the shared station is only counted, since nobody knows whose it is."""
    if len(named) < count and answer.seat:
        yield script.private("tally_item", target=answer.seat, count=count)
    elif len(named) < count:
        yield script.private("tally_passes", count=count)
    if named and answer.seat:
        yield script.private("tally_picked", seats=named, target=answer.seat)
    elif named:
        yield script.private("tally_passed", seats=named)
