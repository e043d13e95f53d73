"""A role's turns at night, and the few things that it can do in one.

A role's night code can only ask, tell a secret and record an act. The calls that the room hears
are made for it, the same whether it lives or not, so no role can leak by what it does or skips.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum, auto
from typing import Literal

from narrator.game.cues import Ask, Detail, Private, PrivateWindow, Seats, Secret, Whisper
from narrator.game.effects import (
    Attack,
    Inspect,
    Protect,
    Redirect,
    Reflect,
    landed_with,
    with_effect,
)
from narrator.game.facts import Acted
from narrator.game.players import copied_skill, reads, shown_card
from narrator.game.role import Ability, Action, Effect, Role
from narrator.game.state import Manner, State


class Stage(IntEnum):
    """The order of the night. Within a stage, roles wake in the order of the registry."""

    CARD_CHOICE = auto()
    DUSK = auto()  # Nothing can block or redirect what is done up to here.
    BLOCKING = auto()
    INTERFERENCE = auto()
    REFLECTION = auto()
    FOLLOWING = auto()
    COPYING = auto()
    PREPARATION = auto()
    GATHERING = auto()
    AFTER_GATHERING = auto()
    EARLY_PROTECTION = auto()
    BEFORE_PACK = auto()
    PACK = auto()
    AFTER_PACK = auto()
    LATE_PROTECTION = auto()
    POTIONS = auto()
    CHECKS = auto()
    COPIED_SKILLS = auto()
    CURSES = auto()
    REPORTS = auto()
    OUTCOME = auto()  # Every act has been made, so the night's deaths are known.


@dataclass(slots=True)
class Awake:
    """The players whose eyes are open for one night question."""

    state: State
    seats: Seats
    question: "NightQuestion"
    borrows: bool = False  # He is using the skill of a card that is not his own.

    @property
    def seat(self) -> int:
        return self.seats[0]

    @property
    def others(self) -> Seats:
        return self.state.others(self.seat)

    @property
    def _actor(self) -> int | None:
        return self.seat if len(self.seats) == 1 else None

    def has_used(self, action: Action) -> bool:
        return any(act.actor == self._actor for act in self.state.ever(action))

    def choose(
        self, among: Seats, *, must: bool = False, why_not: str = "not_yourself", ask: str = ""
    ) -> Private[int | None]:
        """Ask for one seat. `ask` is the id of that question, if it is not the night question's."""
        words = () if must else ("pass",)
        answer = yield Ask(
            ask or self.question.id, self.seats, among, words, secret=True, why_not=why_not
        )
        return answer.seat

    def aim(
        self, action: Action, among: Seats, *, must: bool = False, ask: str = ""
    ) -> Private[None]:
        """Choose a seat, and use the action on it."""
        if target := (yield from self.choose(among, must=must, ask=ask)):
            self.act(action, target)

    def aim_without_repeat(self, action: Action, *, himself: bool = True) -> Private[None]:
        """As `aim`, at any living seat but the one that this player named last night."""
        last = self.state.night_before(action, self._actor)
        among = self.state.others(last.named[0]) if last else self.state.alive
        why_not = "twice_running" if himself else "yourself_or_twice_running"
        among = among if himself else tuple([seat for seat in among if seat != self.seat])
        if target := (yield from self.choose(among, why_not=why_not)):
            self.act(action, target)

    def aim_at_several(
        self, action: Action, among: Seats, count: int, *, why_not: str, must: bool = False
    ) -> Private[None]:
        """Choose exactly this many seats, and use the action on them together."""
        words = () if must else ("pass",)
        answer = yield Ask(
            self.question.id,
            self.seats,
            among,
            words,
            secret=True,
            fewest=count,
            most=count,
            why_not=why_not,
        )
        if answer.seats:
            self.act(action, *answer.seats)

    def choose_card(self, among: Iterable[str], *, must: bool) -> Private[str | None]:
        cards = tuple(dict.fromkeys(among))
        words = cards if must else (*cards, "pass")
        answer = yield Ask(self.question.id, self.seats, (), words, secret=True, cards=cards)
        return answer.word if answer.word in cards else None

    def check(self, action: Action, *, ask: str = "") -> Private[None]:
        """Choose another player, and learn how he reads."""
        if target := (yield from self.choose(self.others, ask=ask)):
            yield self.tell(reads(self.state, self.act(action, target)), about=target)

    def check_card(
        self, action: Action, among: Seats, *, why_not: str = "not_yourself"
    ) -> Private[None]:
        """Choose a player, and learn his exact role."""
        if target := (yield from self.choose(among, why_not=why_not)):
            yield self.tell(shown_card(self.state, self.act(action, target)).id, about=target)

    def meet(self) -> Private[None]:
        """Tell those who are awake who they are."""
        yield self.tell(self.seats)

    def use_copied_skill(self) -> Private[None]:
        """The skill's own code runs, but under this question's id and with its secret."""
        if (skill := copied_skill(self.state, self.seat)) and skill.use:
            yield from skill.use(replace(self, borrows=True))

    def lands_on(self, seat: int) -> int:
        for act, redirect in with_effect(self.state.round_acts, Redirect):
            seat = redirect.route(act, self._actor, seat)
        return seat

    def act(self, action: Action, *named: int, gift: str = "") -> int:
        """Record an act for dawn to settle. Returns the seat where it lands, or else his own."""
        # A reflection stays on the seat that was named, whatever is swapped.
        landed = named if action.has(Reflect) else tuple(map(self.lands_on, named))
        manner: Manner = "borrowed" if self.borrows else ""
        if self._is_reflected(action, landed):
            landed, manner = self.seats, "reflected"
        self.state.record(Acted(action.id, self._actor, named, landed, gift, manner))
        return landed[0] if landed else self.seat

    def _is_reflected(self, action: Action, landed: Seats) -> bool:
        if len(landed) != 1 or landed[0] not in landed_with(self.state.round_acts, Reflect):
            return False
        is_aimed = action.reflectable and action.has((Inspect, Attack, Protect))
        return is_aimed and self._actor is not None and self.state.is_good(self.seat)

    def tell(self, value: Detail, about: int | None = None) -> Whisper:
        """The secret that the question declared, for the players who are awake."""
        assert self.question.tells, f"{self.question.id} tells a secret that it did not declare"
        return Whisper(self.question.tells.id, self.seats, value, about)


@dataclass(eq=False, repr=False)
class NightQuestion:
    """One choice of a turn, one secret, or both. The line with its id puts it to the room.

    `needs` lists the effects of other turns tonight that its code reads, so that questions which
    do not need each other can be asked at once. Some needs go without saying: a block or a
    change of card decides who wakes, and a redirect, a reflection or a copied card decides what a
    check reports.
    """

    id: str
    play: Callable[[Awake], Private[None]]
    _: KW_ONLY
    picks: int = 1  # This many seats or words may have to be keyed.
    yes_no: bool = False
    must: bool = False  # Its choice may take no pass.
    cards: int = 0  # Its choice is among this many cards, and not among seats.
    tells: Secret | None = None
    needs: tuple[type[Effect], ...] = ()
    strangers: Callable[[State], int] = lambda _: 0  # It may use public facts only.

    def window(self, state: State) -> PrivateWindow:
        return PrivateWindow(
            self.id,
            self.picks,
            self.tells,
            self.strangers(state),
            yes_no=self.yes_no,
            must=self.must,
            cards=self.cards,
        )


@dataclass(eq=False, repr=False)
class SeatNews:
    """A secret for players who were not awake, which is then taken round to every seat."""

    secret: Secret
    told: Callable[[State], list[tuple[Seats, Detail]]]  # It lists who is told, and what.
    _: KW_ONLY
    matters_tonight: bool = True  # It may change a choice that is made later in the same night.
    meeting: bool = False  # Those who were told are then woken, to see each other.
    needs: tuple[type[Effect], ...] = ()  # This is as for a question.


@dataclass(eq=False, repr=False)
class Turn(Ability):
    """One waking. By default the role's holder wakes every night until he is known to be dead.

    A turn with no questions wakes nobody, and only takes its news round.
    """

    id: str  # Journals save this.
    stage: Stage
    questions: tuple[NightQuestion, ...]
    _: KW_ONLY
    lines: str = ""  # The lines `LINES.wake` and `LINES.sleep` call it. The default is its id.
    nights: Literal["every", "first", "later"] = "every"
    called: Callable[[State], bool] | None = None  # It may use public facts only.
    in_every_deck: bool = False  # It is called even if its role's card is not in play.
    wakers: Callable[[State], Seats] | None = None
    # These are the cards that `wakers` can return a holder of. By default it may be any.
    may_wake: Callable[[Role], bool] = lambda _: True
    uses: tuple[Action, ...] = ()  # It may use these actions, besides those of its own role.
    passive: bool = False  # Its players are only told something, so they wake even when blocked.
    known_at_deal: bool = False  # Its players are told of each other along with their roles.
    news: SeatNews | None = None

    @property
    def line_prefix(self) -> str:
        return self.lines or self.id

    @property
    def news_line(self) -> str:
        return f"{self.id}.news"
