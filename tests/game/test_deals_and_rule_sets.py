"""The rulings that come before the first night, where no scenario reaches."""

from dataclasses import asdict

import pytest

from narrator.common.errors import UserError
from narrator.game.rules import RULE_SETS
from narrator.roles import ROLES
from narrator.settings.dealer import setup_for
from narrator.settings.layers import from_assignments, load_config
from tests.support.scenarios import Scenario, play

# Each has the value of the three older rule sets, and then the club's.
CLUB = {
    "duel_in_election": (True, False),
    "invisible_wolf": ("in_pack", "apart"),
    "ghost_rider_reflects": ("always", "once"),
    "pack_may_name": ("anyone", "not_special_wolves"),
    "dawn_shot_last_words": (False, True),
    "election_resumes_at": ("speeches", "withdrawals"),
    "poisoned_blast": ("counts", "swallowed"),
    "spared_idiot": ("votable", "immune"),
    "wolf_king_status": (False, True),
    "gargoyle_repeats": (True, False),
}


def dealt(**settings):
    assignments = tuple(f"{key}={value}" for key, value in settings.items())
    return setup_for(load_config(from_assignments(assignments)))


def test_club_is_tournament_with_ten_changes():
    changes = {key: club for key, (_, club) in CLUB.items()}
    assert RULE_SETS["club"] == RULE_SETS["tournament"].changed(changes)


@pytest.mark.parametrize("name", ["classic", "extended", "tournament"])
def test_the_older_rule_sets_keep_their_rulings(name):
    usual = {key: older for key, (older, _) in CLUB.items()}
    usual |= {"first_night_kill": True, "everyone_dead": "wolves", "draw_after": 0}
    usual["thief_must_take_wolf"] = "any" if name == "tournament" else "both"
    assert usual.items() <= asdict(RULE_SETS[name]).items()


@pytest.mark.parametrize("players", [4, 5])
def test_a_small_table_gets_one_wolf_and_a_seer(players):
    cards = sorted(dealt(players=players).roles)
    assert cards == ["seer", *["villager"] * (players - 2), "werewolf"]


@pytest.mark.parametrize("role", ["hunter", "idiot", "mason", "old_rogue"])
def test_some_roles_may_be_dealt_three_times(role):
    assert dealt(roles=f"werewolf,3{role}", players=8).roles.count(role) == 3


@pytest.mark.parametrize("cards", ["mason", "4mason", "2psychic", "2nightmare", "2tanner"])
def test_other_numbers_of_a_role_are_refused(cards):
    with pytest.raises(UserError):
        dealt(roles=f"werewolf,{cards}", players=9)


@pytest.mark.parametrize(("rules", "most_spare_wolves"), [("classic", 2), ("tournament", 1)])
def test_the_thief_and_a_wolf_are_always_seated(rules, most_spare_wolves):
    deck = "thief,3werewolf,seer,5villager"
    setups = [dealt(roles=deck, rules=rules, seed=seed) for seed in range(60)]
    assert all({"thief", "werewolf"} <= {*setup.roles} for setup in setups)
    assert {(len(setup.roles), len(setup.spare)) for setup in setups} == {(8, 2)}
    assert max(setup.spare.count("werewolf") for setup in setups) == most_spare_wolves


def test_the_treasure_masters_cards_are_a_werewolf_a_god_and_a_villager():
    for seed in range(20):
        spare = dealt(board="treasure_master", seed=seed).spare
        kinds = sorted("god" if ROLES[card].side == "god" else card for card in spare)
        assert kinds == ["god", "villager", "werewolf"]


def test_the_half_blood_is_told_just_before_the_end():
    deal = ("werewolf", "half_blood", *["villager"] * 4)
    lines = play(Scenario("", deal, "classic", {}, ("exile.vote >> 1", "end = good")))
    unspoken = [line["id"] for line in lines if line["type"] != "say"]
    assert unspoken[-2:] == ["half_blood.won", "end"]
