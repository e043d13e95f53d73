"""Masked Man: the knife, poison or a dream only wounds him, and he is told so in secret.

He dies as his speech ends, or at nightfall. As the last god against two wolves, he dies at dawn.
"""

from narrator.game import fate
from narrator.game.abilities import Copies, DiesSlowly, Skill
from narrator.game.causes import DREAM, POISON, WOLVES
from narrator.game.cues import Private, Seats, Secret, SecretKind
from narrator.game.effects import DECIDE_DEATHS
from narrator.game.players import abilities_of
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn
from narrator.game.victory import group_of


def is_last_god_against_two(state: State, seat: int) -> bool:
    gods = [each for each in state.alive if group_of(state, each) == "god"]
    return gods == [seat] and sum(map(state.is_wolf, state.alive)) > 1


WOUND = DiesSlowly((WOLVES, POISON, DREAM), last_words=False, dies_at_dawn=is_last_god_against_two)


def wearers(state: State) -> Seats:
    """While the card is spare, a player who borrows it answers to its call."""
    return tuple([seat for seat in state.roles if WOUND in abilities_of(state, seat, DiesSlowly)])


def may_wear_it(card: Role) -> bool:
    return card is ROLE or any("wound" in copies.kinds for copies in card.get(Copies))


def tell_status(masked: Awake) -> Private[None]:
    yield masked.tell(masked.seat in dict(fate.settle_night(masked.state).wounds))


STATUS = Secret("masked_man.status", SecretKind.YES_NO)
TURN = Turn(
    "masked_man",
    Stage.OUTCOME,
    (NightQuestion("masked_man.status", tell_status, picks=0, tells=STATUS, needs=DECIDE_DEATHS),),
    wakers=wearers,
    may_wake=may_wear_it,
    passive=True,
)
ROLE: Role = Role("masked_man", "god", abilities=(TURN, WOUND, Skill("wound", abilities=(WOUND,))))
