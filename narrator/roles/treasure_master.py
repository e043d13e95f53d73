"""Treasure Master: a lone wolf who holds one of three spare cards, and another one each night.

Checks take him for that card, and it lends him its skill. Once, exiled as the last wolf with a card
that turns a death into a wound, he may survive, and then names two victims that night.
"""

from narrator.game.abilities import Copies, LoneWolf, OnExile, SpareCards
from narrator.game.causes import WOLVES
from narrator.game.cues import YES, Ask, Flow, Private, Secret, SecretKind, say
from narrator.game.deaths import reveal
from narrator.game.effects import Attack, CopiesCard
from narrator.game.facts import Acted
from narrator.game.lone_wolves import holds_knife, knife_turn
from narrator.game.players import copied_skill, is_last_wolf
from narrator.game.role import Action, Role
from narrator.game.spare_cards import spare_cards_of
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

HOLD = Action("hold_card", (CopiesCard(),))
SURVIVE = Action("survive")
SECOND_KILL = Action("double_attack", (Attack(WOLVES),))


def hold(master: Awake) -> Private[None]:
    cards = spare_cards_of(master.state, ROLE.id)
    yield master.tell(cards)
    last = [act.gift for act in master.state.last_round(HOLD)]
    if card := (yield from master.choose_card([c for c in cards if c not in last], must=True)):
        master.act(HOLD, gift=card)


def held(state: State, _seat: int) -> str | None:
    return next((act.gift for act in state.tonight(HOLD)), None)


def survive(state: State, seat: int) -> Flow[bool]:
    """Asking shows his card. That costs him nothing, since he is the last wolf and about to die."""
    skill = copied_skill(state, seat)
    if not (skill and skill.kind == "wound" and is_last_wolf(state, seat)) or state.ever(SURVIVE):
        return False
    yield say("status.role", seat=seat, a_role=reveal(state, seat))
    ask = Ask("treasure_master.survive", (seat,), words=("yes", "no"), secret=False, urgent=True)
    if (yield ask) != YES:
        return False
    state.record(Acted(SURVIVE.id, seat, (), ()))
    yield say("treasure_master.survives", seat=seat)
    return True


def kill_again(master: Awake) -> Private[None]:
    if holds_knife(master):
        yield from master.aim(SECOND_KILL, master.state.alive)


CARDS = Secret("treasure_master.cards", SecretKind.CARDS)
RESULT = Secret("treasure_master.result", SecretKind.WORDS, "after")
TURN = Turn(
    "treasure_master",
    Stage.COPYING,
    (
        NightQuestion("treasure_master.card", hold, must=True, cards=3, tells=CARDS),
        NightQuestion("treasure_master.use", Awake.use_copied_skill, tells=RESULT),
    ),
)
SECOND_KILL_TURN = Turn(
    "treasure_master_second_kill",
    Stage.AFTER_PACK,
    (NightQuestion("treasure_master.second_kill", kill_again),),
    lines="treasure_master",
    called=lambda state: bool(state.last_round(SURVIVE)),
)
SPARE = SpareCards(
    (
        lambda card: card.side == "wolf" and card.many,
        lambda card: card.side == "god",
        lambda card: card.side == "villager" and not card.abilities,
    ),
    wanted="a plain wolf, a god and a plain villager",
)
ROLE: Role = Role(
    "treasure_master",
    "wolf",
    abilities=(
        TURN,
        knife_turn("treasure_master"),
        SECOND_KILL_TURN,
        SPARE,
        LoneWolf(),
        Copies(held, kinds=("check", "poison", "protect", "curse", "dream", "shot", "wound")),
        OnExile(survive),
    ),
    actions=(HOLD, SURVIVE, SECOND_KILL),
)
