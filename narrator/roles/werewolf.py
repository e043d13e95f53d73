"""Werewolf: the pack wakes together, learns its members and names one victim, or none."""

from narrator.game.abilities import JoinsWolves, OutsidePack, SparedByPack
from narrator.game.cues import Private, Seats, Secret, SecretKind
from narrator.game.effects import WOLF_KILL
from narrator.game.lone_wolves import wolves_may_kill
from narrator.game.players import is_blocked, pack
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def strangers(state: State) -> int:
    """The pack meets on night 1. Later it can gain a member only if the deck has a latecomer."""
    joiners = state.deck.abilities(JoinsWolves)
    outsiders = state.deck.abilities(OutsidePack)
    if state.night > 1 and not (joiners or outsiders):
        return 0
    return sum(state.deck[card].side == "wolf" for card in state.cards) + len(joiners) - 1


def prey(state: State) -> Seats:
    if state.rules.pack_may_name == "anyone":
        return state.alive
    return tuple([seat for seat in state.alive if not state.roles[seat].get(SparedByPack)])


def hunt(wolves: Awake) -> Private[None]:
    """One blocked member stops the whole pack."""
    yield from wolves.meet()
    if any(is_blocked(wolves.state, seat) for seat in wolves.seats):
        return
    if victim := (yield from wolves.choose(prey(wolves.state), why_not="special_wolf")):
        wolves.act(WOLF_KILL, victim)


def may_be_in_pack(card: Role) -> bool:
    """In a night of waves, each card that may be in it costs every player one more question."""
    if any(outside.is_for_good for outside in card.get(OutsidePack)):
        return False
    return card.side == "wolf" or bool(card.get(JoinsWolves))


PACK = Secret("wolves.pack", SecretKind.GROUP)
TURN = Turn(
    "wolves",
    Stage.PACK,
    (NightQuestion("wolves.kill", hunt, picks=2, tells=PACK, strangers=strangers),),
    called=lambda state: wolves_may_kill(state, state.night),
    in_every_deck=True,
    wakers=pack,
    may_wake=may_be_in_pack,
    uses=(WOLF_KILL,),
    passive=True,
    known_at_deal=True,
)
TURN_WITHOUT_KILL = Turn(
    "wolves_meet",
    Stage.PACK,
    (NightQuestion("wolves.meet", Awake.meet, picks=0, tells=PACK, strangers=strangers),),
    lines="wolves",
    called=lambda state: not wolves_may_kill(state, state.night),
    in_every_deck=True,
    wakers=pack,
    may_wake=may_be_in_pack,
    passive=True,
)
ROLE = Role("werewolf", "wolf", abilities=(TURN, TURN_WITHOUT_KILL), many=True)
