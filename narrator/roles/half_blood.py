"""Half-blood: picks a model on night 1, and wins if and only if the model's side does.

For every other purpose he is a villager. If he was kept from choosing, he also wins as one.
"""

from narrator.game.abilities import WinsWith
from narrator.game.cues import Private, Seats
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn
from narrator.game.victory import has_won

FOLLOW = Action("follow")


def choose_model(half_blood: Awake) -> Private[None]:
    yield from half_blood.aim(FOLLOW, half_blood.others, must=True)


def model_has_won(state: State, seat: int, winners_by_side: Seats) -> bool:
    model = next((act.landed[0] for act in state.ever(FOLLOW)), seat)
    return seat in winners_by_side if model == seat else has_won(state, model, winners_by_side)


TURN = Turn(
    "half_blood",
    Stage.FOLLOWING,
    (NightQuestion("half_blood.model", choose_model, must=True),),
    nights="first",
)
ROLE = Role(
    "half_blood",
    "villager",
    abilities=(TURN, WinsWith(model_has_won, secret="half_blood.won")),
    actions=(FOLLOW,),
)
