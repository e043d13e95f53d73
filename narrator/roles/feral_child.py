"""Feral Child: picks a model on night 1, and becomes a wolf when the model dies."""

from narrator.game.abilities import JoinsWolves
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

MODEL = Action("model")


def choose_model(child: Awake) -> Private[None]:
    yield from child.aim(MODEL, child.others, must=True)


def tell_status(child: Awake) -> Private[None]:
    yield child.tell(child.state.is_wolf(child.seat))


def has_lost_model(state: State, child: int) -> bool:
    models = [act.landed[0] for act in state.ever(MODEL) if act.actor == child]
    any_model = state.rules.feral_child_turns == "any_model"
    return any(model not in state.alive and (any_model or state.is_wolf(model)) for model in models)


CHOICE = Turn(
    "feral_child",
    Stage.AFTER_PACK,
    (NightQuestion("feral_child.model", choose_model, must=True),),
    nights="first",
)
IS_WOLF = Secret("feral_child.status", SecretKind.YES_NO)
STATUS = Turn(
    "feral_child_status",
    Stage.PREPARATION,
    (NightQuestion("feral_child.status", tell_status, picks=0, tells=IS_WOLF),),
    lines="feral_child",
    nights="later",
    passive=True,
)
ROLE = Role(
    "feral_child",
    "villager",
    abilities=(CHOICE, STATUS, JoinsWolves(has_lost_model)),
    actions=(MODEL,),
    house_rules=("feral_child_turns",),
)
