"""The story of a finished game, from its facts."""

from collections.abc import Iterator

from narrator.game.cues import Say, say
from narrator.game.engine import Game
from narrator.game.facts import (
    Acted,
    BadgeGiven,
    Died,
    Fact,
    NightEnded,
    NightFell,
    Spared,
    Turned,
    Won,
)


def story(game: Game) -> Iterator[Say]:
    """Nothing at all until the game is over."""
    if game.state.winner is None:
        return
    night = 0
    for fact in game.facts():
        night += isinstance(fact, NightFell)
        yield from _tell(fact, night)


def _tell(fact: Fact, night: int) -> Iterator[Say]:
    match fact:
        case NightFell():
            yield say("story.night", number=night)
        case NightEnded():
            yield say("story.day", number=night)
        case Acted(kind, actor, named, landed, gift):
            yield say(f"story.{kind}", seat=actor, target=named[0], targets=named, gift=gift)
            if landed != named and kind != "swap":
                yield say("story.swapped", target=landed[0])
        case Died(seat, causes):
            yield say(f"story.died.{'poison' if 'poison' in causes else causes[0]}", seat=seat)
        case Turned(seat):
            yield say("story.turned", seat=seat)
        case Spared(seat):
            yield say("story.spared", seat=seat)
        case BadgeGiven(int(seat)):
            yield say("story.sheriff", seat=seat)
        case Won(reason=reason):
            yield say(f"end.{reason}")
