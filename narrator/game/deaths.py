"""What follows a death: the role, last words, any shot, the badge, then the order of silence."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from narrator.game import fate
from narrator.game.abilities import Copies, DiesSlowly, Lends, OnDeath, Shot
from narrator.game.causes import BITE, LEFT, SHOT, Blow, Causes, Deaths, ShotRule, ids_of
from narrator.game.cues import (
    PASS,
    Answer,
    Ask,
    AskKind,
    Flow,
    Happened,
    Phase,
    PrivateWindow,
    Say,
    WindowClosed,
    say,
)
from narrator.game.effects import SHOOT
from narrator.game.facts import Acted, BadgeGiven, Died, LifeLost, Revealed, Turned, Wounded, plan
from narrator.game.players import abilities_of
from narrator.game.state import State
from narrator.game.steps import AFTER_EXILE, AT_DAWN, Step, StepName
from narrator.game.victory import new_wolves, verdict

_CHECK_VICTORY = Step(StepName.CHECK_VICTORY)


def kill(
    state: State, blows: list[Blow], speakers: Collection[int] = (), chain: str = ""
) -> Flow[Deaths]:
    """Strike by day, as one batch. `speakers` have last words."""
    deaths = record_survivals(state, fate.settle(state, blows))
    struck = dict(blows)
    for seat in struck:
        if seat not in deaths:
            state.forbid_undo()
            yield say("death.survives", seat=seat)
    for seat in deaths:
        if seat not in struck:
            yield say("death.follows", seat=seat)
        elif struck[seat] in (SHOT, BITE) and seat not in speakers:
            yield say("death.no_last_words", seat=seat)
    yield from record_deaths(state, deaths, speakers, chain)
    return deaths


def record_survivals(state: State, outcome: fate.Outcome) -> Deaths:
    """Record the wounds and the lost lives. The deaths are returned, to be announced first."""
    for seat, cause in outcome.wounds:
        state.record(Wounded(seat, cause.id))
    for seat in outcome.lives_lost:
        state.record(LifeLost(seat))
    return outcome.deaths


def record_deaths(
    state: State, deaths: Deaths, speakers: Collection[int], chain: str
) -> Flow[None]:
    steps = [_CHECK_VICTORY]
    for seat, causes in deaths.items():
        state.record(Died(seat, ids_of(causes)))
        steps += _steps_after_death(state, seat, causes, seat in speakers, chain)
    for seat in new_wolves(state):
        state.record(Turned(seat))
    plan(state, *steps)
    for seat in sorted(deaths):
        yield Happened("died", {"seat": seat})


def _steps_after_death(
    state: State, seat: int, causes: Causes, speaks: bool, chain: str
) -> Iterator[Step]:
    if state.rules.reveal_roles:
        yield Step(StepName.REVEAL_ROLE, seat)
    if speaks:
        yield Step(StepName.LAST_WORDS, seat)
    for _, on_death in state.deck.abilities(OnDeath):
        if on_death.cause in causes:
            yield from (Step(on_death.name, seat), _CHECK_VICTORY)
    if not any(cause.shot is ShotRule.NOT_ASKED for cause in causes):
        yield from (Step(StepName.SHOT, seat, chain), _CHECK_VICTORY)
    yield Step(StepName.PASS_BADGE, seat)
    if LEFT not in causes:
        yield Step(StepName.ORDER_SILENCE, seat)


def check_victory(state: State, _: Step) -> None:
    if not (won := verdict(state)):
        return
    if state.doomed is not None:
        # The night's dead died before whatever has just happened, so they are named and count.
        plan(state, Step(StepName.NAME_THE_DEAD))
    elif not any(_delays_victory(state, step) for step in state.agenda):
        state.record(won)


def _delays_victory(state: State, step: Step) -> bool:
    if step.name == StepName.SHOT and state.rules.shot_before_win:
        return fate.shot_of(state, step.seat, state.causes[step.seat]) is not None
    return any(
        on_death.name == step.name and on_death.delays_victory(state, step.seat)
        for _, on_death in state.deck.abilities(OnDeath)
    )


def reveal(state: State, seat: int) -> str:
    """The one way in which a player's role becomes public before the end. Returns the role."""
    state.record(Revealed(seat))
    return state.revealed[seat]


def reveal_role(state: State, step: Step) -> Iterator[Say]:
    if step.seat not in state.revealed:
        yield say("death.role", seat=step.seat, a_role=reveal(state, step.seat))


def last_words(state: State, step: Step) -> Flow[None]:
    # A wounded player speaks before he dies, and may have been put out of the game meanwhile.
    if all(cause.last_words for cause in state.causes.get(step.seat, ())):
        yield Ask("last_words", (step.seat,), (), ("done",), secret=False, kind=AskKind.LAST_WORDS)


def order_silence(_: State, step: Step) -> Iterator[Say]:
    yield say("death.silence", seat=step.seat)


def ask_in_secret(ask: Ask, able: bool) -> Flow[Answer]:
    """Put a question by key to a player who may have no such ability. Nobody else can tell."""
    ask = replace(ask, secret=True)
    yield say(f"{ask.id}.veiled", Phase.SECRET_BY_DAY, seat=ask.to[0])
    yield PrivateWindow(ask.id, ask=ask)
    answer = (yield ask) if able else PASS
    yield WindowClosed()
    return answer


def shot(state: State, step: Step) -> Flow[None]:
    if not state.alive:
        return
    seat = step.seat
    weapon = fate.shot_of(state, seat, state.causes[seat])
    ask = Ask("death.shoot", (seat,), state.alive, ("pass",), secret=False)
    night_is_secret = step.word == AT_DAWN or state.doomed is not None
    if _may_have_a_hidden_shot(state, seat):
        answer = yield from ask_in_secret(ask, able=weapon is not None)
    elif weapon or (night_is_secret and state.roles[seat].get(Shot)):
        # Not asking a revealed gun would tell the room that its holder was poisoned.
        answer = yield replace(ask, decoy=weapon is None)
    else:
        return
    state.forbid_undo()
    if not answer.seat:
        yield say("death.no_shot", seat=seat)
    elif not weapon:
        yield say("death.misfire", seat=seat)
    else:
        yield record_shot(state, seat, answer.seat)
        speaks = _shot_player_speaks(state, step.word)
        chain = step.word if speaks or step.word == AFTER_EXILE else ""
        yield from kill(state, [(answer.seat, weapon.cause)], answer.seats if speaks else (), chain)


def _shot_player_speaks(state: State, chain: str) -> bool:
    if chain == AT_DAWN:
        return state.rules.dawn_shot_last_words and state.night == 1
    return chain == AFTER_EXILE and state.rules.shot_last_words


def _may_have_a_hidden_shot(state: State, seat: int) -> bool:
    """As far as the table can know. A revealed card does not show what it has copied."""
    is_unknown = not state.rules.reveal_roles or bool(state.roles[seat].get(Copies))
    if is_unknown and state.deck.abilities(Shot):
        return True
    return any(isinstance(lent.ability, Shot) for _, lent in state.deck.abilities(Lends))


def record_shot(state: State, seat: int, target: int) -> Say:
    state.record(Acted(SHOOT.id, seat, (target,), (target,)))
    return say("death.shot", seat=seat, target=target)


def pass_badge(state: State, _: Step) -> Flow[None]:
    """Runs after every death, because a badge may have had to wait for a deciding shot."""
    sheriff = state.sheriff
    if not sheriff or (sheriff in state.alive and sheriff not in state.voteless):
        return
    if Step(StepName.PASS_BADGE, sheriff) in state.agenda or verdict(state):
        return
    heirs = tuple([seat for seat in state.alive if seat not in state.voteless])
    ask = Ask("sheriff.badge", (sheriff,), heirs, ("pass",), secret=False, why_not="no_vote")
    heir = (yield ask).seat
    state.record(BadgeGiven(heir))
    yield say("badge.passed", seat=heir) if heir else say("badge.torn")
    yield Happened("sheriff", {"seat": heir})


def announce_wound(state: State, step: Step) -> Iterator[Say]:
    """A wounded player's time is up. He has any last words, and then dies."""
    if step.seat not in state.wounded:
        return
    state.forbid_undo()
    death = Step(StepName.DIE_OF_WOUND, step.seat)
    if all(slowly.last_words for slowly in abilities_of(state, step.seat, DiesSlowly)):
        plan(state, Step(StepName.LAST_WORDS, step.seat), death)
        yield say("death.fading", seat=step.seat)
    else:
        plan(state, death)
        yield say("death.wounded", seat=step.seat)


def die_of_wound(state: State, step: Step) -> Flow[None]:
    if cause := state.wounded.get(step.seat):
        deaths = fate.with_followers(state, {step.seat: (cause,)})
        yield say("death.dies", seats=tuple(sorted(deaths)))
        yield from record_deaths(state, deaths, speakers=(), chain="")
