"""A game among bots, told as the room would hear it."""

from collections.abc import Iterator

from narrator.bots.player import Bot
from narrator.game.cues import Ask, Cue, Huddle, Say
from narrator.game.engine import Game, Setup
from narrator.game.story import story
from narrator.script import narration
from narrator.script.lines import PublicLine
from narrator.script.wording import Script
from narrator.table.ports import Sound

PAUSE_SECONDS = 1.0  # stands for the time that a player would take
Moment = PublicLine | Sound | float


def moments(setup: Setup, script: Script) -> Iterator[Moment]:
    """Lines, sounds and pauses, from the deal to the story."""
    game, bot = Game(setup), Bot(setup.seed)
    yield script.public("demo.intro", {})
    while (cue := game.next()) is not None:
        if isinstance(cue, Say) and cue.id.startswith("night."):
            yield "night"
        elif isinstance(cue, Say) and cue.id == "dawn.wake":
            yield "dawn"
        if line := _line_of(cue):
            yield script.public(*line, game.state.night)
        if isinstance(cue, Huddle) or (line and isinstance(cue, Ask)):
            yield PAUSE_SECONDS
        if isinstance(cue, Ask):
            game.answer(bot.answer(game))
    yield from (script.public(*line) for line in story(game))


def _line_of(cue: Cue) -> Say | None:
    if isinstance(cue, Ask) and not cue.secret:
        if cue.id.endswith((".vote", ".runoff")):  # the tally says who voted how
            return None
        return narration.question(cue)
    return cue if isinstance(cue, Say) else None
