"""Who dies. Every night and every chain of deaths is settled here, in this one order:

1. A blocked player does not wake, and a redirect moves an act as it is made (see `turns`).
2. Attacks become blows, and roles add their own, such as a reflection.
3. Protections remove blows.
4. A player resists a blow, or is only wounded by it, or dies.
5. Links add those who follow the dead, until there are no more.

These functions only read the state.
"""

from narrator.game.abilities import DiesSlowly, Resists, Shot, Strikes
from narrator.game.causes import Blow, Cause, Causes, Deaths
from narrator.game.effects import Attack, Link, Protect, Protection, with_effect
from narrator.game.players import abilities_of, can_act
from narrator.game.state import State


def settle_night(state: State) -> tuple[Deaths, list[Blow]]:
    """The deaths and the wounds that tonight's acts lead to."""
    attacks = with_effect(state.round_acts, Attack)
    if len(attacks) > 1:
        # The registry's order is used, so that the outcome does not depend on who woke first.
        order = list(state.registry.actions)
        attacks.sort(key=lambda pair: order.index(pair[0].action.id))
    blows = [
        ((seat, attack.cause), attack.pierces(state, act))
        for act, attack in attacks
        for seat in attack.victims(state, act)
    ]
    for _, strikes in state.deck.abilities(Strikes):
        blows += [(blow, False) for blow in strikes.blows(state)]
    return settle(state, [blow for blow, pierces in blows if not _is_stopped(state, blow, pierces)])


def _is_stopped(state: State, blow: Blow, pierces: bool) -> bool:
    seat, cause = blow
    protections = {
        protect.protection
        for act, protect in with_effect(state.round_acts, Protect)
        if seat in act.landed and protect.against(cause)
    }
    if Protection.IMMUNITY in protections:
        return True
    if pierces or not protections:
        return False
    guarded_and_cured = protections == {Protection.GUARD, Protection.CURE}
    return not guarded_and_cured or state.rules.guard_plus_antidote == "survives"


def settle(state: State, blows: list[Blow]) -> tuple[Deaths, list[Blow]]:
    """The batch of deaths that these blows cause, followers included, and the wounds."""
    deaths: Deaths = {}
    wounds = []
    for seat, cause in blows:
        if any(cause in slowly.causes for slowly in abilities_of(state, seat, DiesSlowly)):
            wounds.append((seat, cause))
        elif not resists(state, seat, cause) and cause not in deaths.get(seat, ()):
            deaths[seat] = (*deaths.get(seat, ()), cause)
    for seat, cause in wounds:
        if seat in deaths:
            deaths[seat] += (cause,)
    for seat in deaths:
        for cause in _carried(state, seat):
            if cause not in deaths[seat]:
                deaths[seat] += (cause,)
    return with_followers(state, deaths), [wound for wound in wounds if wound[0] not in deaths]


def resists(state: State, seat: int, cause: Cause) -> bool:
    return any(ability.cause(state, cause) for ability in abilities_of(state, seat, Resists))


def _carried(state: State, seat: int) -> list[Cause]:
    """What is already killing him unannounced, and still counts if he dies of something else."""
    earlier = (state.wounded.get(seat), *(state.doomed or {}).get(seat, ()))
    return [cause for cause in earlier if cause and cause.stays_in_body]


def with_followers(state: State, deaths: Deaths) -> Deaths:
    """A follower who is already in the batch, or among the night's dead, keeps his own causes."""
    batch, fallen, doomed = dict(deaths), list(deaths), state.doomed or {}
    links = with_effect(state.acts, Link) if deaths else []
    for seat in fallen:
        for act, link in links:
            if link.needs_ability and not can_act(state, seat, dying_of=batch[seat]):
                continue
            for follower in state.living(link.followers(state, act, seat)):
                if follower not in batch and not resists(state, follower, link.cause):
                    batch[follower] = doomed.get(follower, (link.cause,))
                    fallen.append(follower)
    return batch


def shot_of(state: State, seat: int, causes: Causes) -> Shot | None:
    """What a player who dies of these causes may strike back with."""
    if not can_act(state, seat, dying_of=causes):
        return None
    return next((shot for shot in abilities_of(state, seat, Shot) if shot.fires(causes)), None)
