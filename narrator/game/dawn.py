"""The end of the night, and the naming of its dead."""

from collections.abc import Iterator

from narrator.game import fate
from narrator.game.abilities import AtDawn, DiesSlowly
from narrator.game.causes import SELF_DESTRUCT, Deaths, ids_of
from narrator.game.cues import Flow, Happened, Phase, PublicCue, Say, say
from narrator.game.deaths import record_deaths, record_survivals
from narrator.game.facts import DawnBroke, NightEnded, plan
from narrator.game.players import abilities_of
from narrator.game.self_destruct import blast_hides_poison
from narrator.game.state import State
from narrator.game.steps import AT_DAWN, Step, StepName
from narrator.game.victory import after_deaths, verdict_after


def settle_night(state: State, _: Step) -> Iterator[Say]:
    deaths = record_survivals(state, fate.settle_night(state))
    state.record(NightEnded(tuple([(seat, ids_of(deaths[seat])) for seat in sorted(deaths)])))
    morning = [Step(StepName.NAME_THE_DEAD), Step(StepName.DAWN_ANNOUNCEMENTS)]
    if state.rules.sheriff and state.election == "due":
        deaths = deaths | _dying_at_dawn(state, deaths)
        first = state.rules.election == "before_deaths" and not verdict_after(state, deaths)
        morning.insert(0 if first else len(morning), Step(StepName.ELECTION))
    day = Step(StepName.DISCUSSION), Step(StepName.EXILE_VOTE), Step(StepName.NIGHTFALL)
    plan(state, *morning, *day)
    yield say("dawn.wake", Phase.DAWN)


def name_the_dead(state: State, _: Step) -> Flow[None]:
    if state.doomed is None:
        return
    named = tuple([seat for seat in state.doomed if not _has_hidden_his_poison(state, seat)])
    # A player who was also killed during the election is named, but does not die a second time.
    deaths = {seat: causes for seat, causes in state.doomed.items() if seat in state.alive}
    state.record(DawnBroke(named))
    yield say("dawn.dead", seats=named) if named else say("dawn.peaceful")
    yield Happened("dawn", {"deaths": named})
    if of_wounds := _dying_at_dawn(state, deaths):
        yield say("death.dies", seats=tuple(sorted(of_wounds)))
    speak = state.rules.night_last_words == "always" or state.night == 1
    yield from record_deaths(state, deaths | of_wounds, named if speak else (), AT_DAWN)


def _has_hidden_his_poison(state: State, seat: int) -> bool:
    return SELF_DESTRUCT in state.causes.get(seat, ()) and blast_hides_poison(state, seat)


def _dying_at_dawn(state: State, deaths: Deaths) -> Deaths:
    """A wounded player and his followers, if nothing is left to play the day for."""
    for seat, cause in state.wounded.items():
        slow_deaths = () if seat in deaths else abilities_of(state, seat, DiesSlowly)
        if any(each.dies_at_dawn(after_deaths(state, deaths), seat) for each in slow_deaths):
            batch = fate.with_followers(state, deaths | {seat: (cause,)})
            if verdict_after(state, batch):
                return {dying: batch[dying] for dying in batch if dying not in deaths}
    return {}


def announcements(state: State, _: Step) -> Iterator[PublicCue]:
    for _role, at_dawn in state.deck.abilities(AtDawn):
        yield from at_dawn.announce(state)
