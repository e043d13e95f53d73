"""Simulated players. They know what their seat would know, and they neither talk nor bluff."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from narrator.game.abilities import OnSelfDestruct
from narrator.game.cues import DONE, NO, PASS, YES, Answer, Ask, AskKind, Seats
from narrator.game.dealing import deal_out
from narrator.game.engine import Game, Setup
from narrator.game.exile import objector
from narrator.game.players import is_last_wolf
from narrator.game.self_destruct import can_self_destruct
from narrator.game.state import State
from narrator.roles import knight, merchant, registry_for

# The chance that a bot does each thing when it can.
SAVES, POISONS, SWAPS, GIVES = 0.7, 0.3, 0.5, 0.5
DUELS, EXPLODES, BLASTS, OBJECTS = 0.3, 0.02, 0.3, 0.3
BELIEVES_SEER, FOLLOWS_CROWD, ABSTAINS, WITHDRAWS = 0.8, 0.5, 0.05, 0.2
MOST_CANDIDATES = 3

_CHECKS = ("seer.check", "gift.check")
_FRIENDLY = ("sheriff.vote", "sheriff.runoff", "sheriff.badge")
_ANYBODY = ("guard.protect", "sheriff.start", "feral_child.model", "cupid.lovers")


class Bot:
    """Answers for every seat."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def answer(self, game: Game) -> Answer:
        """A legal answer to the open question."""
        ask, state = game.ask, game.state
        assert ask
        if ask.kind is AskKind.OBJECTION:
            seat = objector(state)
            return Answer("", (seat,)) if seat and self._does(OBJECTS) else NO
        if ask.claims and ask.kind is not AskKind.VOLUNTEERS:
            return self._claim(state, ask)
        match ask.id:
            case "deal.seats":
                return _key_in_card(game)
            case "witch.save":
                return YES if self._does(SAVES) else NO
            case "death.bomb":
                return YES
            case "sheriff.candidates":
                return self._some(ask.seats, self._random.randint(1, MOST_CANDIDATES))
            case "sheriff.withdraw":
                return self._some(ask.seats, 1) if self._does(WITHDRAWS) else PASS
            case "magician.swap":
                return self._some(ask.seats, 2) if self._does(SWAPS) else PASS
            case "merchant.gift" if self._does(GIVES):
                return Answer(self._random.choice(ask.gifts), self._some(ask.seats, 1).seats)
            case "merchant.gift":
                return PASS
            case "witch.poison" | "gift.poison" | "poisoner.poison" if not self._does(POISONS):
                return PASS
            case "exile.vote" | "exile.revote" | "exile.runoff":
                return PASS if self._does(ABSTAINS) else self._vote(state, ask)
        if not ask.seats or ask.decoy:
            return Answer(self._random.choice(ask.words))
        targets = _targets(state, ask)
        return self._some(targets if len(targets) >= ask.fewest else ask.seats, ask.fewest)

    def _does(self, chance: float) -> bool:
        return self._random.random() < chance

    def _some(self, seats: Sequence[int], count: int) -> Answer:
        if count == 1:
            return Answer("", (self._random.choice(seats),))
        return Answer("", tuple(sorted(self._random.sample(seats, min(count, len(seats))))))

    def _claim(self, state: State, ask: Ask) -> Answer:
        seat = self._random.choice(ask.to) if ask.kind is AskKind.DISCUSSION else ask.to[0]
        if "duel" in ask.claims and knight.can_duel(state, seat):
            return Answer("duel", (seat,)) if self._does(DUELS) else DONE
        able = "explode" in ask.claims and can_self_destruct(state, seat)
        if able and self._does(BLASTS if state.roles[seat].get(OnSelfDestruct) else EXPLODES):
            return DONE if is_last_wolf(state, seat) else Answer("explode", (seat,))
        return DONE

    def _vote(self, state: State, ask: Ask) -> Answer:
        """Believing the Seer and following the crowd stand in for a discussion."""
        voter, targets = ask.to[0], _targets(state, ask)
        if not state.is_wolf(voter) and self._does(BELIEVES_SEER):
            seer = state.seat_of("seer")
            readings = _readings(state, seer) if seer and seer in state.alive else {}
            if accused := [seat for seat in targets if readings.get(seat) == "wolf"]:
                return Answer("", (accused[0],))
            if readings:
                targets = [s for s in targets if s not in readings and s != seer] or targets
        if self._does(FOLLOWS_CROWD):
            votes = Counter(seat for seat in state.ballots.values() if seat and seat in targets)
            if votes:
                return Answer("", (max(votes, key=votes.__getitem__),))
        return self._some(targets, 1)


def play_out(setup: Setup) -> Game:
    """A whole game among bots."""
    game, bot = Game(registry_for(setup), setup), Bot(setup.seed)
    while game.next() is not None:
        if game.ask:
            game.answer(bot.answer(game))
    return game


def _targets(state: State, ask: Ask) -> Sequence[int]:
    """The seats that make most sense to the player who is asked."""
    if ask.id in _ANYBODY:
        return ask.seats
    seat = ask.to[0]
    others = [other for other in ask.seats if other != seat]
    friendly = ask.id in _FRIENDLY
    if state.is_wolf(seat):
        pack = _pack(state, seat)
        best = [other for other in others if (other in pack) == friendly]
    elif not (readings := _readings(state, seat)):
        best = others
    elif ask.id in _CHECKS:
        best = [other for other in others if other not in readings]
    else:
        wanted = "good" if friendly else "wolf"
        best = [other for other in others if readings.get(other) == wanted]
        best = best or [other for other in others if other not in readings]
    return best or others or ask.seats


def _pack(state: State, seat: int) -> Seats:
    """The pack as this wolf last saw it."""
    last = next((told for told in reversed(state.secrets) if told.id == "wolves.pack"), None)
    return last.to if last and seat in last.to else ()


def _readings(state: State, seat: int) -> dict[int | None, object]:
    """What a player's own checks have told him."""
    has_gift = "merchant" in state.deck and seat in merchant.holders(state)
    if state.roles[seat].id != "seer" and not has_gift:
        return {}
    return {told.about: told.value for told in state.secrets if told.about and seat in told.to}


def _key_in_card(game: Game) -> Answer:
    """Key in the seats of the role that is being called, from a deck shuffled by the seed."""
    state = game.state
    seated, spare = deal_out(state.deck, state.cards, state.rules, state.seed)
    called = [role for role in state.deck if spare or role != "villager"][len(game.answers)]
    seats = tuple(seat for seat, role in enumerate(seated, 1) if role == called)
    return Answer("", seats) if seats else PASS
