"""Eclipse Consort: in the pack. She may seal a player, who turns the village's skills back.

After a night on which something was turned back, she never acts again.
"""

from narrator.game.cues import Private
from narrator.game.effects import Reflect
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

SEAL = Action("seal", (Reflect(),))


def seal(consort: Awake) -> Private[None]:
    if not any(act.manner == "reflected" for act in consort.state.acts):
        yield from consort.aim_without_repeat(SEAL)


TURN = Turn("eclipse_consort", Stage.REFLECTION, (NightQuestion("eclipse_consort.seal", seal),))
ROLE = Role("eclipse_consort", "wolf", abilities=(TURN,), actions=(SEAL,))
