"""Idiot: lives through his first exile, revealed, and has no vote and no badge from then on."""

from narrator.game.abilities import CountsAs, Holding, OnExile
from narrator.game.cues import Flow, say
from narrator.game.deaths import reveal
from narrator.game.facts import Spared, plan
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.steps import Step, StepName


def survive_once(state: State, seat: int) -> Flow[bool]:
    if seat in state.voteless:
        return False
    state.record(Spared(seat))
    plan(state, Step(StepName.PASS_BADGE, seat))
    if state.rules.spared_idiot == "immune":
        plan(state, Step(StepName.LAST_WORDS, seat))
    yield say("exile.spared", seat=seat, a_role=reveal(state, seat))
    return True


ROLE = Role(
    "idiot",
    "god",
    abilities=(
        OnExile(survive_once),
        CountsAs(lambda rules: rules.idiot_side),
        Holding("reprieve", lambda state, seat: seat not in state.voteless),
    ),
    many=True,
    house_rules=("idiot_side", "spared_idiot"),
)
