"""Guard: protects one player a night from the wolves, never the same seat twice running."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def protect(guard: Awake) -> Private[None]:
    yield from guard.aim_afresh("guard.protect", "protect")


def _turn(when: str) -> Turn:
    return Turn(
        f"guard_{when}",
        (Part(Huddle("guard.protect"), protect),),
        role="guard",
        lines="guard",
        called=lambda state: state.rules.guard_wakes == when and state.may_be_alive("guard"),
    )


ROLE = Role("guard", "god")
EARLY, LATE = _turn("before_wolves"), _turn("after_wolves")
