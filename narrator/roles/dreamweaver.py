"""Dreamweaver: each night he must name another player, the sleepwalker, who is not told.

Nothing done that night can kill the sleepwalker, though he still follows a lover or a charm. He
dies, with no shot, if he also sleepwalked the night before, or if the Dreamweaver dies that night.
"""

from narrator.game.abilities import Skill
from narrator.game.causes import DREAM
from narrator.game.cues import Private, Seats
from narrator.game.effects import Attack, Link, Protect, Protection
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def two_nights_running(state: State, dream: Act) -> Seats:
    """What counts is where the dreams landed, and not whom he named."""
    last = state.night_before(dream.action, dream.actor)
    if dream.manner == "borrowed":  # A borrowed card cannot be held two nights running.
        earlier = [act for act in state.ever(dream.action) if act.night < dream.night]
        last = earlier[-1] if earlier else None
    return dream.landed if last and last.landed == dream.landed else ()


def lost_in_the_dream(state: State, dream: Act, dying: int) -> Seats:
    tonight = state.dark and dream.night == state.night
    return dream.landed if tonight and dying == dream.actor else ()


SLEEPWALK = Action(
    "dream",
    (
        Protect(Protection.IMMUNITY, against=lambda cause: cause is not DREAM),
        Attack(DREAM, victims=two_nights_running),
        Link(DREAM, followers=lost_in_the_dream),
    ),
)


def dream(weaver: Awake) -> Private[None]:
    yield from weaver.aim(SLEEPWALK, weaver.others, must=not weaver.borrows)


TURN = Turn(
    "dreamweaver", Stage.EARLY_PROTECTION, (NightQuestion("dreamweaver.dream", dream, must=True),)
)
ROLE = Role("dreamweaver", "god", abilities=(TURN, Skill("dream", dream)), actions=(SLEEPWALK,))
