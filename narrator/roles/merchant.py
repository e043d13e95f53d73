"""Merchant: once, gives another player a check, a poison or a gun. A gift to a wolf kills him."""

from narrator.game.cues import Ask, Huddle, Private, Seats, Whisper
from narrator.game.role import Awake, Part, Role, Turn
from narrator.game.state import State

GIFTS = ("check", "poison", "gun")


def give(merchant: Awake) -> Private[None]:
    state = merchant.state
    if "gift" in state.latest or "backfire" in state.latest:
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
        to_a_wolf = state.is_wolf(merchant.lands_on(seats[0]))
        merchant.act("backfire" if to_a_wolf else "gift", *seats, gift=gift)


def news(state: State) -> tuple[Whisper, ...]:
    gift = state.tonight("gift")
    return (Whisper("gift.received", gift.landed, gift.gift),) if gift else ()


def holder(state: State) -> Seats:
    """A gift is usable from the night after it was given."""
    gift = state.latest.get("gift")
    return state.living(gift.landed) if gift and not state.tonight("gift") else ()


def use(holder: Awake) -> Private[None]:
    state = holder.state
    gift = state.latest["gift"].gift
    if gift == "check":
        yield from holder.check("gift.check", "gift.result", "gift_check")
    elif gift == "poison" and "gift_poison" not in state.latest:
        yield from holder.aim("gift.poison", "gift_poison", state.alive)


ROLE = Role("merchant", "god", needs="words", arms=True)
TURN = Turn("merchant", (Part(Huddle("merchant.gift", picks=2), give),), news=news)
HOLDER = Turn(
    "gift",
    (Part(Huddle("gift.use", tells="after"), use),),
    called=lambda state: "merchant" in state.deck,
    wakers=holder,
)
