"""Who has won, if anybody. Roles' own wins come first, then the wolves', then the village's."""

from dataclasses import replace

from narrator.game.abilities import CountsAs, JoinsWolves, OwnWin
from narrator.game.causes import Deaths
from narrator.game.cues import Seats
from narrator.game.facts import Won
from narrator.game.state import State


def verdict(state: State) -> Won | None:
    for _, own_win in state.deck.abilities(OwnWin):
        if decision := own_win.decide(state):
            return Won(own_win.winner, own_win.winner) if decision == "won" else None
    others = [seat for seat in state.alive if not state.is_wolf(seat)]
    wolves = len(state.alive) - len(others)
    if reason := _wolves_reason(state, wolves, others):
        return Won("wolves", reason)
    return None if wolves else Won("good", "good")


def verdict_after(state: State, deaths: Deaths) -> Won | None:
    """The verdict if these players were dead, leaving the state as it is."""
    alive = tuple([seat for seat in state.alive if seat not in deaths])
    future = replace(state, alive=alive, causes=state.causes | deaths)
    future.turned = state.turned | set(new_wolves(future))
    return verdict(future)


def winners(state: State) -> Seats:
    """All who have won the finished game, the dead too."""
    for role, own_win in state.deck.abilities(OwnWin):
        if own_win.winner == state.winner:
            return tuple(sorted({*state.holders(role.id), *own_win.partners(state)}))
    return tuple([s for s in state.roles if state.is_wolf(s) == (state.winner == "wolves")])


def new_wolves(state: State) -> Seats:
    """Who goes over to the wolves, now that the latest deaths are known."""
    return tuple(
        [
            seat
            for role, joins in state.deck.abilities(JoinsWolves)
            for seat in state.living(state.holders(role.id))
            if seat not in state.turned and joins.when(state, seat)
        ]
    )


def _wolves_reason(state: State, wolves: int, others: list[int]) -> str | None:
    if state.rules.win == "parity":
        return "parity" if wolves and wolves >= len(others) else None
    if not others:
        return "all"
    if state.rules.win == "side":
        # Only seated cards count, so a group whose cards are all spare cannot be wiped out.
        sides = {role.id: role.side for role in state.roles.values()}
        for role, counts_as in state.deck.abilities(CountsAs):
            if role.id in sides:
                sides[role.id] = counts_as.side(state.rules)
        standing = {sides[state.roles[seat].id] for seat in others}
        for side, reason in (("villager", "no_villagers"), ("god", "no_gods")):
            if side in sides.values() and side not in standing:
                return reason
    return None
