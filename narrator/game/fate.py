"""Who dies. Every night and every chain of deaths is settled here, in this one order:

1. A blocked player does not wake. A redirect, then a reflection, moves an act as it is made.
2. Attacks become blows, and roles add their own.
3. Protections remove blows.
4. A player resists a blow, or loses an extra life, or is only wounded, or dies.
5. Links add those who follow the dead, until there are no more.

These functions only read the state.
"""

from dataclasses import replace
from typing import NamedTuple

from narrator.game.abilities import DiesSlowly, ExtraLife, Resists, Shot, Strikes, TakesAlong
from narrator.game.causes import Blow, Cause, Causes, Deaths
from narrator.game.cues import Seats
from narrator.game.effects import Attack, Link, Protect, Protection, with_effect
from narrator.game.players import abilities_of, can_act, passives_of
from narrator.game.state import Act, State


class Outcome(NamedTuple):
    deaths: Deaths  # The followers are included.
    wounds: list[Blow]
    lives_lost: list[int]


def settle_night(state: State) -> Outcome:
    """What tonight's acts lead to."""
    attacks = with_effect(state.round_acts, Attack)
    if len(attacks) > 1:
        # The registry's order is used, so that the outcome does not depend on who woke first.
        order = list(state.registry.actions)
        attacks.sort(key=lambda pair: order.index(pair[0].action.id))
    blows = [
        (seat, attack.cause)
        for act, attack in attacks
        for seat in attack.victims(state, act)
        if not _is_stopped(state, (seat, attack.cause), _beaten_by(state, act, attack))
    ]
    for _, strikes in state.deck.abilities(Strikes):
        blows += [blow for blow in strikes.blows(state) if not _is_stopped(state, blow, set())]
    return settle(state, blows)


def _beaten_by(state: State, act: Act, attack: Attack) -> set[Protection]:
    if attack.pierces(state, act):
        return {Protection.GUARD, Protection.CURE}
    return {Protection.GUARD} if attack.passes_guard else set()


def _is_stopped(state: State, blow: Blow, beaten: set[Protection]) -> bool:
    seat, cause = blow
    protections = {
        protect.protection
        for act, protect in with_effect(state.round_acts, Protect)
        if protect.against(cause) and seat in protect.covers(state, act)
    } - beaten
    if cause.unstoppable or not protections:
        return False
    guarded_and_cured = protections == {Protection.GUARD, Protection.CURE}
    return not guarded_and_cured or state.rules.guard_plus_antidote == "survives"


def settle(state: State, blows: list[Blow]) -> Outcome:
    """What these blows lead to, as one batch."""
    deaths: Deaths = {}
    wounds, lives_lost = [], []
    for seat, cause in blows:
        if _only_wounds(state, seat, cause):
            wounds.append((seat, cause))
        elif seat not in lives_lost and _has_extra_life(state, seat, cause):
            lives_lost.append(seat)
        elif not resists(state, seat, cause) and cause not in deaths.get(seat, ()):
            deaths[seat] = (*deaths.get(seat, ()), cause)
    for seat, cause in wounds:
        if seat in deaths:
            deaths[seat] += (cause,)
    for seat in deaths:
        for cause in _carried(state, seat):
            if cause not in deaths[seat]:
                deaths[seat] += (cause,)
    wounds = [wound for wound in wounds if wound[0] not in deaths]
    batch, wounded_followers = _follow(state, deaths)
    return Outcome(batch, wounds + wounded_followers, lives_lost)


def resists(state: State, seat: int, cause: Cause) -> bool:
    return any(ability.cause(state, cause) for ability in passives_of(state, seat, Resists))


def _only_wounds(state: State, seat: int, cause: Cause) -> bool:
    return any(cause in slowly.causes for slowly in passives_of(state, seat, DiesSlowly))


def _has_extra_life(state: State, seat: int, cause: Cause) -> bool:
    lives = passives_of(state, seat, ExtraLife)
    return seat not in state.lives_lost and any(life.cause is cause for life in lives)


def _carried(state: State, seat: int) -> list[Cause]:
    """What is already killing him unannounced, and still counts if he dies of something else."""
    earlier = (state.wounded.get(seat), *(state.doomed or {}).get(seat, ()))
    return [cause for cause in earlier if cause and cause.stays_in_body]


def with_followers(state: State, deaths: Deaths) -> Deaths:
    return _follow(state, deaths)[0]


def _follow(state: State, deaths: Deaths) -> tuple[Deaths, list[Blow]]:
    """The batch with its followers, and the wounds of those who follow only slowly.

    A follower who is already in the batch, or among the night's dead, keeps his own causes.
    """
    batch, fallen, doomed, wounds = dict(deaths), list(deaths), state.doomed or {}, []
    links = with_effect(state.acts, Link) if deaths else []
    for seat in fallen:
        for cause, followers in _followers_of(state, seat, batch[seat], links):
            for follower in state.living(followers):
                if follower in batch or resists(state, follower, cause):
                    continue
                if _only_wounds(state, follower, cause):
                    wounds.append((follower, cause))
                else:
                    batch[follower] = doomed.get(follower, (cause,))
                    fallen.append(follower)
    return batch, wounds


def _followers_of(
    state: State, seat: int, causes: Causes, links: list[tuple[Act, Link]]
) -> list[tuple[Cause, Seats]]:
    linked = [
        (link.cause, link.followers(state, act, seat))
        for act, link in links
        if not link.needs_ability or can_act(state, seat, dying_of=causes)
    ]
    return linked + [(own.cause, own.followers(state)) for own in state.roles[seat].get(TakesAlong)]


def shot_of(state: State, seat: int, causes: Causes) -> Shot | None:
    """What a player who dies of these causes may strike back with."""
    if not can_act(state, seat, dying_of=causes):
        return None
    return next((shot for shot in abilities_of(state, seat, Shot) if shot.fires(causes)), None)


def could_shoot_at_dawn(state: State, seat: int) -> bool:
    """If tonight does not kill him, it is true unless he is blocked."""
    deaths = settle_night(state).deaths
    if seat not in deaths:
        return can_act(state, seat)
    # Another death of the same night may take his powers.
    return shot_of(replace(state, causes=state.causes | deaths), seat, deaths[seat]) is not None
