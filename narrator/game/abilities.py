"""The hooks by which a role takes part in the rules, apart from its night turns.

Some belong to a seat: the rules look them up on the player concerned. The others belong to the
deck: the rules call them whoever holds the card, and even if nobody living does, so that what the
room hears gives nothing away.

These classes get no generated methods but `__init__`, because each one costs time at every start.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, Literal

from narrator.game.causes import SHOT, Blow, Cause, Causes, fires_gun
from narrator.game.cues import Cue, Flow, Private, PublicCue, Seats
from narrator.game.role import Ability, Role, Side
from narrator.game.rules import Rules
from narrator.game.state import State
from narrator.game.steps import Step

PlayStep = Callable[[State, Step], Iterator[Cue] | None]
Reading = Literal["wolf", "good"]
SkillKind = Literal["check", "poison", "protect", "curse", "dream", "shot", "wound"]

# Abilities of a seat


@dataclass(eq=False, repr=False)
class Disguise(Ability):
    """He reads as what he is not."""

    when: Callable[[State], bool] = lambda _: True
    reads: Reading = "good"


@dataclass(eq=False, repr=False)
class Copies(Ability):
    """Every check takes him for another card, and he has its `Skill` if it is of these kinds."""

    card: Callable[[State, int], str | None]
    kinds: tuple[SkillKind, ...]


@dataclass(eq=False, repr=False)
class OutsidePack(Ability):
    """A wolf does not wake with the pack."""

    when: Callable[[State], bool] = lambda _: True

    @property
    def is_for_good(self) -> bool:
        """It has no condition, so he is never in the pack."""
        return self.when is OutsidePack.when


@dataclass(eq=False, repr=False)
class LoneWolf(OutsidePack):
    """He neither knows the pack nor can self-destruct, and gets the knife once the pack is dead."""


@dataclass(eq=False, repr=False)
class CannotSelfDestruct(Ability):
    pass


@dataclass(eq=False, repr=False)
class SparedByPack(Ability):
    """A house rule may forbid the pack to name him."""


@dataclass(eq=False, repr=False)
class Skill(Ability):
    """What a player who copies this card gets of it: something to do at night, or abilities."""

    kind: SkillKind
    # It takes an `Awake`, which cannot be named here because `turns` is built on this module.
    use: Callable[[Any], Private[None]] | None = None
    abilities: tuple[Ability, ...] = ()


@dataclass(eq=False, repr=False)
class JoinsWolves(Ability):
    """He goes over to the wolves. This is asked after each batch of deaths."""

    when: Callable[[State, int], bool]


@dataclass(eq=False, repr=False)
class Resists(Ability):
    """Some causes do nothing to him."""

    cause: Callable[[State, Cause], bool]


@dataclass(eq=False, repr=False)
class DiesSlowly(Ability):
    """These causes only wound him. He dies after his next speech, or at nightfall."""

    causes: Causes
    last_words: bool = True
    # If this holds once the night's dead are gone, and his death would end the game, he dies then.
    dies_at_dawn: Callable[[State, int], bool] = lambda *_: False


@dataclass(eq=False, repr=False)
class ExtraLife(Ability):
    """He lives through the first blow of this cause that nothing else stops."""

    cause: Cause


@dataclass(eq=False, repr=False)
class TakesAlong(Ability):
    """These players follow him to his death, whatever he dies of."""

    cause: Cause
    followers: Callable[[State], Seats]


@dataclass(eq=False, repr=False)
class Shot(Ability):
    """As he dies, he may take a player along. By default this is a gun."""

    cause: Cause = SHOT
    fires: Callable[[Causes], bool] = fires_gun


@dataclass(eq=False, repr=False)
class OnExile(Ability):
    """Runs when he is exiled, and returns whether that takes the place of the usual death."""

    instead: Callable[[State, int], Flow[bool]]
    needs_powers: bool = True


@dataclass(eq=False, repr=False)
class TakesTheTie(Ability):
    """He is exiled in place of a runoff. The step of this name follows his death."""

    line: str
    step: str


@dataclass(eq=False, repr=False)
class WinsWith(Ability):
    """His own side does not decide if he has won. `won` takes his seat and the other winners."""

    won: Callable[[State, int, Seats], bool]
    secret: str = ""  # He is told at the end under this id.


@dataclass(eq=False, repr=False)
class Holding(Ability):
    """Something that he has yet to use, such as a potion. The line `holding.ID` reminds him of it.

    `is_held` takes his seat, and may use only facts that he knows.
    """

    id: str
    is_held: Callable[[State, int], bool] = lambda *_: True


# Abilities of the deck


@dataclass(eq=False, repr=False)
class Lends(Ability):
    """Some players have an ability that is not on their own card."""

    ability: Ability
    to: Callable[[State], Seats]


@dataclass(eq=False, repr=False)
class Strikes(Ability):
    """Adds blows to the night that come from no act of the role's own."""

    blows: Callable[[State], Iterable[Blow]]


@dataclass(eq=False, repr=False)
class Blocks(Ability):
    """A player has no action in this round's night, and no shot if he dies in it."""

    is_blocked: Callable[[State, int], bool]


@dataclass(eq=False, repr=False)
class TakesPowers(Ability):
    """A player has lost every ability for good, the passive ones too."""

    is_powerless: Callable[[State, int], bool]


@dataclass(eq=False, repr=False)
class SpareCards(Ability):
    """The deck has more cards than seats, and this role, which must be seated, sees the rest.

    There is one test for each of its cards. `wanted` says the same in words, for a faulty deal.
    """

    tests: tuple[Callable[[Role], bool], ...]
    wanted: str
    # It says whether a shuffle may leave these cards spare. A host may still name them.
    is_fair: Callable[[Rules, tuple[Role, ...]], bool] = lambda *_: True


@dataclass(eq=False, repr=False)
class PackMeetsAtNight(Ability):
    """The wolves are not told of each other at the deal, since this role acts before they meet."""


@dataclass(eq=False, repr=False)
class AtDawn(Ability):
    """Makes an announcement after the night's dead have been named."""

    announce: Callable[[State], Iterator[PublicCue]]


@dataclass(eq=False, repr=False)
class Mutes(Ability):
    """These players get no turn in today's discussion."""

    seats: Callable[[State], Seats]


@dataclass(eq=False, repr=False)
class AddsVote(Ability):
    """These players start today's exile vote with one vote against them."""

    seats: Callable[[State], Seats]
    line: str  # This line announces it as the vote opens.
    tally_line: str  # This line gives the tally of a player who has no other vote.


@dataclass(eq=False, repr=False)
class BarsVoters(Ability):
    """These players have no ballot in today's exile."""

    seats: Callable[[State], Seats]
    line: str  # This line announces it as the vote opens.


@dataclass(eq=False, repr=False)
class CancelsExile(Ability):
    """A pause follows the day's first ballot, in which this role may show his card and cancel it.

    `is_on_offer` may use public facts only. `cancel` takes his seat and the player who was chosen.
    """

    question: str
    is_on_offer: Callable[[State], bool]
    cancel: Callable[[State, int, int], Iterator[PublicCue]]


@dataclass(eq=False, repr=False)
class NeedsBallots(Ability):
    """While the role may be alive, who voted for whom matters, so a show of hands will not do."""


@dataclass(eq=False, repr=False)
class OnSelfDestruct(Ability):
    """Adds blows to a self-destruct. Such a role in the deck lets every wolf self-destruct.

    `blows` takes the wolf's seat, and whether he claimed when his ability may be used.
    """

    blows: Callable[[State, int, bool], Flow[list[Blow]]]


@dataclass(eq=False, repr=False)
class OwnStep(Ability):
    """A step that a role adds to the game. Journals save its name."""

    name: str
    play: PlayStep


@dataclass(eq=False, repr=False)
class Claim(OwnStep):
    """A word that interrupts a speech, after which the step runs for the player who said it."""

    allowed: Callable[[State, bool], bool]  # It also takes whether the speech is in the discussion.
    speaker_only: Callable[[Rules], bool]


@dataclass(eq=False, repr=False)
class OnDeath(OwnStep):
    """A step that follows every death of one public cause, before any shot."""

    cause: Cause
    delays_victory: Callable[[State, int], bool]  # It is true if this seat can really use it.


@dataclass(eq=False, repr=False)
class CountsAs(Ability):
    """A house rule decides which group the role counts in for the wolves' win."""

    side: Callable[[Rules], Side]


@dataclass(eq=False, repr=False)
class StillCounts(Ability):
    """A wolf who has just died counts as living, when it is asked whether the wolves have won."""

    when: Callable[[State], bool]


class WinRank(IntEnum):
    """Of two wins that hold at once, the one that is listed first here counts."""

    AT_ONCE = auto()  # The role's own step ends the game.
    COUPLE = auto()
    LAST_ONE_ALIVE = auto()
    IN_PLACE_OF_A_SIDE = auto()  # It is asked only when the wolves or the village would win.
    AFTER_THE_SIDES = auto()  # It is asked only when nobody else has won.


@dataclass(eq=False, repr=False)
class OwnWin(Ability):
    """A way to win, apart from those of the two sides.

    `decide` returns "won", or "play_on" if neither side may win yet, or None to leave it open.
    """

    winner: str
    rank: WinRank = WinRank.AT_ONCE
    decide: Callable[[State], Literal["won", "play_on"] | None] = lambda _: None
    partners: Callable[[State], Seats] = lambda _: ()  # These win along with the role's holder.
