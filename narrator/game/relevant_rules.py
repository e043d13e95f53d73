"""Which house rules can change a game with a given deck."""

from narrator.game.abilities import Lends, OnSelfDestruct, Shot
from narrator.game.causes import POISON
from narrator.game.effects import Attack, Protect, Protection
from narrator.game.role import RoleSet
from narrator.game.rules import SETTINGS, Rules


def relevant_rules(every_role: RoleSet, deck: RoleSet, rules: Rules) -> list[str]:
    """A rule that only refines another is left out while that one is switched off."""
    of_roles = {key for role in every_role.values() for key in role.house_rules}
    of_deck = {key for role in deck.values() for key in role.house_rules}
    effects = [e for role in deck.values() for action in role.actions for e in action.effects]
    protections = {effect.protection for effect in effects if isinstance(effect, Protect)}
    lent = [lends.ability for _, lends in deck.abilities(Lends)]
    has_shot = bool(deck.abilities(Shot)) or any(isinstance(ability, Shot) for ability in lent)
    can_self_destruct = rules.self_destruct or bool(deck.abilities(OnSelfDestruct))
    can_stop_election = rules.sheriff and can_self_destruct
    has_poison = any(isinstance(effect, Attack) and effect.cause is POISON for effect in effects)
    matters = {
        **{key: key in of_deck for key in of_roles},
        **dict.fromkeys(("shot_before_win", "shot_last_words", "dawn_shot_last_words"), has_shot),
        **dict.fromkeys(("election", "election_voters", "campaign_order"), rules.sheriff),
        "sheriff_speaks_last": rules.sheriff and rules.discussion != "open",
        **dict.fromkeys(("badge_lost_after", "election_resumes_at"), can_stop_election),
        "poisoned_blast": can_stop_election and rules.election == "before_deaths" and has_poison,
        "runoff_voters": rules.tie == "runoff",
        "guard_plus_antidote": protections >= {Protection.GUARD, Protection.CURE},
    }
    return [key for key in SETTINGS if matters.get(key, True)]
