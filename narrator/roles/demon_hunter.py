"""Demon Hunter: from night 2 may hunt a player. A wolf dies at dawn; otherwise he dies himself.

Poison does nothing to him.
"""

from narrator.game.abilities import Resists
from narrator.game.causes import POISON, Cause, ShotRule, Threat
from narrator.game.cues import Private, Seats
from narrator.game.effects import Attack
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def wolf_or_himself(state: State, hunt: Act) -> Seats:
    assert hunt.actor
    return hunt.landed if state.is_wolf(hunt.landed[0]) else (hunt.actor,)


HUNTED = Cause("hunt", Threat.HIDDEN, ShotRule.PREVENTS)
HUNT = Action("hunt", (Attack(HUNTED, victims=wolf_or_himself),))


def hunt(demon_hunter: Awake) -> Private[None]:
    yield from demon_hunter.aim(HUNT, demon_hunter.others)


TURN = Turn(
    "demon_hunter", Stage.POTIONS, (NightQuestion("demon_hunter.hunt", hunt),), nights="later"
)
ROLE = Role(
    "demon_hunter",
    "god",
    abilities=(TURN, Resists(lambda _, cause: cause is POISON)),
    actions=(HUNT,),
    causes=(HUNTED,),
)
