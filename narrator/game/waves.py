"""Sorting a night's turns into waves, whose questions can all be asked at once.

A turn waits for a later wave only if what its players are shown depends on another turn's answer.
The waves follow from the deck and from which turns are called, so they are public.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from narrator.game.cues import PrivateWindow, SecretKind
from narrator.game.effects import Block, Redirect
from narrator.game.engine import Game, Setup
from narrator.game.night import called_tonight
from narrator.game.role import Effect, Registry, Role
from narrator.game.rules import Rules
from narrator.game.state import State
from narrator.game.turns import Turn

# A slot gives, by card, the question that its holder may get at one place in his part of a wave.
Slot = Mapping[str, PrivateWindow]


class Wave(NamedTuple):
    turns: tuple[Turn, ...]
    news: tuple[Turn, ...]  # These turns of an earlier wave have their news told in this one.
    slots: tuple[Slot, ...]  # Every player goes through all of them, whatever his card.


@dataclass
class _Placed:
    """A turn, or the news of a turn, in its wave."""

    turn: Turn
    is_news: bool
    windows: list[PrivateWindow]
    cards: frozenset[str]
    effects: tuple[Effect, ...]
    wave: int
    matters_tonight: bool = True


def waves_tonight(game: Game) -> list[Wave]:
    placed: list[_Placed] = []
    for role, turn in called_tonight(game.state):
        placed.append(own := _place_turn(game.state, role, turn, placed))
        if news := turn.news:
            window = PrivateWindow(turn.news_line, picks=0, tells=news.secret)
            wave = max(own.wave + 1, _first_wave_after(placed, (Redirect,)))
            everybody = frozenset(game.state.deck)
            placed.append(_Placed(turn, True, [window], everybody, (), wave, news.matters_tonight))
    numbers = sorted({each.wave for each in placed})
    return [_wave_of([each for each in placed if each.wave == number]) for number in numbers]


def waves_of_a_later_night(registry: Registry, cards: tuple[str, ...], rules: Rules) -> list[Wave]:
    """As they would be if nobody had died yet."""
    game = Game(registry, Setup(cards, rules, seed=0))
    game.state.night = 2
    return waves_tonight(game)


def _place_turn(state: State, role: Role, turn: Turn, earlier: Sequence[_Placed]) -> _Placed:
    woken = filter(turn.may_wake, state.deck.values()) if turn.wakers else [role]
    cards = frozenset(card.id for card in woken)
    needs: list[type[Effect]] = [Block]
    for question in turn.questions:
        needs += question.needs
        if question.tells and question.tells.kind is not SecretKind.GROUP:
            needs.append(Redirect)
    # A player with two turns takes them in the night's order, so he chooses on what he would know.
    own_earlier = [each.wave for each in earlier if each.cards & cards and each.matters_tonight]
    wave = max([_first_wave_after(earlier, tuple(needs)), *own_earlier])
    windows = [question.window(state) for question in turn.questions]
    effects = tuple(effect for action in (*role.actions, *turn.uses) for effect in action.effects)
    return _Placed(turn, False, windows, cards, effects, wave)


def _first_wave_after(earlier: Sequence[_Placed], needs: tuple[type[Effect], ...]) -> int:
    needed = [each for each in earlier if any(isinstance(e, needs) for e in each.effects)]
    return max((each.wave + 1 for each in needed), default=0)


def _wave_of(placed: Sequence[_Placed]) -> Wave:
    by_card: dict[str, list[PrivateWindow]] = {}
    for each in placed:
        for card in sorted(each.cards):
            by_card.setdefault(card, []).extend(each.windows)
    slots = [
        {card: windows[place] for card, windows in by_card.items() if place < len(windows)}
        for place in range(max(map(len, by_card.values()), default=0))
    ]
    turns = tuple(each.turn for each in placed if not each.is_news)
    return Wave(turns, tuple(each.turn for each in placed if each.is_news), tuple(slots))
