"""The house rules, and the rule sets that give them values. The defaults are `classic`."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

FEWEST_PLAYERS, MOST_PLAYERS = 4, 40

Value = str | bool | int


@dataclass(frozen=True, slots=True)
class Rules:
    win: Literal["parity", "side", "all"] = "parity"
    shot_before_win: bool = True
    reveal_roles: bool = True
    night_last_words: Literal["always", "first_night"] = "always"
    shot_last_words: bool = False
    sheriff: bool = True
    election: Literal["after_deaths", "before_deaths"] = "after_deaths"
    election_voters: Literal["everyone", "non_candidates"] = "everyone"
    sheriff_speaks_last: bool = False
    tie: Literal["runoff", "nobody"] = "runoff"
    runoff_voters: Literal["not_tied", "everyone"] = "not_tied"
    guard_wakes: Literal["before_wolves", "after_wolves"] = "before_wolves"
    guard_plus_antidote: Literal["survives", "dies"] = "survives"
    witch_self_save: Literal["always", "first_night", "never"] = "always"
    witch_sees_victim: Literal["always", "until_antidote_used"] = "always"
    both_potions: bool = False
    self_destruct: bool = False
    badge_lost_after: Literal[1, 2] = 2
    out_of_turn_abilities: bool = False
    duel_stops_abilities: bool = False
    ghost_rider_dies_by: Literal["vote", "day"] = "vote"
    feral_child_turns: Literal["wolf_model", "any_model"] = "wolf_model"
    idiot_side: Literal["god", "villager"] = "god"
    discussion: Literal["round", "open", "both"] = "round"
    campaign_order: Literal["clockwise", "counterclockwise", "random"] = "clockwise"

    def changed(self, house: dict[str, Any]) -> "Rules":
        return replace(self, **house)


SETTINGS: dict[str, tuple[Value, ...]] = {
    setting.name: get_args(setting.type) or (True, False) for setting in fields(Rules)
}

_EXTENDED = Rules(
    win="side",
    shot_before_win=False,
    reveal_roles=False,
    night_last_words="first_night",
    election="before_deaths",
    election_voters="non_candidates",
    sheriff_speaks_last=True,
    guard_wakes="after_wolves",
    witch_sees_victim="until_antidote_used",
    self_destruct=True,
)

RULE_SETS = {
    "classic": Rules(),
    "extended": _EXTENDED,
    "tournament": replace(
        _EXTENDED,
        guard_plus_antidote="dies",
        witch_self_save="never",
        shot_last_words=True,
        out_of_turn_abilities=True,
        duel_stops_abilities=True,
        ghost_rider_dies_by="day",
        feral_child_turns="any_model",
    ),
}


def spelt(value: Value) -> str:
    """A setting's value as it is written in a flag or a file."""
    return str(value).lower()
