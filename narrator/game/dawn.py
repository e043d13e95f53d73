"""The end of the night, and the naming of its dead."""

from collections.abc import Iterator

from narrator.game import fate
from narrator.game.abilities import AtDawn
from narrator.game.causes import ids_of
from narrator.game.cues import Flow, Happened, Phase, PublicCue, Say, say
from narrator.game.deaths import record_deaths
from narrator.game.facts import DawnBroke, NightEnded, Wounded, plan
from narrator.game.state import State
from narrator.game.steps import AT_DAWN, Step, StepName
from narrator.game.victory import verdict_after


def settle_night(state: State, _: Step) -> Iterator[Say]:
    deaths, wounds = fate.settle_night(state)
    for seat, cause in wounds:
        state.record(Wounded(seat, cause.id))
    state.record(NightEnded(tuple([(seat, ids_of(deaths[seat])) for seat in sorted(deaths)])))
    morning = [Step(StepName.NAME_THE_DEAD), Step(StepName.DAWN_ANNOUNCEMENTS)]
    if state.rules.sheriff and state.election == "due":
        first = state.rules.election == "before_deaths" and not verdict_after(state, deaths)
        morning.insert(0 if first else len(morning), Step(StepName.ELECTION))
    day = Step(StepName.DISCUSSION), Step(StepName.EXILE_VOTE), Step(StepName.NIGHTFALL)
    plan(state, *morning, *day)
    yield say("dawn.wake", Phase.DAWN)


def name_the_dead(state: State, _: Step) -> Flow[None]:
    if state.doomed is None:
        return
    named = tuple(state.doomed)
    # A player who was also killed during the election is named, but does not die a second time.
    deaths = {seat: causes for seat, causes in state.doomed.items() if seat in state.alive}
    state.record(DawnBroke(named))
    yield say("dawn.dead", seats=named) if named else say("dawn.peaceful")
    yield Happened("dawn", {"deaths": named})
    speak = state.rules.night_last_words == "always" or state.night == 1
    yield from record_deaths(state, deaths, named if speak else (), AT_DAWN)


def announcements(state: State, _: Step) -> Iterator[PublicCue]:
    for _role, at_dawn in state.deck.abilities(AtDawn):
        yield from at_dawn.announce(state)
