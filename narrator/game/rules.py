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
    witch_sees_victim: Literal["always", "until_antidote_used", "never"] = "always"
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
    duel_in_election: bool = True
    invisible_wolf: Literal["in_pack", "apart"] = "in_pack"
    ghost_rider_reflects: Literal["always", "once"] = "always"
    pack_may_name: Literal["anyone", "not_special_wolves"] = "anyone"
    dawn_shot_last_words: bool = False
    election_resumes_at: Literal["speeches", "withdrawals"] = "speeches"
    poisoned_blast: Literal["counts", "swallowed"] = "counts"
    spared_idiot: Literal["votable", "immune"] = "votable"
    wolf_king_status: bool = False
    gargoyle_repeats: bool = True
    thief_must_take_wolf: Literal["both", "any"] = "both"
    first_night_kill: bool = True
    everyone_dead: Literal["wolves", "draw"] = "wolves"
    draw_after: int = 0

    def changed(self, house: dict[str, Any]) -> "Rules":
        return replace(self, **house)


SETTINGS: dict[str, tuple[Value, ...]] = {
    setting.name: get_args(setting.type) or (True, False) for setting in fields(Rules)
} | {"draw_after": (0, 2, 3, 5)}
# These settings take any whole number up to a limit. `SETTINGS` has the ones that menus offer.
NUMBER_LIMITS = {"draw_after": 99}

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

_TOURNAMENT = replace(
    _EXTENDED,
    guard_plus_antidote="dies",
    witch_self_save="never",
    shot_last_words=True,
    out_of_turn_abilities=True,
    duel_stops_abilities=True,
    ghost_rider_dies_by="day",
    feral_child_turns="any_model",
    thief_must_take_wolf="any",
)

_CLUB = replace(
    _TOURNAMENT,
    duel_in_election=False,
    invisible_wolf="apart",
    ghost_rider_reflects="once",
    pack_may_name="not_special_wolves",
    dawn_shot_last_words=True,
    election_resumes_at="withdrawals",
    poisoned_blast="swallowed",
    spared_idiot="immune",
    wolf_king_status=True,
    gargoyle_repeats=False,
)

RULE_SETS = {"classic": Rules(), "extended": _EXTENDED, "tournament": _TOURNAMENT, "club": _CLUB}


def spelt(value: Value) -> str:
    """A setting's value as it is written in a flag or a file."""
    return str(value).lower()
