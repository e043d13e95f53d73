"""Hunter: may shoot one player when exiled or killed by wolves, and never when poisoned."""

from narrator.game import fate
from narrator.game.abilities import Holding, Shot
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import Attack, Inspect, Link, Protect
from narrator.game.role import Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def tell_status(hunter: Awake) -> Private[None]:
    deaths, _ = fate.settle_night(hunter.state)
    causes = deaths.get(hunter.seat)
    yield hunter.tell(not causes or fate.shot_of(hunter.state, hunter.seat, causes) is not None)


STATUS = NightQuestion(
    "hunter.status",
    tell_status,
    picks=0,
    tells=Secret("hunter.status", SecretKind.YES_NO),
    needs=(Attack, Protect, Inspect, Link),
)
TURN = Turn("hunter", Stage.OUTCOME, (STATUS,), called=lambda state: not state.rules.reveal_roles)
ROLE = Role("hunter", "god", abilities=(TURN, Shot(), Holding("shot")))
