"""Dreamweaver: each night he must name another player, the sleepwalker, who is not told.

Nothing done that night can kill the sleepwalker, though he still follows a lover or a charm. He
dies, with no shot, if he also sleepwalked the night before, or if the Dreamweaver dies that night.
"""

from narrator.game.causes import Cause, ShotRule, Threat
from narrator.game.cues import Private, Seats
from narrator.game.effects import Attack, Link, Protect, Protection
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def two_nights_running(state: State, dream: Act) -> Seats:
    """What counts is where the dreams landed, and not whom he named."""
    last = state.night_before(dream.action, dream.actor)
    return dream.landed if last and last.landed == dream.landed else ()


def lost_in_the_dream(state: State, dream: Act, dying: int) -> Seats:
    tonight = state.dark and dream.night == state.night
    return dream.landed if tonight and dying == dream.actor else ()


DREAM_DEATH = Cause("dream", Threat.HIDDEN, ShotRule.PREVENTS)
DREAM = Action(
    "dream",
    (
        Protect(Protection.IMMUNITY, against=lambda cause: cause is not DREAM_DEATH),
        Attack(DREAM_DEATH, victims=two_nights_running),
        Link(DREAM_DEATH, followers=lost_in_the_dream),
    ),
)


def dream(weaver: Awake) -> Private[None]:
    yield from weaver.aim(DREAM, weaver.others, must=True)


TURN = Turn(
    "dreamweaver", Stage.EARLY_PROTECTION, (NightQuestion("dreamweaver.dream", dream, must=True),)
)
ROLE = Role("dreamweaver", "god", abilities=(TURN,), actions=(DREAM,), causes=(DREAM_DEATH,))
