"""What the table knows, built by listing announced facts and never by deleting secrets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from narrator.game.cues import Say, Seats, say
from narrator.game.engine import Game


@dataclass(frozen=True)
class PublicView:
    cards: tuple[str, ...]
    players: int
    own_cards: bool  # The table dealt real cards.
    reveals_roles: bool  # A death makes the player's role public.
    night: int
    dark: bool
    alive: Seats
    sheriff: int | None
    candidates: Seats  # These are running for Sheriff now.
    roles: Mapping[int, str]
    warned: Seats
    voteless: Seats
    winner: str | None
    ballots: Mapping[int, int | None]  # These have been cast in the latest vote.
    yet_to_vote: Seats
    can_undo: bool

    @property
    def over(self) -> bool:
        return self.winner is not None


def public_view(game: Game) -> PublicView:
    state = game.state
    over = state.winner is not None
    voters = state.living(state.poll.voters) if state.poll else ()
    return PublicView(
        state.cards,
        state.players,
        game.setup.own_cards,
        state.rules.reveal_roles,
        state.night,
        state.dark,
        state.alive,
        state.sheriff if state.sheriff in state.alive else None,
        state.living(state.standing) if state.election == "running" else (),
        {seat: role.id for seat, role in state.roles.items()} if over else dict(state.revealed),
        state.living(tuple(sorted(state.warned))),
        state.living(tuple(sorted(state.voteless))),
        state.winner,
        dict(state.ballots),
        tuple([voter for voter in voters if voter not in state.ballots]),
        state.undoable > 0,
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
    yield say("opening.deck", count=view.players, roles=view.cards)
    if spare := len(view.cards) - view.players:
        yield say("opening.spare", count=spare)
    for role in dict.fromkeys(view.cards):
        yield say(f"about.{role}")
