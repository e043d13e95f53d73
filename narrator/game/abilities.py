"""The hooks by which a role takes part in the rules, apart from its night turns.

Some belong to a seat: the rules look them up on the player concerned. The others belong to the
deck: the rules call them whoever holds the card, and even if nobody living does, so that what the
room hears gives nothing away.

These classes get no generated methods but `__init__`, because each one costs time at every start.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from narrator.game.causes import SHOT, Blow, Cause, Causes, fires_gun
from narrator.game.cues import Cue, Flow, PublicCue, Seats
from narrator.game.role import Ability, Side
from narrator.game.rules import Rules
from narrator.game.state import State
from narrator.game.steps import Step

PlayStep = Callable[[State, Step], Iterator[Cue] | None]

# Abilities of a seat


@dataclass(eq=False, repr=False)
class Disguise(Ability):
    """A wolf reads as `good`."""

    when: Callable[[State], bool] = lambda _: True


@dataclass(eq=False, repr=False)
class OutsidePack(Ability):
    """A wolf does not wake with the pack."""

    when: Callable[[State], bool] = lambda _: True


@dataclass(eq=False, repr=False)
class CannotSelfDestruct(Ability):
    pass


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


@dataclass(eq=False, repr=False)
class Shot(Ability):
    """As he dies, he may take a player along. By default this is a gun."""

    cause: Cause = SHOT
    fires: Callable[[Causes], bool] = fires_gun


@dataclass(eq=False, repr=False)
class OnExile(Ability):
    """Runs when he is exiled, and returns whether he lives."""

    survives: Callable[[State, int], Flow[bool]]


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

    allowed: Callable[[Rules, bool], bool]  # It also takes whether the speech is in the discussion.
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
class OwnWin(Ability):
    """A way to win, which comes before those of the two sides.

    `decide` returns "won", or "play_on" if nobody may win yet, or None to leave it to the others.
    """

    winner: str
    decide: Callable[[State], Literal["won", "play_on"] | None] = lambda _: None
    partners: Callable[[State], Seats] = lambda _: ()  # These win along with the role's holder.
