"""Who has won, if anybody. Competing wins are tried in the order written here."""

from dataclasses import replace

from narrator.game.cues import Seats
from narrator.game.facts import Won
from narrator.game.state import Deaths, State


def verdict(state: State) -> Won | None:
    alive = state.alive
    if couple := _mixed_couple(state):
        cupid = state.latest["bind"].actor
        return Won("lovers", "lovers") if set(alive) <= {*couple, cupid} else None
    others = [seat for seat in alive if not state.is_wolf(seat)]
    wolves = len(alive) - len(others)
    if reason := _wolves_reason(state, wolves, others):
        return Won("wolves", reason)
    return None if wolves else Won("good", "good")


def verdict_after(state: State, deaths: Deaths) -> Won | None:
    """The verdict if these players were dead, leaving the state as it is."""
    alive = tuple([seat for seat in state.alive if seat not in deaths])
    future = replace(state, alive=alive, causes=state.causes | deaths)
    future.turned = state.turned | set(turncoats(future))
    return verdict(future)


def turncoats(state: State) -> Seats:
    """Who goes over to the wolves, now that these players are dead."""
    return tuple([s for s in state.alive if state.roles[s].turns(state) and s not in state.turned])


def _mixed_couple(state: State) -> Seats:
    couple = state.living(bind.landed) if (bind := state.latest.get("bind")) else ()
    return couple if len(couple) == 2 and sum(map(state.is_wolf, couple)) == 1 else ()


def _wolves_reason(state: State, wolves: int, others: list[int]) -> str | None:
    if state.rules.win == "parity":
        return "parity" if wolves and wolves >= len(others) else None
    if not others:
        return "all"
    if state.rules.win == "side":
        sides = {
            role.id: role.side_by_rules(state) if role.side_by_rules else role.side
            for role in state.deck.values()
        }
        standing = {sides[state.roles[seat].id] for seat in others}
        for side in ("villager", "god"):
            if side in sides.values() and side not in standing:
                return f"no_{side}s"
    return None
