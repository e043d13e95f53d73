"""A game among bots, told as the room would hear it."""

from collections.abc import Iterator

from narrator.bots.player import Bot
from narrator.game.cues import Ask, AskKind, Cue, LineKind, Phase, PrivateWindow, Say
from narrator.game.engine import Game, Setup
from narrator.game.story import story
from narrator.roles import REGISTRY
from narrator.script import narration
from narrator.script.lines import PublicLine
from narrator.script.wording import Script
from narrator.table.ports import Sound

PAUSE_SECONDS = 1.0  # This stands for the time that a player would take.
Moment = PublicLine | Sound | float


def moments(setup: Setup, script: Script) -> Iterator[Moment]:
    """Lines, sounds and pauses, from the deal to the story."""
    game, bot = Game(REGISTRY, setup), Bot(setup.seed)
    yield script.public("demo.intro", {})
    while (cue := game.next()) is not None:
        if isinstance(cue, Say) and cue.kind is LineKind.NIGHTFALL:
            yield "night"
        elif isinstance(cue, Say) and cue.phase is Phase.DAWN:
            yield "dawn"
        if line := _line_of(cue):
            yield script.line(line, game.state.night)
        if isinstance(cue, PrivateWindow) or (line and isinstance(cue, Ask)):
            yield PAUSE_SECONDS
        if isinstance(cue, Ask):
            game.answer(bot.answer(game))
    yield from map(script.line, story(game))


def _line_of(cue: Cue) -> Say | None:
    if isinstance(cue, Ask) and not cue.secret:
        if cue.kind is AskKind.BALLOT:  # The tally says who voted for whom.
            return None
        return narration.question(cue)
    return cue if isinstance(cue, Say) else None
