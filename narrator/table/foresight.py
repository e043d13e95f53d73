"""Knowing lines before they are due, so that they can be rendered ahead or read back."""

from collections.abc import Iterator

from narrator.game.cues import Answer, Ask, Happened, Say, say
from narrator.game.engine import Game
from narrator.roles import ROLES, WAKING_ORDER
from narrator.script import narration
from narrator.script.lines import PublicLine
from narrator.script.source import SINGULAR
from narrator.script.wording import PLACEHOLDER, Script

_SOONEST = ("fault", "station", "turn", "night", "dawn", "hint", "read_back", "ask")
_SELDOM = ("about", "story", "stop", "setup", "demo", "menu", "coin", "claim", "discipline")
_FOR_EACH_SEAT = (
    *("station.call", "dawn.dead", "list.more", "read_back.vote.leader", "vote.heard"),
    *("ask.speech", "ask.last_words", "ask.exile.vote", "exile.chosen", "death.silence"),
)
_NIGHTS = 3  # of wordings that take turns


def coming_lines(game: Game, answer: Answer | None = None) -> Iterator[Say]:
    """What will be said after this answer, up to the next question. The game is untouched."""
    given = [(game.ask.id, answer)] if game.ask and answer else []
    copy = Game(game.setup, game.chapters, [*game.answers, *given])
    while isinstance(cue := copy.next(), Say | Happened):
        if isinstance(cue, Say):
            yield cue
    if isinstance(cue, Ask) and not cue.secret:
        yield narration.question(cue)


def usual_lines(script: Script, cards: tuple[str, ...]) -> Iterator[PublicLine]:
    """Fixed lines, and the commonest for each seat. The list depends on the deck alone."""
    turns = [turn for turn in WAKING_ORDER if not turn.called or turn.role]
    absent = {turn.lines or turn.id for turn in turns if (turn.role or turn.id) not in cards}
    absent |= ROLES.keys() - set(cards)
    table = script.source.tables["public"]
    for line in sorted(table, key=_urgency):
        names = {name for wording in table[line] for name in PLACEHOLDER.findall(wording)}
        unusual = names and not (line.startswith(_FOR_EACH_SEAT) and names <= {"seat", "seats"})
        if unusual or line.partition(".")[0] in (*absent, *_SELDOM):
            continue
        for seat in range(1, len(cards) + 1) if names else (1,):
            cue = say(line.removesuffix(SINGULAR), seat=seat, seats=(seat,))
            for night in range(1, min(len(table[line]), _NIGHTS) + 1):
                yield script.public(*cue, night)


def _urgency(line: str) -> int:
    group = line.partition(".")[0]
    if line.endswith((".wake", ".sleep")):
        group = "night"
    return _SOONEST.index(group) if group in _SOONEST else len(_SOONEST)
