"""What each key of a written role does to a game."""

import json
import re
from random import Random

import pytest

from narrator.bots.player import play_out
from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Say
from narrator.game.engine import Game, Setup
from narrator.game.own_record import own_records
from narrator.game.rules import Rules
from narrator.game.story import story
from narrator.game.victory import winners
from narrator.roles import REGISTRY, definitions_for, registry_for, registry_with
from narrator.roles.written.definition import CHOICES
from tests.support.acts import named_causes
from tests.support.table import scripted
from tests.support.written_roles import definitions_in, random_definitions, scripts_for


class Played:
    """A game of eight in which the Owl has this rule. It is played for so many rounds."""

    def __init__(self, rule, deal="werewolf owl", nights=1, rules=None, **answers):
        rule = rule if "side" in rule else f'side = "god"; {rule}'
        own = definitions_in(f'[role.owl]\nname = "Owl"\n{rule.replace("; ", chr(10))}')
        cards = (*deal.split(), *["villager"] * (8 - len(deal.split())))
        rules = Rules(**{"sheriff": False, **(rules or {})})
        setup = Setup(cards, rules, 1, definitions=definitions_for(cards, own))
        self.game = game = Game(registry_for(setup), setup)
        self.state, self.asks, self.said, policy = game.state, [], [], scripted(**answers)
        while (cue := game.next()) is not None and game.state.night <= nights:
            if type(cue) is Say:
                self.said.append((game.state.night, cue))
            elif type(cue) is Ask:
                self.asks.append((game.state.night, cue))
                game.answer(policy(game))

    @property
    def dead(self):
        return named_causes(self.state.causes)

    def told(self, seat):
        return [told.value for told in self.state.secrets if seat in told.to][1:]

    def offers(self):
        return {night: ask.seats for night, ask in self.asks if ask.id == "owl.choose"}

    def nights_of(self, line):
        return [night for night, cue in self.said if cue.id == line]


def test_the_doctor_saves_the_same_player_night_after_night_and_himself_too():
    game = Played("", "werewolf doctor", 4, wolves_kill=[3, 3, 2, 4], doctor_choose=[3, 3, 2, 3])
    assert game.dead == {4: ("wolves",)}


def test_the_lycan_reads_as_a_wolf_shows_his_card_and_wins_with_the_village():
    game = Played("", "werewolf lycan seer psychic", seer_check=2, psychic_check=2, exile_vote=1)
    assert (game.told(3), game.told(4)) == (["wolf"], ["lycan"])
    assert 2 in winners(game.state)


def test_the_minion_learns_the_pack_once_and_is_unknown_to_it_and_to_the_seer():
    game = Played("", "werewolf werewolf minion seer", 2, seer_check=3)
    assert game.told(3) == [(1, 2)]
    assert set(game.told(1)) == {(1, 2)}
    assert set(game.told(4)) == {"good"}


def test_the_village_wins_over_a_living_minion():
    state = Played("", "werewolf minion", exile_vote=1).state
    assert (state.winner, winners(state)) == ("good", (3, 4, 5, 6, 7, 8))


@pytest.mark.parametrize(("win", "last"), [("parity", 7), ("side", 8), ("all", 2)])
def test_the_minion_wins_with_the_wolves_dead_or_alive(win, last):
    kills = [3, 4, 5, 6, 7, 8, 2] if win != "parity" else [2, 3, 4, 5, 6, 7]
    state = Played("", "werewolf minion", 9, {"win": win}, wolves_kill=kills).state
    assert (state.winner, state.last_batch, winners(state)) == ("wolves", (last,), (1, 2))


@pytest.mark.parametrize(("victim", "wins"), [(2, False), (3, True)])
def test_a_survivor_wins_only_alive(victim, wins):
    game = Played('side = "third"; wins_with = "survivors"', wolves_kill=victim, exile_vote=1)
    assert (2 in winners(game.state)) == wins


def test_a_minion_in_love_shares_the_lovers_win():
    answers = {"cupid_lovers": "1 2", "wolves_kill": [4, 5, 6, 7, 8]}
    state = Played("", "werewolf minion cupid", 9, **answers).state
    assert (state.winner, winners(state)) == ("lovers", (1, 2, 3))


def test_a_kill_passes_a_guard_and_allows_no_shot():
    answers = {"owl_choose": 3, "guard_protect": 3, "death_shoot": 1}
    game = Played('effect = "kill"', "werewolf owl hunter guard", **answers)
    assert game.dead == {3: ("owl.attack",)}


@pytest.mark.parametrize(("stops", "dead"), [("wolves", {4: ("poison",)}), ("any_attack", {})])
def test_what_a_protection_stops(stops, dead):
    answers = {"owl_choose": 4, "wolves_kill": 4, "poisoner_poison": 4}
    game = Played(f'effect = "protect"; stops = "{stops}"', "werewolf owl poisoner", **answers)
    assert game.dead == dead


@pytest.mark.parametrize(("effect", "result"), [("check", "wolf"), ("exact_check", "werewolf")])
def test_a_check_follows_the_magicians_swap(effect, result):
    game = Played(
        f'effect = "{effect}"', "werewolf owl magician", owl_choose=4, magician_swap="1 4"
    )
    assert game.told(2) == [result]


@pytest.mark.parametrize(("wakes", "dead"), [("first", []), ("after_wolves", [3])])
def test_a_block_stops_those_who_wake_later(wakes, dead):
    game = Played(f'effect = "block"; wakes = "{wakes}"', owl_choose=1, wolves_kill=3)
    assert list(game.dead) == dead


def test_a_muted_player_has_no_speech():
    game = Played('effect = "mute"', rules={"discussion": "speeches"}, owl_choose=3)
    assert {ask.to[0] for _, ask in game.asks if ask.id == "speech"} == {1, 2, 4, 5, 6, 7, 8}
    assert game.nights_of("owl.announced") == [1]


def test_an_added_vote_can_exile_by_itself():
    assert Played('effect = "add_vote"', owl_choose=3).dead == {3: ("exile",)}


@pytest.mark.parametrize(
    ("nights", "called"),
    {"every": [1, 2, 3], "first": [1], "later": [2, 3], "odd": [1, 3], "even": [2]}.items(),
)
def test_the_nights_on_which_he_is_called(nights, called):
    assert (
        Played(f'effect = "check"; nights = "{nights}"', nights=3).nights_of("owl.wake") == called
    )


def test_the_places_in_the_night():
    def order(wakes):
        game = Played(f'effect = "check"; wakes = "{wakes}"', "werewolf owl magician witch seer")
        return [cue.details["turn"] for _, cue in game.said if "turn" in cue.details].index("owl")

    assert [order(wakes) for wakes in CHOICES["wakes"]] == [0, 1, 2, 4]


def test_a_pass_costs_no_use_and_a_spent_role_is_still_called():
    game = Played('effect = "check"; times = 2', nights=4, owl_choose=[3, "pass", 4])
    assert (list(game.offers()), game.nights_of("owl.wake")) == ([1, 2, 3], [1, 2, 3, 4])


def test_his_own_record_counts_his_uses():
    game = Played('effect = "check"; times = 3', owl_choose=3).game
    (holding,) = own_records(game, game.history)[2].holdings
    english, chinese = (each.private(f"holding.{holding}") for each in scripts_for(game.setup))
    assert (english, chinese) == ("Uses of your ability left: 2.", "你的技能还能用两次。")


@pytest.mark.parametrize(
    ("rule", "barred"),
    [
        ("", {2}),
        ('may_name = "anyone"', set()),
        ('same_player = "not_twice_running"', {2, 4}),
        ('same_player = "not_twice_running"; nights = "odd"', {2, 3}),
        ('same_player = "never"', {2, 3, 4}),
    ],
)
def test_whom_he_may_name_on_the_third_night(rule, barred):
    game = Played(f'effect = "protect"; {rule}', nights=3, owl_choose=[3, 4])
    assert set(range(1, 9)) - set(game.offers()[3]) == barred


def test_a_barred_seat_is_refused_with_the_reason():
    with pytest.raises(Refused, match="twice_running"):
        Played('effect = "mute"; same_player = "not_twice_running"', nights=2, owl_choose=3)


def test_he_is_told_the_victim_or_that_there_is_none():
    assert Played('told = "victim"', nights=2, wolves_kill=[5]).told(2) == [5, None]


def test_fellows_are_told_of_each_other():
    assert Played('told = "each_other"', "werewolf owl owl").told(3) == [(2, 3)]


def test_a_wolf_outside_the_pack_gets_the_knife_when_it_is_dead():
    answers = {"wolves_kill": ["pass", 5], "exile_vote": [1] * 8}
    game = Played('side = "wolf"; in_pack = false', nights=2, **answers)
    assert [ask.to for _, ask in game.asks if ask.id == "wolves.kill"] == [(1,), (2,)]
    assert game.dead == {1: ("exile",), 5: ("wolves",)}


def test_the_same_definitions_give_the_same_registry():
    own = random_definitions(Random(1))
    assert registry_with(own) is registry_with(list(own)) is not REGISTRY
    assert registry_with(definitions_for(("doctor", "minion"))) is REGISTRY
    assert definitions_for(("seer", "werewolf"), own) == ()


def test_random_definitions_have_every_value_and_play_to_a_worded_end():
    seen = set()
    for seed in range(120):
        own = random_definitions(Random(seed))
        roles = [json.loads(each) for each in own]
        seen |= {(key, role[key]) for role in roles for key in CHOICES}
        cards = ("werewolf", *(role["id"] for role in roles for _ in range(role["most"])))
        cards += ("villager",) * len(cards)
        game = play_out(setup := Setup(cards, Rules(), seed, definitions=own))
        for script in scripts_for(setup):
            told = [*map(script.line, story(game)), *map(script.secret, game.state.secrets)]
            assert all(line.text and "{" not in line.text for line in told)
            latin = [line.text for line in told if re.search("[a-z]", line.text)]
            assert script.language == "en" or not latin
    assert seen == {(key, value) for key, values in CHOICES.items() for value in values}


def test_a_blocked_role_is_not_asked():
    game = Played('effect = "check"', "nightmare owl", nightmare_fear=Answer(seats=(2,)))
    assert (game.offers(), game.nights_of("owl.wake")) == ({}, [1])
