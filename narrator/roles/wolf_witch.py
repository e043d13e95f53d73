"""Wolf Witch: in the pack. After the kill she may learn the exact role of a player outside it."""

from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import Inspect
from narrator.game.players import is_in_pack
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

CHECK = Action("wolf_check", (Inspect(exact=True, hostile=True),))


def check(wolf: Awake) -> Private[None]:
    """A lone wolf is on offer, since refusing him would tell her who he is."""
    if among := tuple([seat for seat in wolf.others if not is_in_pack(wolf.state, seat)]):
        yield from wolf.check_card(CHECK, among, why_not="in_pack")


RESULT = Secret("wolf_witch.result", SecretKind.WORDS, "after")
TURN = Turn(
    "wolf_witch", Stage.AFTER_PACK, (NightQuestion("wolf_witch.check", check, tells=RESULT),)
)
ROLE = Role("wolf_witch", "wolf", abilities=(TURN,), actions=(CHECK,))
