"""The story of a game, from its facts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from narrator.game.causes import WOLVES
from narrator.game.cues import LineKind, Phase, Say, Whisper, say
from narrator.game.effects import Attack, Protect, Protection
from narrator.game.engine import FinishedStep, Game
from narrator.game.facts import (
    Acted,
    BadgeGiven,
    Died,
    LifeLost,
    NightEnded,
    NightFell,
    Spared,
    Told,
    Turned,
    Won,
    Wounded,
)
from narrator.game.opening import who_was_who
from narrator.game.record import past_votes, tell_vote
from narrator.game.role import Registry
from narrator.game.state import Fact

# These stand in for a night question, so that a player with no ability has one to answer too.
SUSPECT, TRUST = "opinion.suspect", "opinion.trust"
_MOST_NAMED = {SUSPECT: 2, TRUST: 1}  # The story tells of this many players for each question.

# By night and question, this gives whom each seat named.
Opinions = Mapping[tuple[int, str], Mapping[int, int]]


def story(game: Game, opinions: Opinions | None = None) -> Iterator[Say]:
    """Nothing at all until the game is over."""
    if game.state.winner is not None:
        yield from story_so_far(game, opinions)


def practice_story(game: Game) -> Iterator[Say]:
    """Every secret of a game that is given up at its first dawn."""
    yield from who_was_who(game.state)
    yield from (cue for cue in story_so_far(game) if cue.kind is not LineKind.HEADING)


def story_for_the_dead(
    game: Game, steps: Sequence[FinishedStep], opinions: Opinions
) -> Iterator[Say]:
    """Every role, and every secret of these steps, for a player who has no part left."""
    yield from who_was_who(game.state)
    yield from _story_of(game.registry, steps, opinions)


def story_so_far(game: Game, opinions: Opinions | None = None) -> Iterator[Say]:
    """Every secret of the finished steps. While a game goes on, no living player may see it."""
    return _story_of(game.registry, game.history, opinions or {})


def _story_of(
    registry: Registry, steps: Sequence[FinishedStep], opinions: Opinions
) -> Iterator[Say]:
    night, votes = 0, past_votes(steps)
    round_acts: list[Acted] = []
    for place, finished in enumerate(steps):
        if place in votes:
            yield from tell_vote(votes[place])
        results = check_results(finished.facts)
        for at, fact in enumerate(finished.facts):
            if isinstance(fact, NightFell):
                night, round_acts = night + 1, []
            elif isinstance(fact, Acted):
                round_acts.append(fact)
            elif isinstance(fact, NightEnded):
                yield from _tell_opinions(opinions, night)
            elif at in results:
                yield from _tell_check(results[at])
            yield from _tell(registry, fact, night, round_acts)


def check_results(facts: Sequence[Fact]) -> dict[int, Whisper]:
    """By their places among the facts. A secret that follows an action at once is its result."""
    return {
        place: fact.whisper
        for place, (before, fact) in enumerate(pairwise(facts), 1)
        if isinstance(before, Acted) and isinstance(fact, Told)
    }


def _tell_check(result: Whisper) -> Iterator[Say]:
    if result.value == "wolf":
        yield say("story.seen.wolf", seat=result.about)
    elif result.value == "good":
        yield say("story.seen.good", seat=result.about)
    elif result.about and isinstance(result.value, str):
        yield say("story.seen.role", seat=result.about, a_role=result.value)


def _tell_opinions(opinions: Opinions, night: int) -> Iterator[Say]:
    for question, most in _MOST_NAMED.items():
        named = opinions.get((night, question), {})
        for target, _ in Counter(sorted(named.values())).most_common(most):
            seats = tuple(sorted(seat for seat in named if named[seat] == target))
            yield say(f"story.{question}", seats=seats, target=target)


def _protections_cancelled(registry: Registry, round_acts: Sequence[Acted], seat: int) -> bool:
    """Whether the wolves' victim would have lived with only the guard, or only the antidote."""
    acts = [act for act in round_acts if seat in act.landed]
    effects = [effect for act in acts for effect in registry.actions[act.action].effects]
    protections = {e.protection for e in effects if isinstance(e, Protect) and e.against(WOLVES)}
    # Two attacks on one seat get through any guard or antidote.
    attacks = sum(isinstance(effect, Attack) and effect.cause is WOLVES for effect in effects)
    return attacks == 1 and protections == {Protection.GUARD, Protection.CURE}


def _tell_act(act: Acted) -> Iterator[Say]:
    line = f"story.borrowed.{act.action}" if act.manner == "borrowed" else f"story.{act.action}"
    target = next(iter(act.named), None)
    yield say(
        line, seat=act.actor, target=target, targets=act.named, gift=act.gift, a_role=act.gift
    )
    if act.manner == "reflected":
        yield say("story.reflected", seat=act.actor)
    elif target:
        moves = zip(act.named, act.landed, strict=True)
        yield from (say("story.swapped", target=to) for named, to in moves if to != named)


def _tell(registry: Registry, fact: Fact, night: int, round_acts: Sequence[Acted]) -> Iterator[Say]:
    match fact:
        case NightFell():
            yield say("story.night", Phase.DAY, LineKind.HEADING, number=night)
        case NightEnded():
            yield say("story.day", Phase.DAY, LineKind.HEADING, number=night)
        case Acted():
            yield from _tell_act(fact)
        case Wounded(seat):
            yield say("story.wounded", seat=seat)
        case LifeLost(seat):
            yield say("story.life_lost", seat=seat)
        case Died(seat, causes):
            # What he carried in his body explains why he had no shot, so that is the one told.
            carried = [cause for cause in causes if registry.causes[cause].stays_in_body]
            cause = (carried or causes)[0]
            is_cancelled = cause == WOLVES.id and _protections_cancelled(registry, round_acts, seat)
            line = "story.died.guarded_and_saved" if is_cancelled else f"story.died.{cause}"
            yield say(line, Phase.DAY, LineKind.STORY_DEATH, seat=seat)
        case Turned(seat):
            yield say("story.turned", seat=seat)
        case Spared(seat):
            yield say("story.spared", seat=seat)
        case BadgeGiven(int(seat)):
            yield say("story.sheriff", seat=seat)
        case Won(reason=reason):
            yield say(f"end.{reason}")
