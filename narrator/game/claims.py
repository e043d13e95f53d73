"""What can break into the day: a self-destruct, a duel, a warning, a player who has to leave."""

from collections.abc import Iterator

from narrator.game import fate
from narrator.game.cues import YES, Ask, Flow, PublicCue, say
from narrator.game.deaths import ask_veiled, kill, unmask
from narrator.game.election import stop_election
from narrator.game.facts import Acted, Dropped, Warned, plan
from narrator.game.state import State, Step

ORDERS = ("warn", "remove")  # accepted in place of any public answer

_DEBATE = (
    *("election", "nominations", "hustings", "withdrawals", "sheriff_vote"),
    *("discussion", "first_speaker", "speech", "vote", "poll", "ballot", "count"),
)


def _end_day(state: State, costs_badge: bool) -> Iterator[PublicCue]:
    state.record(Dropped(_DEBATE))
    yield say("day.cut_short")
    yield from stop_election(state, costs_badge)


def _false_claim(state: State, seat: int) -> Flow[None]:
    yield say("discipline.false_claim", seat=seat)
    yield from kill(state, [(seat, "discipline")])


def explode(state: State, step: Step) -> Flow[None]:
    seat = step.seat
    if not (state.is_wolf(seat) and state.roles[seat].self_destructs):
        yield from _false_claim(state, seat)
        return
    state.seal()
    plan(state, step._replace(name="blast"))
    yield say("explode.done", seat=seat)
    yield from _end_day(state, costs_badge=True)
    if state.rules.reveal_roles:
        yield unmask(state, seat)


def blast(state: State, step: Step) -> Flow[None]:
    """He dies in one batch with anybody that he takes along."""
    seat, victim = step.seat, None
    if step.word and any(role.blasts for role in state.deck.values()):
        ask = Ask("death.shoot", (seat,), state.others(seat), ("pass",), why_not="not_yourself")
        if not state.rules.reveal_roles:
            victim = (yield from ask_veiled(ask, state.roles[seat].blasts)).seat
        elif state.roles[seat].blasts:
            victim = (yield ask._replace(urgent=True)).seat
    blows: list[fate.Blow] = [(seat, "self_destruct")]
    if victim:
        state.record(Acted("shoot", seat, (victim,), (victim,)))
        blows.append((victim, "bite"))
        yield say("death.shot", seat=seat, target=victim)
    yield from kill(state, blows)


def duel(state: State, step: Step) -> Flow[None]:
    knight = step.seat
    if not state.roles[knight].duels or "duel" in state.latest:
        yield from _false_claim(state, knight)
        return
    unmask(state, knight)
    yield say("duel.declared", seat=knight)
    among = state.others(knight)
    answer = yield Ask("duel.target", (knight,), among, why_not="not_yourself", urgent=True)
    target = answer.seats[0]
    state.record(Acted("duel", knight, answer.seats, answer.seats))
    if not state.is_wolf(target):
        yield say("duel.lost", seat=knight, target=target)
        yield from kill(state, [(knight, "lost_duel")])
    elif state.roles[target].resists(state, "duel"):
        unmask(state, target)
        yield say("duel.exposed", target=target, a_role=state.revealed[target])
    else:
        yield say("duel.won", target=target)
        yield from _end_day(state, costs_badge=False)
        yield from kill(state, [(target, "duel")])


def warn(state: State, step: Step) -> Flow[None]:
    if step.seat not in state.warned:
        state.record(Warned(step.seat))
        yield say("discipline.warning", seat=step.seat)
    elif (yield from _confirmed(step.seat, "discipline.second")):
        yield say("discipline.eliminated", seat=step.seat)
        yield from kill(state, [(step.seat, "discipline")])


def remove(state: State, step: Step) -> Flow[None]:
    if (yield from _confirmed(step.seat, "discipline.leaving")):
        yield say("discipline.left", seat=step.seat)
        yield from kill(state, [(step.seat, "left")])


def _confirmed(seat: int, line: str) -> Flow[bool]:
    yield say(line, seat=seat)
    return (yield Ask("confirm", (), words=("yes", "no"), urgent=True, about=seat)) == YES
