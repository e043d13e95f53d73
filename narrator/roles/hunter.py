"""Hunter: may shoot one player when exiled or killed by wolves, and never when poisoned."""

from narrator.game import fate
from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn, gun_fires


def status(hunter: Awake) -> Private[None]:
    """He wakes last, so the night's outcome is known."""
    state = hunter.state
    deaths, _ = fate.resolve(state, list(fate.night_blows(state)))
    causes = deaths.get(hunter.seat)
    yield hunter.whisper("hunter.status", not causes or gun_fires(state, causes))


ROLE = Role("hunter", "god", fires=gun_fires)
TURN = Turn(
    "hunter",
    (Part(Huddle("hunter.status", picks=0, tells="before"), status),),
    called=lambda state: "hunter" in state.deck and not state.rules.reveal_roles,
)
