"""Werewolf: the pack wakes together, learns its members and names one victim, or none."""

from narrator.game.abilities import JoinsWolves, OutsidePack
from narrator.game.cues import Private, Seats, Secret, SecretKind
from narrator.game.effects import WOLF_KILL
from narrator.game.players import is_in_pack
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def pack(state: State) -> Seats:
    return tuple([seat for seat in state.alive if is_in_pack(state, seat)])


def strangers(state: State) -> int:
    """The pack meets on night 1. Later it can gain a member only if the deck has a latecomer."""
    joiners = state.deck.abilities(JoinsWolves)
    outsiders = state.deck.abilities(OutsidePack)
    if state.night > 1 and not (joiners or outsiders):
        return 0
    return sum(state.deck[card].side == "wolf" for card in state.cards) + len(joiners) - 1


def hunt(wolves: Awake) -> Private[None]:
    yield wolves.tell(wolves.seats)
    yield from wolves.aim(WOLF_KILL, wolves.state.alive)


KILL = NightQuestion(
    "wolves.kill", hunt, picks=2, tells=Secret("wolves.pack", SecretKind.GROUP), strangers=strangers
)
TURN = Turn(
    "wolves",
    Stage.PACK,
    (KILL,),
    in_every_deck=True,
    wakers=pack,
    may_wake=lambda card: card.side == "wolf" or bool(card.get(JoinsWolves)),
    uses=(WOLF_KILL,),
    known_at_deal=True,
)
ROLE = Role("werewolf", "wolf", abilities=(TURN,), many=True)
