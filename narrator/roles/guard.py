"""Guard: protects one player a night from the wolves, never the same seat twice running."""

from narrator.game.abilities import Skill
from narrator.game.cues import Private
from narrator.game.effects import Protect, Protection
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

PROTECT = Action("protect", (Protect(Protection.GUARD),))


def protect(guard: Awake) -> Private[None]:
    yield from guard.aim_without_repeat(PROTECT)


def _turn(name: str, stage: Stage, guard_wakes: str) -> Turn:
    return Turn(
        name,
        stage,
        (NightQuestion("guard.protect", protect),),
        lines="guard",
        called=lambda state: state.rules.guard_wakes == guard_wakes and state.may_be_alive("guard"),
    )


EARLY = _turn("guard_before_wolves", Stage.EARLY_PROTECTION, guard_wakes="before_wolves")
LATE = _turn("guard_after_wolves", Stage.LATE_PROTECTION, guard_wakes="after_wolves")
ROLE = Role(
    "guard",
    "god",
    abilities=(EARLY, LATE, Skill("protect", protect)),
    actions=(PROTECT,),
    house_rules=("guard_wakes",),
)
