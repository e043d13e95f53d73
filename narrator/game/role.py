"""What a role file declares, and the few things that it can do at night.

A role's night code can only ask and whisper. The calls that the room hears are made for it, the
same whether it lives or not, so no role can leak by what it does or skips.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from narrator.game.cues import Ask, Detail, Huddle, Private, PublicCue, Seats, Whisper, say
from narrator.game.facts import Acted
from narrator.game.state import Cause, Causes, State


@dataclass(slots=True)
class Awake:
    """Whoever has open eyes in a turn."""

    state: State
    seats: Seats

    @property
    def seat(self) -> int:
        return self.seats[0]

    @property
    def others(self) -> Seats:
        return self.state.others(self.seat)

    def choose(
        self, ask: str, among: Seats, *, must: bool = False, why_not: str = "not_yourself"
    ) -> Private[int | None]:
        words = () if must else ("pass",)
        answer = yield Ask(ask, self.seats, among, words, secret=True, why_not=why_not)
        return answer.seat

    def aim(self, ask: str, kind: str, among: Seats, *, must: bool = False) -> Private[None]:
        """Choose a seat and attempt `kind` on it."""
        if target := (yield from self.choose(ask, among, must=must)):
            self.act(kind, target)

    def aim_afresh(self, ask: str, kind: str) -> Private[None]:
        """As `aim`, but never at the seat that was named last night."""
        last = self.state.acts.get((kind, self.state.night - 1))
        among = self.state.others(last.named[0]) if last else self.state.alive
        if target := (yield from self.choose(ask, among, why_not="twice_running")):
            self.act(kind, target)

    def check(self, ask: str, result: str, kind: str) -> Private[None]:
        """Choose another player and learn how he reads."""
        if target := (yield from self.choose(ask, self.others)):
            yield self.whisper(result, self.state.reads(self.act(kind, target)), target)

    def lands_on(self, named: int) -> int:
        swap = self.state.tonight("swap")
        return sum(swap.named) - named if swap and named in swap.named else named

    def act(self, kind: str, *named: int, gift: str = "") -> int:
        """Record an attempt for dawn to settle. Returns the seat where it lands."""
        landed = tuple(map(self.lands_on, named))
        actor = self.seat if len(self.seats) == 1 else None
        self.state.record(Acted(kind, actor, named, landed, gift))
        return landed[0]

    def whisper(self, secret: str, value: Detail, about: int | None = None) -> Whisper:
        return Whisper(secret, self.seats, value, about)


@dataclass(frozen=True)
class Part:
    """One question of a turn, or one secret."""

    huddle: Huddle
    play: Callable[[Awake], Private[None]]


@dataclass(frozen=True)
class Turn:
    """One waking. By default the holder of the role with this id wakes, every night."""

    id: str
    parts: tuple[Part, ...]
    role: str = ""
    lines: str = ""  # whose `wake` and `sleep` lines call it, if not its own
    nights: Literal["every", "first", "later"] = "every"
    called: Callable[[State], bool] | None = None  # from public facts alone
    wakers: Callable[[State], Seats] | None = None
    news: Callable[[State], tuple[Whisper, ...]] | None = None  # told seat by seat afterwards


def _never(*_: object) -> bool:
    return False


def _always(_: State) -> bool:
    return True


def gun_fires(_: State, causes: Causes) -> bool:
    """The Hunter's gun, whoever holds it."""
    return "poison" not in causes and not {"exile", "wolves", "bite"}.isdisjoint(causes)


def announces(kind: str, line: str) -> Callable[[State], Iterator[PublicCue]]:
    """An omen that names the seat on which the night's act landed, if he still lives."""

    def omen(state: State) -> Iterator[PublicCue]:
        if (seat := state.hit(kind)) in state.alive:
            yield say(line, seat=seat)

    return omen


@dataclass(frozen=True)
class Role:
    id: str
    side: Literal["villager", "god", "wolf"]
    many: bool = False  # a deal may hold several
    partner: str = ""  # dealt only together with this role
    needs: Literal["yes_no", "seat", "words"] = "yes_no"  # what its secrets take to tell

    disguised: Callable[[State], bool] = _never  # a wolf who reads `good`
    in_pack: Callable[[State], bool] = _always  # when on the wolf side
    self_destructs: bool = True  # likewise
    turns: Callable[[State], bool] = _never  # to the wolf side; asked after each batch of deaths
    side_by_rules: Callable[[State], str] | None = None

    resists: Callable[[State, Cause], bool] = _never
    lingers: Causes = ()  # these kill him only after his next speech
    reflects: bool = False
    survives_exile: bool = False

    fires: Callable[[State, Causes], bool] | None = None  # takes a player along as he dies
    weapon: Cause = "shot"
    blasts: bool = False  # takes a player along as he self-destructs
    bombs: bool = False
    duels: bool = False
    arms: bool = False  # can put a gun in anybody's hand

    omen: Callable[[State], Iterator[PublicCue]] | None = None  # announced after the dawn's deaths
