"""What the table knows, built by listing announced facts and never by deleting secrets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from narrator.game.cues import Say, Seats, say
from narrator.game.state import State


@dataclass(frozen=True)
class PublicView:
    cards: tuple[str, ...]
    night: int
    dark: bool
    alive: Seats
    sheriff: int | None
    roles: Mapping[int, str]
    warned: Seats
    voteless: Seats
    over: bool


def public_view(state: State) -> PublicView:
    over = state.winner is not None
    return PublicView(
        state.cards,
        state.night,
        state.dark,
        state.alive,
        state.sheriff if state.sheriff in state.alive else None,
        {seat: role.id for seat, role in state.roles.items()} if over else dict(state.revealed),
        state.living(tuple(sorted(state.warned))),
        state.living(tuple(sorted(state.voteless))),
        over,
    )


def status(view: PublicView) -> Iterator[Say]:
    if view.night:
        yield say("status.night" if view.dark else "status.day", number=view.night)
    yield say("status.alive", count=len(view.alive), seats=view.alive)
    if view.sheriff:
        yield say("status.sheriff", seat=view.sheriff)
    for seat, role in view.roles.items():
        yield say("status.role" if seat in view.alive else "death.role", seat=seat, a_role=role)
    if view.voteless:
        yield say("status.voteless", seats=view.voteless)
    if view.warned:
        yield say("status.warned", seats=view.warned)


def roles_in_play(view: PublicView) -> Iterator[Say]:
    yield say("opening.deck", count=len(view.cards), roles=view.cards)
    for role in dict.fromkeys(view.cards):
        yield say(f"about.{role}")
