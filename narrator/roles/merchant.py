"""Merchant: once, gives another player a check, a poison or a gun. A gift to a wolf kills him."""

from narrator.game.abilities import Holding, Lends, Shot
from narrator.game.causes import POISON, Cause, ShotRule, Threat
from narrator.game.cues import Ask, Detail, Private, Seats, Secret, SecretKind
from narrator.game.effects import Attack, Inspect
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, SeatNews, Stage, Turn

GIFTS = ("check", "poison", "gun")


def the_giver(_: State, act: Act) -> Seats:
    return (act.actor,) if act.actor else ()


BACKFIRE = Cause("backfire", Threat.HIDDEN, ShotRule.NEUTRAL)
GIVE = Action("gift")
GIVE_TO_WOLF = Action(
    "backfire", (Attack(BACKFIRE, victims=the_giver),), seems=GIVE.id, reflectable=False
)
GIFT_CHECK = Action("gift_check", (Inspect(),))
GIFT_POISON = Action("gift_poison", (Attack(POISON),))


def has_gift_to_give(state: State, seat: int) -> bool:
    return not (state.has_used(seat, GIVE) or state.has_used(seat, GIVE_TO_WOLF))


def give(merchant: Awake) -> Private[None]:
    if not has_gift_to_give(merchant.state, merchant.seat):
        return
    gift, seats = yield Ask(
        "merchant.gift",
        merchant.seats,
        merchant.others,
        ("pass",),
        secret=True,
        gifts=GIFTS,
        why_not="not_yourself",
    )
    if seats:
        to_a_wolf = merchant.state.is_wolf(merchant.lands_on(seats[0]))
        merchant.act(GIVE_TO_WOLF if to_a_wolf else GIVE, *seats, gift=gift)


def tell_receiver(state: State) -> list[tuple[Seats, Detail]]:
    return [(act.landed, act.gift) for act in state.tonight(GIVE)]


def holders(state: State, gifts: tuple[str, ...] = GIFTS) -> Seats:
    """A gift can be used from the night after it was given."""
    given = [act for act in state.ever(GIVE) if act.night < state.night and act.gift in gifts]
    return tuple([act.landed[0] for act in given])


def use_gift(holder: Awake) -> Private[None]:
    state = holder.state
    if holder.seat in holders(state, ("check",)):
        yield from holder.check(GIFT_CHECK, ask="gift.check")
    elif holder.seat in holders(state, ("poison",)) and not holder.has_used(GIFT_POISON):
        yield from holder.aim(GIFT_POISON, state.alive, ask="gift.poison")


def received(gift: str) -> Lends:
    """He holds a gift from when he is told of it. Only a poison is ever used up."""

    def told(state: State) -> Seats:
        news = [each for each in state.secrets if each.id == RECEIVED.id and each.value == gift]
        return tuple([seat for whisper in news for seat in whisper.to])

    holding = Holding(f"gift_{gift}", lambda state, seat: not state.has_used(seat, GIFT_POISON))
    return Lends(holding, to=told)


RECEIVED = Secret("gift.received", SecretKind.WORDS)
TURN = Turn(
    "merchant",
    Stage.PREPARATION,
    (NightQuestion("merchant.gift", give, picks=2),),
    news=SeatNews(RECEIVED, tell_receiver, matters_tonight=False),
)
RESULT = Secret("gift.result", SecretKind.READING, "after")
HOLDER_TURN = Turn(
    "gift",
    Stage.CHECKS,
    (NightQuestion("gift.use", use_gift, tells=RESULT),),
    called=lambda _: True,  # A gift outlives the Merchant.
    wakers=holders,
)
ROLE = Role(
    "merchant",
    "god",
    abilities=(
        TURN,
        HOLDER_TURN,
        Lends(Shot(), to=lambda state: holders(state, ("gun",))),
        Holding("gift", has_gift_to_give),
        *map(received, GIFTS),
    ),
    actions=(GIVE, GIFT_CHECK, GIFT_POISON, GIVE_TO_WOLF),
    causes=(BACKFIRE,),
)
