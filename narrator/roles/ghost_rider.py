"""Ghost Rider: dies only by exile, heartbreak or discipline, and reflects a check or a poison."""

from narrator.game.abilities import CannotSelfDestruct, Resists, SparedByPack, Strikes
from narrator.game.causes import Blow, Cause, ShotRule, Threat
from narrator.game.effects import Inspect, poisons
from narrator.game.role import Role
from narrator.game.state import Act, State

REFLECTION = Cause("reflection", Threat.HIDDEN, ShotRule.NEUTRAL)


def resists(state: State, cause: Cause) -> bool:
    if cause.threat is Threat.OPEN:
        return state.rules.ghost_rider_dies_by == "vote"
    return cause.threat is Threat.HIDDEN


def reflect(state: State) -> list[Blow]:
    reflected = _reflected(state, state.round_acts)
    if reflected and state.rules.ghost_rider_reflects == "once":
        is_spent = _reflected(state, [act for act in state.acts if act.night < state.night])
        reflected = [] if is_spent else reflected[:1]
    return [(act.actor, REFLECTION) for act in reflected if act.actor]


def _reflected(state: State, acts: list[Act]) -> list[Act]:
    """A poisoner takes the reflection in place of a checker. A wolf card's check is harmless."""
    aimed = [act for act in acts if _is_aimed_at_him(state, act)]
    return poisons(aimed) or [act for act in aimed if act.action.has(Inspect)]


def _is_aimed_at_him(state: State, act: Act) -> bool:
    by_a_wolf_card = not act.actor or state.roles[act.actor].side == "wolf"
    return not by_a_wolf_card and any(state.roles[seat] is ROLE for seat in act.landed)


ROLE: Role = Role(
    "ghost_rider",
    "wolf",
    abilities=(Resists(resists), Strikes(reflect), CannotSelfDestruct(), SparedByPack()),
    causes=(REFLECTION,),
    house_rules=("ghost_rider_dies_by", "ghost_rider_reflects", "pack_may_name"),
)
