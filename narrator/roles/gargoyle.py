"""Gargoyle: a lone wolf, who learns one exact role a night."""

from narrator.game.abilities import LoneWolf
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import WOLF_KILL, Inspect
from narrator.game.lone_wolves import kill_if_holding_knife
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

GAZE = Action("gaze", (Inspect(exact=True),))


def check(gargoyle: Awake) -> Private[None]:
    state = gargoyle.state
    if state.rules.gargoyle_repeats:
        yield from gargoyle.check_card(GAZE, gargoyle.others)
        return
    checked = {seat for act in state.ever(GAZE) for seat in act.named}
    if among := tuple([seat for seat in gargoyle.others if seat not in checked]):
        yield from gargoyle.check_card(GAZE, among, why_not="yourself_or_checked")


RESULT = Secret("gargoyle.result", SecretKind.WORDS, "after")
TURN = Turn(
    "gargoyle",
    Stage.AFTER_PACK,
    (
        NightQuestion("gargoyle.check", check, tells=RESULT),
        NightQuestion("gargoyle.kill", kill_if_holding_knife),
    ),
    uses=(WOLF_KILL,),
)
ROLE = Role(
    "gargoyle",
    "wolf",
    abilities=(TURN, LoneWolf()),
    actions=(GAZE,),
    house_rules=("gargoyle_repeats",),
)
