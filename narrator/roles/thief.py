"""Thief: wakes first on night 1, sees two spare cards, and becomes one of them or a villager."""

from narrator.game.abilities import PackMeetsAtNight, SpareCards
from narrator.game.cues import Private, Secret, SecretKind
from narrator.game.effects import ChangesCard
from narrator.game.facts import CardTaken
from narrator.game.role import Action, Role
from narrator.game.rules import Rules
from narrator.game.spare_cards import spare_cards_of
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

TAKE = Action("take_card", (ChangesCard(),))


def take(thief: Awake) -> Private[None]:
    state = thief.state
    cards = spare_cards_of(state, ROLE.id)
    yield thief.tell(cards)
    wolves = tuple([card for card in cards if state.deck[card].side == "wolf"])
    if state.rules.thief_must_take_wolf == "any":
        card = yield from thief.choose_card(wolves or cards, must=True)
    else:
        card = yield from thief.choose_card(cards, must=wolves == cards)
    if card:
        thief.act(TAKE, gift=card)
    state.record(CardTaken(thief.seat, card or state.registry.filler))


def is_fair(rules: Rules, cards: tuple[Role, ...]) -> bool:
    """Where he must take a wolf, two spare wolves would leave the pack one short."""
    return rules.thief_must_take_wolf == "both" or sum(card.side == "wolf" for card in cards) < 2


CARDS = Secret("thief.cards", SecretKind.CARDS)
TURN = Turn(
    "thief",
    Stage.CARD_CHOICE,
    (NightQuestion("thief.take", take, must=True, cards=2, tells=CARDS),),
    nights="first",
)
SPARE = SpareCards((lambda _: True,) * 2, wanted="any two cards", is_fair=is_fair)
ROLE: Role = Role(
    "thief",
    "villager",
    abilities=(TURN, SPARE, PackMeetsAtNight()),
    actions=(TAKE,),
    house_rules=("thief_must_take_wolf",),
)
