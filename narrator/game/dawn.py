"""The end of the night, and the naming of its dead."""

from collections.abc import Iterator

from narrator.game import fate
from narrator.game.cues import Flow, Happened, PublicCue, Say, say
from narrator.game.deaths import AT_DAWN, bury
from narrator.game.facts import DawnBroke, NightEnded, Wounded, plan
from narrator.game.state import State, Step
from narrator.game.victory import verdict_after


def morning(state: State, _: Step) -> Iterator[Say]:
    deaths, wounds = fate.resolve(state, list(fate.night_blows(state)))
    for wound in wounds:
        state.record(Wounded(*wound))
    state.record(NightEnded(tuple(sorted(deaths.items()))))
    day = [Step("dawn"), Step("omens"), Step("discussion"), Step("vote"), Step("nightfall")]
    if state.rules.sheriff and state.election == "due":
        first = state.rules.election == "before_deaths" and not verdict_after(state, deaths)
        day.insert(0 if first else 2, Step("election"))
    plan(state, *day)
    yield say("dawn.wake")


def dawn(state: State, _: Step) -> Flow[None]:
    if state.doomed is None:
        return
    named = tuple(state.doomed)
    # One who was killed during the election is named, but dies once.
    deaths = {seat: causes for seat, causes in state.doomed.items() if seat in state.alive}
    state.record(DawnBroke(named))
    yield say("dawn.dead", seats=named) if named else say("dawn.peaceful")
    yield Happened("dawn", {"deaths": named})
    speak = state.rules.night_last_words == "always" or state.night == 1
    yield from bury(state, deaths, named if speak else (), AT_DAWN)


def omens(state: State, _: Step) -> Iterator[PublicCue]:
    for role in state.deck.values():
        if role.omen:
            yield from role.omen(state)
