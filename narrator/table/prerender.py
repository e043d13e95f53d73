"""The lines that a game is likely to need, so that the voice can render them ahead."""

from collections.abc import Iterator

from narrator.game.cues import say
from narrator.game.night import turns_of_deck, waking_order
from narrator.game.role import Registry
from narrator.game.view import PublicView
from narrator.script.lines import PublicLine
from narrator.script.source import SINGULAR
from narrator.script.wording import PLACEHOLDER, Script

# A line's group is the first part of its id.
_SOONEST_GROUPS = (
    "fault",
    "station",
    "turn",
    "night",
    "together",
    "dawn",
    "hint",
    "read_back",
    "ask",
)
_SELDOM_GROUPS = (
    *("about", "story", "stop", "setup", "demo", "menu", "coin", "claim", "discipline"),
    *("scene", "names", "deck", "lesson", "practice", "scores", "sound_check"),
)
_FOR_EACH_SEAT = (
    *("station.call", "dawn.dead", "list.more", "read_back.vote.leader", "vote.heard"),
    *("ask.speech", "ask.last_words", "ask.exile.vote", "exile.chosen", "death.silence"),
)
_NIGHTS = 3  # Wordings take turns by the night, and this many are rendered.


def usual_lines(script: Script, registry: Registry, view: PublicView) -> Iterator[PublicLine]:
    """Fixed lines, and the commonest for each seat. The deck and the names decide them."""
    called = {turn.line_prefix for _, turn in turns_of_deck(registry, view.cards)}
    every_turn = {turn.line_prefix for _, turn in waking_order(registry).values()}
    absent = {*(every_turn - called), *(registry.roles.keys() - set(view.cards))}

    def urgency(line: str) -> int:
        group = "night" if _group(line) in called else _group(line)
        return _SOONEST_GROUPS.index(group) if group in _SOONEST_GROUPS else len(_SOONEST_GROUPS)

    table = script.source.tables["public"]
    for line in sorted(table, key=urgency):
        names = {name for wording in table[line] for name in PLACEHOLDER.findall(wording)}
        unusual = names and not (line.startswith(_FOR_EACH_SEAT) and names <= {"seat", "seats"})
        if unusual or _group(line) in _SELDOM_GROUPS or absent.intersection(line.split(".")):
            continue
        for seat in range(1, view.players + 1) if names else (1,):
            cue = say(line.removesuffix(SINGULAR), seat=seat, seats=(seat,))
            for night in range(1, min(len(table[line]), _NIGHTS) + 1):
                yield script.line(cue, night)


def _group(line: str) -> str:
    return line.partition(".")[0]
