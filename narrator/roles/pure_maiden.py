"""Pure Maiden: learns one exact role a night. From night 2, a wolf whom she checks dies at dawn.

From night 2, the wolves' own check kills her in the same way.
"""

from narrator.game.abilities import Strikes
from narrator.game.causes import DEADLY_CHECK, Blow
from narrator.game.cues import Private, Seats, Secret, SecretKind
from narrator.game.effects import Attack, Inspect, with_effect
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def checked_wolf(state: State, check: Act) -> Seats:
    return tuple(filter(state.is_wolf, check.landed)) if check.night > 1 else ()


CHECK = Action("maiden_check", (Inspect(exact=True), Attack(DEADLY_CHECK, victims=checked_wolf)))


def check(maiden: Awake) -> Private[None]:
    yield from maiden.check_card(CHECK, maiden.others)


def found_by_wolves(state: State) -> list[Blow]:
    checks = with_effect(state.round_acts, Inspect) if state.night > 1 else []
    found = [seat for act, inspect in checks if inspect.hostile for seat in act.landed]
    return [(seat, DEADLY_CHECK) for seat in found if state.roles[seat] is ROLE]


RESULT = Secret("pure_maiden.result", SecretKind.WORDS, "after")
TURN = Turn("pure_maiden", Stage.CHECKS, (NightQuestion("pure_maiden.check", check, tells=RESULT),))
ROLE: Role = Role(
    "pure_maiden", "god", abilities=(TURN, Strikes(found_by_wolves)), actions=(CHECK,)
)
