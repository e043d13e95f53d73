"""Order Prince: once, may show his card to cancel an exile. He speaks, and all vote afresh."""

from collections.abc import Iterator

from narrator.game.abilities import CancelsExile, Holding, OwnStep
from narrator.game.cues import Ask, AskKind, Flow, Say, say
from narrator.game.deaths import reveal
from narrator.game.facts import Acted, plan
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.steps import Step, StepName
from narrator.game.vote import EXILE_REVOTE

CANCEL = Action("cancel_exile")


def cancel(state: State, prince: int, chosen: int) -> Iterator[Say]:
    state.record(Acted(CANCEL.id, prince, (chosen,), (chosen,)))
    plan(state, Step(SPEECH.name, prince), Step(StepName.EXILE_VOTE, word=EXILE_REVOTE))
    yield say("order_prince.cancels", seat=prince, target=chosen, a_role=reveal(state, prince))


def speak(state: State, step: Step) -> Flow[None]:
    """It offers no claims, so nobody can self-destruct or duel in it."""
    if step.seat in state.alive:
        kind = AskKind.SPEECH
        yield Ask("order_prince.speech", (step.seat,), words=("done",), secret=False, kind=kind)


def is_unused(state: State) -> bool:
    return not state.ever(CANCEL)


SPEECH = OwnStep("prince_speech", speak)
ROLE = Role(
    "order_prince",
    "god",
    abilities=(
        CancelsExile("order_prince.cancel", is_unused, cancel),
        SPEECH,
        Holding("cancel", lambda state, _: is_unused(state)),
    ),
    actions=(CANCEL,),
)
