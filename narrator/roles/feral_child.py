"""Feral Child: picks a model on night 1, and becomes a wolf when the model dies."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn
from narrator.game.state import State


def choose_model(child: Awake) -> Private[None]:
    yield from child.aim("feral_child.model", "model", child.others, must=True)


def status(child: Awake) -> Private[None]:
    yield child.whisper("feral_child.status", child.state.is_wolf(child.seat))


def turns(state: State) -> bool:
    model = act.landed[0] if (act := state.latest.get("model")) else None
    if model is None or model in state.alive:
        return False
    return state.rules.feral_child_turns == "any_model" or state.is_wolf(model)


ROLE = Role("feral_child", "villager", turns=turns)
CHOICE = Turn("feral_child", (Part(Huddle("feral_child.model"), choose_model),), nights="first")
STATUS = Turn(
    "feral_child_status",
    (Part(Huddle("feral_child.status", picks=0, tells="before"), status),),
    role="feral_child",
    lines="feral_child",
    nights="later",
)
