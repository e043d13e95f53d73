"""Who has won, if anybody. `WinRank` places the roles' own wins around those of the two sides."""

from dataclasses import replace

from narrator.game.abilities import CountsAs, JoinsWolves, OwnWin, StillCounts, WinRank, WinsWith
from narrator.game.causes import Deaths
from narrator.game.cues import Seats
from narrator.game.facts import Won
from narrator.game.players import has_powers
from narrator.game.role import Side
from narrator.game.state import State

NOBODY = "nobody"  # This is the winner of a draw.


def verdict(state: State) -> Won | None:
    if not state.alive and state.rules.everyone_dead == "draw":
        return Won(NOBODY, "all_dead")
    own_wins = sorted([win for _, win in state.deck.abilities(OwnWin)], key=lambda win: win.rank)
    of_a_side = _side_that_won(state)
    for win in own_wins:
        if win.rank is WinRank.IN_PLACE_OF_A_SIDE and not of_a_side:
            continue
        if win.rank is WinRank.AFTER_THE_SIDES and of_a_side:
            break
        if (decision := win.decide(state)) == "won":
            return Won(win.winner, win.winner)
        if decision == "play_on":
            of_a_side = None
    return of_a_side


def after_deaths(state: State, deaths: Deaths) -> State:
    """A copy of the state in which these players are dead too."""
    alive = tuple([seat for seat in state.alive if seat not in deaths])
    future = replace(state, alive=alive, causes=state.causes | deaths, last_batch=tuple(deaths))
    future.turned = state.turned | set(new_wolves(future))
    return future


def verdict_after(state: State, deaths: Deaths) -> Won | None:
    return verdict(after_deaths(state, deaths))


def winners(state: State) -> Seats:
    """All who have won the finished game, the dead too."""
    by_side = _winners_by_side(state)
    return tuple([seat for seat in state.roles if has_won(state, seat, by_side)])


def has_won(state: State, seat: int, winners_by_side: Seats) -> bool:
    own_ways = state.roles[seat].get(WinsWith)
    return own_ways[0].won(state, seat, winners_by_side) if own_ways else seat in winners_by_side


def _winners_by_side(state: State) -> Seats:
    for role, own_win in state.deck.abilities(OwnWin):
        if own_win.winner == state.winner:
            return (*state.holders(role.id), *own_win.partners(state))
    if state.winner == "good":
        return tuple(filter(state.is_good, state.roles))
    wolves = filter(state.is_wolf, state.roles) if state.winner == "wolves" else ()
    # A wolf with a win of his own was playing against the pack.
    return tuple([seat for seat in wolves if not state.roles[seat].get(OwnWin)])


def new_wolves(state: State) -> Seats:
    """Who goes over to the wolves, now that the latest deaths are known."""
    return tuple(
        [
            seat
            for role, joins in state.deck.abilities(JoinsWolves)
            for seat in state.living(state.holders(role.id))
            if seat not in state.turned and has_powers(state, seat) and joins.when(state, seat)
        ]
    )


def group_of(state: State, seat: int) -> Side:
    """The group in which his card counts for the wolves' win."""
    role = state.roles[seat]
    counts_as = role.get(CountsAs)
    return counts_as[0].side(state.rules) if counts_as else role.side


def _side_that_won(state: State) -> Won | None:
    others = [seat for seat in state.alive if not state.is_wolf(seat)]
    wolves = len(state.alive) - len(others)
    counted = wolves or sum(each.when(state) for _, each in state.deck.abilities(StillCounts))
    if reason := _wolves_reason(state, counted, others):
        return Won("wolves", reason)
    return None if wolves else Won("good", "good")


def _wolves_reason(state: State, wolves: int, others: list[int]) -> str | None:
    if state.rules.win == "parity":
        return "parity" if wolves and wolves >= len(others) else None
    if not others:
        return "all"
    if state.rules.win == "side":
        # Only seated cards count, so a group whose cards are all spare cannot be wiped out.
        groups = {seat: group_of(state, seat) for seat in state.roles}
        standing = {groups[seat] for seat in others}
        for side, reason in (("villager", "no_villagers"), ("god", "no_gods")):
            if side in groups.values() and side not in standing:
                return reason
    return None
