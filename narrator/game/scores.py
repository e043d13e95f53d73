"""The scoreboard: what each player has done in some finished games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from narrator.game.engine import Game
from narrator.game.facts import BadgeGiven, Turned
from narrator.game.record import past_votes
from narrator.game.story import check_results
from narrator.game.victory import winners
from narrator.game.vote import EXILE_POLLS

SIDES = ("good", "wolves", "other")  # A draw, or a win of a role's own, counts as `other`.
HONOURS = ("best_votes", "wolves_found", "sheriff", "survivor")
_MOST_SHARING_AN_HONOUR = 3


@dataclass
class Scoreboard:
    wins_by_side: Counter[str] = field(default_factory=Counter)
    # By player, this counts his `games`, his wins on each of the sides, and each of the honours.
    players: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def games(self) -> int:
        return self.wins_by_side.total()

    def add(self, game: Game, players: Sequence[str]) -> None:
        """`players` says who sat in each seat."""
        self.wins_by_side[_winning_side(game)] += 1
        for seat, counted in _to_count(game):
            self.players[players[seat - 1]][counted] += 1

    def wins(self, player: str) -> int:
        return sum(self.players[player][side] for side in SIDES)

    def ranking(self) -> list[str]:
        """Most wins first, and of equals whoever needed fewer games."""
        return sorted(self.players, key=lambda p: (-self.wins(p), self.players[p]["games"]))

    def leaders(self) -> list[str]:
        most = max(map(self.wins, self.players), default=0)
        return [player for player in self.ranking() if self.wins(player) == most]

    def honours(self) -> Iterator[tuple[str, list[str], int]]:
        """Each with its holders and their count. One that many share is no honour."""
        for honour in HONOURS:
            most = max((counts[honour] for counts in self.players.values()), default=0)
            holders = [player for player, counts in self.players.items() if counts[honour] == most]
            if most and len(holders) <= _MOST_SHARING_AN_HONOUR:
                yield honour, holders, most


def _winning_side(game: Game) -> str:
    winner = game.state.winner
    assert winner, "an unfinished game still has secrets"
    return winner if winner in SIDES else "other"


def _to_count(game: Game) -> Iterator[tuple[int, str]]:
    state, votes = game.state, past_votes(game.history)
    yield from ((seat, "games") for seat in state.roles)
    yield from ((seat, _winning_side(game)) for seat in winners(state))
    yield from ((seat, "survivor") for seat in state.alive)
    wolves = {seat for seat, role in state.roles.items() if role.side == "wolf"}
    found = set()
    for place, finished in enumerate(game.history):
        if (vote := votes.get(place)) and vote.poll in EXILE_POLLS:
            for voter, target in vote.ballots.items():
                if target in wolves and voter not in wolves:
                    yield voter, "best_votes"
        for fact in finished.facts:
            match fact:
                case Turned(seat):
                    wolves.add(seat)
                case BadgeGiven(int(seat)):
                    yield seat, "sheriff"
        for result in check_results(finished.facts).values():
            card = game.registry.roles.get(str(result.value))  # Some checks show a role.
            shows_wolf = card and card.side == "wolf" and result.to[0] not in wolves
            if result.value == "wolf" or shows_wolf:
                found.add((result.to[0], result.about))  # Checking a wolf twice finds only one.
    yield from ((seat, "wolves_found") for seat, _ in sorted(found))
