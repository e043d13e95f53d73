"""Knight: once, by day, duels a player. A wolf dies and night falls; otherwise the Knight dies."""

from narrator.game import fate
from narrator.game.abilities import Claim, Holding
from narrator.game.causes import Cause, ShotRule, Threat
from narrator.game.cues import Ask, Flow, say
from narrator.game.deaths import kill, reveal
from narrator.game.discipline import punish_false_claim, tell_powerless
from narrator.game.discussion import cut_day_short
from narrator.game.facts import Acted
from narrator.game.players import can_act, has_powers
from narrator.game.role import Action, Role
from narrator.game.state import State
from narrator.game.steps import Step

CHALLENGE = Action("duel")
DUEL = Cause(
    "duel", Threat.OPEN, ShotRule.NEUTRAL, stops_abilities=lambda rules: rules.duel_stops_abilities
)
LOST_DUEL = Cause("lost_duel", Threat.UNAVOIDABLE, ShotRule.NEUTRAL)


def can_duel(state: State, seat: int) -> bool:
    if state.roles[seat] is not ROLE or not can_act(state, seat):
        return False
    return not state.has_used(seat, CHALLENGE)


def duel(state: State, step: Step) -> Flow[None]:
    knight = step.seat
    if state.roles[knight] is ROLE and not has_powers(state, knight):
        yield tell_powerless(state, knight)
        return
    if not can_duel(state, knight):
        yield from punish_false_claim(state, knight)
        return
    reveal(state, knight)
    yield say("duel.declared", seat=knight)
    among = state.others(knight)
    answer = yield Ask(
        "duel.target", (knight,), among, secret=False, why_not="not_yourself", urgent=True
    )
    target = answer.seats[0]
    state.record(Acted(CHALLENGE.id, knight, answer.seats, answer.seats))
    if not state.is_wolf(target):
        yield say("duel.lost", seat=knight, target=target)
        yield from kill(state, [(knight, LOST_DUEL)])
    elif fate.resists(state, target, DUEL):
        yield say("duel.exposed", target=target, a_role=reveal(state, target))
    else:
        yield say("duel.won", target=target)
        yield from cut_day_short(state, costs_badge=False)
        yield from kill(state, [(target, DUEL)])


def may_duel_now(state: State, in_discussion: bool) -> bool:
    if state.election == "running" and not state.rules.duel_in_election:
        return False
    return in_discussion or state.rules.out_of_turn_abilities


CLAIM = Claim(
    "duel", duel, may_duel_now, speaker_only=lambda rules: not rules.out_of_turn_abilities
)
ROLE: Role = Role(
    "knight",
    "god",
    abilities=(CLAIM, Holding("duel", lambda state, seat: not state.has_used(seat, CHALLENGE))),
    actions=(CHALLENGE,),
    causes=(DUEL, LOST_DUEL),
    house_rules=("out_of_turn_abilities", "duel_stops_abilities", "duel_in_election"),
)
