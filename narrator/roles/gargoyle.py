"""Gargoyle: outside the pack. Learns one exact role a night, and kills when he is the last wolf."""

from narrator.game.abilities import CannotSelfDestruct, OutsidePack
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import WOLF_KILL, Inspect
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

GAZE = Action("gaze", (Inspect(),))


def check(gargoyle: Awake) -> Private[None]:
    if target := (yield from gargoyle.choose(gargoyle.others)):
        role = gargoyle.state.roles[gargoyle.act(GAZE, target)]
        yield gargoyle.tell(role.id, about=target)


def kill_if_last(gargoyle: Awake) -> Private[None]:
    if not any(map(gargoyle.state.is_wolf, gargoyle.others)):
        yield from gargoyle.aim(WOLF_KILL, gargoyle.state.alive, ask="wolves.kill")


RESULT = Secret("gargoyle.result", SecretKind.WORDS, "after")
TURN = Turn(
    "gargoyle",
    Stage.AFTER_PACK,
    (
        NightQuestion("gargoyle.check", check, tells=RESULT),
        NightQuestion("gargoyle.kill", kill_if_last),
    ),
    uses=(WOLF_KILL,),
)
ROLE = Role(
    "gargoyle", "wolf", abilities=(TURN, OutsidePack(), CannotSelfDestruct()), actions=(GAZE,)
)
