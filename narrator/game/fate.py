"""Who dies. The night's attempts and every chain of deaths are resolved here and nowhere else.

These functions only read the state. Attempts already hold the seat where they landed, so every
ruling below honours the Magician's swap.
"""

from collections.abc import Iterator

from narrator.game.role import gun_fires
from narrator.game.state import Cause, Causes, Deaths, State

Blow = tuple[int, Cause]
DISGRACE: Causes = ("discipline", "left")  # no last words and no ability


def night_blows(state: State) -> Iterator[Blow]:
    victim, avenged, guarded = state.hit("attack"), state.hit("revenge"), state.hit("protect")
    if victim and (victim == avenged or not _is_rescued(state, victim == guarded)):
        yield victim, "wolves"
    if avenged and avenged != guarded:
        yield avenged, "wolves"

    poisons = [act for kind in ("poison", "gift_poison") if (act := state.tonight(kind))]
    checks = [act for kind in ("check", "gift_check") if (act := state.tonight(kind))]
    for act in poisons:
        yield act.landed[0], "poison"
    for acts in (poisons, checks):
        if reflected := [a.actor for a in acts if a.actor and state.roles[a.landed[0]].reflects]:
            yield from ((actor, "reflection") for actor in reflected)
            break  # a poisoner takes the reflection in place of a checker

    if (gift := state.tonight("backfire")) and gift.actor:
        yield gift.actor, "backfire"


def _is_rescued(state: State, guarded: bool) -> bool:
    saved = state.tonight("save") is not None
    if guarded and saved:
        return state.rules.guard_plus_antidote == "survives"
    return guarded or saved


def resolve(state: State, blows: list[Blow]) -> tuple[Deaths, list[Blow]]:
    """The batch of deaths that these blows cause, followers included, and the wounds."""
    deaths: Deaths = {}
    wounds = []
    for seat, cause in blows:
        role = state.roles[seat]
        if cause in role.lingers:
            wounds.append((seat, cause))
        elif not role.resists(state, cause) and cause not in deaths.get(seat, ()):
            deaths[seat] = (*deaths.get(seat, ()), cause)
    for seat, cause in wounds:
        if seat in deaths:
            deaths[seat] += (cause,)
    for seat, causes in deaths.items():
        if _carries_poison(state, seat) and "poison" not in causes:
            deaths[seat] += ("poison",)
    return with_followers(state, deaths), [wound for wound in wounds if wound[0] not in deaths]


def _carries_poison(state: State, seat: int) -> bool:
    return state.wounded.get(seat) == "poison" or "poison" in (state.doomed or {}).get(seat, ())


def with_followers(state: State, deaths: Deaths) -> Deaths:
    """Somebody in the batch, or among the night's unnamed dead, dies in his own right."""
    batch, fallen, doomed = dict(deaths), list(deaths), state.doomed or {}
    for seat in fallen:
        for follower, cause in _followers(state, seat, batch[seat]):
            spared = state.roles[follower].resists(state, cause)
            if follower in state.alive and follower not in batch and not spared:
                batch[follower] = doomed.get(follower, (cause,))
                fallen.append(follower)
    return batch


def _followers(state: State, seat: int, causes: Causes) -> Iterator[Blow]:
    if (couple := state.latest.get("bind")) and seat in couple.landed:
        yield from ((lover, "heartbreak") for lover in couple.landed if lover != seat)
    charm = state.tonight("charm")
    if charm and charm.actor == seat and keeps_ability(state, causes):
        yield charm.landed[0], "charm"


def keeps_ability(state: State, causes: Causes) -> bool:
    duelled = "duel" in causes and state.rules.duel_stops_abilities
    return not duelled and set(causes).isdisjoint(DISGRACE)


def weapon(state: State, seat: int, causes: Causes) -> Cause | None:
    """What a player who died of `causes` may strike back with."""
    role, gift = state.roles[seat], state.latest.get("gift")
    if role.fires and role.fires(state, causes):
        return role.weapon
    armed = gift and gift.gift == "gun" and gift.landed == (seat,) and not state.tonight("gift")
    return "shot" if armed and gun_fires(state, causes) else None


def can_bomb(state: State, seat: int) -> bool:
    return state.roles[seat].bombs and "exile" in state.causes[seat]
