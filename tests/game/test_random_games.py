"""Set RANDOM_GAMES to play more of them."""

import os
from collections import Counter

import pytest

from narrator.bots.player import play_out
from narrator.game import facts, fate
from narrator.game.dealing import deal_out
from narrator.game.engine import Setup
from narrator.game.rules import RULE_SETS
from narrator.roles import ROLES
from narrator.roles.boards import BOARDS, default_cards, with_villagers
from tests.support.random_games import SIZES, check_game, random_setup, winners

GAMES = int(os.environ.get("RANDOM_GAMES", "350"))


def test_the_random_deals_cover_every_size_and_every_pair_of_roles():
    deals = [random_setup(seed).roles for seed in range(3 * GAMES)]
    assert {len(deal) for deal in deals} == set(SIZES)
    assert len({(a, b) for deal in deals for a in deal for b in deal}) == len(ROLES) ** 2


def test_random_games_keep_every_invariant():
    """A new role changes every deal, so more games are played until the rarest events have come."""
    wanted = {
        *("resumes", "undos", "deal.mismatch", "discipline.eliminated", "discipline.left"),
        *("discipline.false_claim", "explode.done", "duel.won", "death.bombed", "death.fading"),
        *("death.wounded", "order_prince.cancels", "scapegoat.banned", "blood_moon.seals"),
    }
    seen = Counter()
    for seed in range(5 * GAMES):
        seen.update(check_game(seed, interruptions=0.01))
        if seed >= GAMES and wanted <= seen.keys():
            break
    assert wanted - seen.keys() == set()
    assert seen["twin cues"] > 50 * GAMES


def test_a_resume_and_an_undo_at_every_question_change_nothing():
    seen = sum((check_game(seed, interruptions=1) for seed in range(1, 6)), Counter())
    assert seen["resumes"] == seen["answers"] and seen["undos"]


@pytest.mark.parametrize(
    ("module", "name", "broken"),
    [
        (fate, "_follow", lambda _, batch: (batch, [])),
        (facts.Warned, "apply", lambda self, state: state.warned.add(id(self))),
    ],
)
def test_a_broken_rule_is_noticed(monkeypatch, module, name, broken):
    monkeypatch.setattr(module, name, broken)
    with pytest.raises(AssertionError):
        for seed in range(GAMES):
            check_game(seed, interruptions=0.05)


def test_bots_finish_the_default_deal_of_every_size_and_every_board():
    decks = [default_cards(size) for size in SIZES]
    decks += [with_villagers(b.specials, size) for b in BOARDS.values() for size in b.sizes]
    for seed, cards in enumerate(decks):
        rules = list(RULE_SETS.values())[seed % len(RULE_SETS)]
        seated, spare = deal_out(ROLES, cards, rules, seed)
        state = play_out(Setup(seated, rules, seed, own_cards=seed % 5 == 0, spare=spare)).state
        assert state.winner and state.winner == winners(state)
