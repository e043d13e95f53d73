"""Sorting a night's turns into waves, whose questions can all be asked at once.

A turn waits for a later wave only if what its players are shown depends on another turn's answer.
The waves follow from the deck and from which turns are called, so they are public.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from narrator.game.abilities import Copies, Skill
from narrator.game.cues import PrivateWindow, SecretKind
from narrator.game.effects import Block, ChangesCard, CopiesCard, Redirect, Reflect, changes_card
from narrator.game.engine import Game, Setup
from narrator.game.night import called_tonight
from narrator.game.role import Action, Effect, Registry, Role
from narrator.game.rules import Rules
from narrator.game.spare_cards import spare_count
from narrator.game.state import State
from narrator.game.turns import Turn

_CHANGE_RESULTS = (Redirect, Reflect, CopiesCard)  # These decide what a check reports.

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
            wave = max(own.wave + 1, _first_wave_after(placed, (*_CHANGE_RESULTS, *news.needs)))
            everybody = frozenset(card.id for card in _possible_cards(game.state))
            placed.append(_Placed(turn, True, [window], everybody, (), wave, news.matters_tonight))
    numbers = sorted({each.wave for each in placed})
    return [_wave_of([each for each in placed if each.wave == number]) for number in numbers]


def waves_of_a_later_night(registry: Registry, cards: tuple[str, ...], rules: Rules) -> list[Wave]:
    """As they would be if nobody had died yet."""
    game = _unplayed_game(registry, cards, rules)
    game.state.night = 2
    return waves_tonight(game)


def windows_of_turn(game: Game, turn: Turn) -> list[PrivateWindow]:
    """They follow from public facts."""
    return [question.window(game.state) for question in turn.questions]


def turns_ever_called(registry: Registry, cards: tuple[str, ...], rules: Rules) -> list[Turn]:
    """Every turn that a game with these cards and rules may call on some night."""
    state = _unplayed_game(registry, cards, rules).state
    called: dict[str, Turn] = {}
    # Some turns come only on the first night or on odd ones, and some only after enough deaths.
    for night, dead in ((1, ()), (2, ()), (3, state.alive)):
        state.night, state.causes = night, dict.fromkeys(dead, ())
        called |= {turn.id: turn for _, turn in called_tonight(state)}
    return list(called.values())


def _unplayed_game(registry: Registry, cards: tuple[str, ...], rules: Rules) -> Game:
    seats = len(cards) - spare_count(registry.roles, cards)
    return Game(registry, Setup(cards[:seats], rules, seed=0, own_cards=True, spare=cards[seats:]))


def _possible_cards(state: State) -> list[Role]:
    """A player who may change his card can end up with the plainest, though the deck has none."""
    cards = list(state.deck.values())
    if any(map(changes_card, cards)):
        cards.append(state.registry.roles[state.registry.filler])
    return cards


def _place_turn(state: State, role: Role, turn: Turn, earlier: Sequence[_Placed]) -> _Placed:
    woken = filter(turn.may_wake, _possible_cards(state)) if turn.wakers else [role]
    cards = frozenset(card.id for card in woken)
    needs: list[type[Effect]] = [Block, ChangesCard]
    for question in turn.questions:
        needs += question.needs
        if question.tells and question.tells.kind is not SecretKind.GROUP:
            needs += _CHANGE_RESULTS
    # A player with two turns takes them in the night's order, so he chooses on what he would know.
    own_earlier = [each.wave for each in earlier if each.cards & cards and each.matters_tonight]
    wave = max([_first_wave_after(earlier, tuple(needs)), *own_earlier])
    windows = [question.window(state) for question in turn.questions]
    effects = tuple(effect for action in _actions(state, role, turn) for effect in action.effects)
    return _Placed(turn, False, windows, cards, effects, wave)


def _actions(state: State, role: Role, turn: Turn) -> list[Action]:
    """All that may be done in a turn, with the skills that its role could have copied."""
    kinds = [kind for copies in role.get(Copies) for kind in copies.kinds]
    copied = [card for card, skill in state.deck.abilities(Skill) if skill.kind in kinds]
    return [*turn.uses, *(action for card in (role, *copied) for action in card.actions)]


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
