"""Scapegoat: is exiled when the vote ties, and then names those who cannot vote the next day."""

from narrator.game.abilities import BarsVoters, OwnStep, TakesTheTie
from narrator.game.cues import Ask, Flow, Seats, say
from narrator.game.facts import Acted
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.steps import Step

BAN = Action("ban")


def ban(state: State, step: Step) -> Flow[None]:
    alive = state.alive
    answer = yield Ask(
        "scapegoat.ban", (step.seat,), alive, ("pass",), secret=False, most=len(alive)
    )
    if answer.seats:
        state.record(Acted(BAN.id, step.seat, answer.seats, answer.seats))
        yield say("scapegoat.banned", seats=answer.seats)
    else:
        yield say("scapegoat.banned_nobody")


def banned_today(state: State) -> Seats:
    return tuple([seat for act in state.last_round(BAN) for seat in act.landed])


BAN_STEP = OwnStep("scapegoat_ban", ban)
ROLE = Role(
    "scapegoat",
    "god",
    abilities=(
        TakesTheTie("scapegoat.takes_tie", BAN_STEP.name),
        BAN_STEP,
        BarsVoters(banned_today, line="scapegoat.barred"),
    ),
    actions=(BAN,),
)
