"""Ghost Rider: dies only by exile, heartbreak or discipline, and reflects a check or a poison."""

from narrator.game.abilities import CannotSelfDestruct, Resists, Strikes
from narrator.game.causes import POISON, Blow, Cause, ShotRule, Threat
from narrator.game.effects import Attack, Inspect, with_effect
from narrator.game.role import Role
from narrator.game.state import Act, State

REFLECTION = Cause("reflection", Threat.HIDDEN, ShotRule.NEUTRAL)


def resists(state: State, cause: Cause) -> bool:
    if cause.threat is Threat.OPEN:
        return state.rules.ghost_rider_dies_by == "vote"
    return cause.threat is Threat.HIDDEN


def reflect(state: State) -> list[Blow]:
    """A poisoner takes the reflection in place of a checker. A wolf card's check is harmless."""
    acts = [act for act in state.round_acts if _is_aimed_at_him(state, act)]
    poisons = [act for act, attack in with_effect(acts, Attack) if attack.cause is POISON]
    checks = [act for act, _ in with_effect(acts, Inspect)]
    return [(act.actor, REFLECTION) for act in poisons or checks if act.actor]


def _is_aimed_at_him(state: State, act: Act) -> bool:
    by_a_wolf_card = not act.actor or state.roles[act.actor].side == "wolf"
    return not by_a_wolf_card and any(state.roles[seat] is ROLE for seat in act.landed)


ROLE: Role = Role(
    "ghost_rider",
    "wolf",
    abilities=(Resists(resists), Strikes(reflect), CannotSelfDestruct()),
    causes=(REFLECTION,),
    house_rules=("ghost_rider_dies_by",),
)
