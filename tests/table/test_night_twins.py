"""Twin games that differ in who is feared, sealed, spare, wounded or charmed sound the same."""

from dataclasses import replace

import pytest

from narrator.bots.player import Bot
from narrator.game.dealing import deal_out
from narrator.roles import ROLES
from narrator.saving.session import Session
from tests.support.night_phones import RecordedTable
from tests.support.random_games import random_setup
from tests.support.table import Table, scripted

STATIONS = {
    "blind": {"outputs": ("speech", "pulses"), "blind": True, "names": "A,Bea,C,D,E,F,G,H,Ingrid"},
    "round": {"station": "round", "outputs": ("screen", "pulses")},
    "phones": {"night": "called"},
    "together": {"night": "together"},
}
FEAR = "nightmare,werewolf,seer,witch,guard,graveyard_keeper,hunter,villager,villager"
SEAL = "eclipse_consort,werewolf,seer,witch,guard,hunter,villager,villager,villager"
MASK = "werewolf,werewolf,masked_man,witch,guard,hunter,villager,villager,villager"
PIPE = "werewolf,werewolf,pied_piper,seer,guard,hunter,villager,villager,villager"
THIEF = "thief,werewolf,{},{},guard,hunter,villager,villager,villager"
MASTER = "treasure_master,werewolf,{},wolf_king,guard,hunter,villager,villager,villager"
ELDER = "werewolf,werewolf,{},witch,seer,{},hunter,villager,villager"

# Each twin has its settings, and then its answers. Seat 9 is a Villager who learns nothing.
TWINS = {
    "a feared Seer": (
        ({"deal": FEAR}, {"nightmare_fear": [3, 6], "seer_check": 1}),
        ({"deal": FEAR}, {"nightmare_fear": [8, 4], "seer_check": 1}),
    ),
    "a feared pack": (
        ({"deal": FEAR}, {"nightmare_fear": [2]}),
        ({"deal": FEAR}, {"wolves_kill": [8], "witch_save": ["yes"]}),
    ),
    "a seal that reflects": (
        ({"deal": SEAL}, {"eclipse_consort_seal": [2], "seer_check": 2}),
        ({"deal": SEAL}, {"eclipse_consort_seal": [7, 8], "seer_check": 2}),
    ),
    "a spare Seer": (
        ({"deal": THIEF.format("werewolf", "witch"), "spare": "seer,psychic"}, {}),
        (
            {"deal": THIEF.format("seer", "psychic"), "spare": "werewolf,witch"},
            {"thief_take": "werewolf", "seer_check": 1, "psychic_check": 1},
        ),
    ),
    "a borrowed card": (
        (
            {"deal": MASTER.format("witch"), "spare": "werewolf,psychic,villager"},
            {"treasure_master_card": ["psychic", "villager"], "treasure_master_use": 3},
        ),
        ({"deal": MASTER.format("psychic"), "spare": "werewolf,witch,villager"}, {}),
    ),
    "a wound": (({"deal": MASK}, {"wolves_kill": ["pass", 3]}), ({"deal": MASK}, {})),
    "the charmed": (
        ({"deal": PIPE}, {"pied_piper_charm": ["1 2", "4 5"]}),
        ({"deal": PIPE}, {"pied_piper_charm": ["7 8", "6 1"]}),
    ),
    "lost powers": (
        ({"deal": ELDER.format("village_elder", "guard")}, {"witch_poison": [3]}),
        ({"deal": ELDER.format("guard", "village_elder")}, {"witch_poison": [3], "seer_check": 1}),
    ),
}


def witnessed(twin, station, delay, **more):
    """All that the room hears and sees in two nights, and all that seat 9's phone is sent."""
    settings, answers = twin
    settings = {"rules": "extended", "sheriff": False, **settings, **station, **more}
    table = (RecordedTable if "night" in station else Table)(scripted(**answers), **settings)
    table.night_delay, table.delays = delay, {9: 2}
    table.until("dawn.wake", 2).play()
    assert table.said.count("dawn.wake") == 2
    return table.heard, table.sent_to(9) if "night" in station else None


@pytest.mark.parametrize("station", STATIONS)
@pytest.mark.parametrize("fact", TWINS)
def test_the_room_cannot_tell(fact, station):
    one, other = TWINS[fact]
    assert witnessed(one, STATIONS[station], 1.5) == witnessed(other, STATIONS[station], 4)


@pytest.mark.parametrize("fact", ["a feared Seer", "a feared pack", "a spare Seer"])
def test_turns_are_fixed_where_a_role_may_be_spare_or_blocked_though_deaths_reveal_roles(fact):
    one, other = TWINS[fact]
    assert witnessed(one, {}, 1.5, rules="classic") == witnessed(other, {}, 4, rules="classic")
    brisk = {"rules": "classic", "night_turns": "brisk"}
    assert witnessed(one, {}, 1.5, **brisk) != witnessed(other, {}, 4, **brisk)


@pytest.mark.parametrize("turns", ["auto", "brisk"])
def test_the_call_of_a_real_card_takes_as_long_if_it_is_spare(turns):
    def keyed_in(*seats):
        roles = "werewolf,werewolf,seer,witch,thief,villager,villager,villager"
        table = Table(scripted(deal_seats=list(seats)), deal="cards", roles=roles, **settings)
        table.until("night.first").play()
        assert "deal.some_spare" in table.said
        return table

    settings = {"night_turns": turns, "players": 6}
    one, other = keyed_in("1 2", "pass", "pass", 6, "3 4 5"), keyed_in(4, 3, 5, 6, "1 2")
    assert one.heard == other.heard
    assert (one.state.spare, other.state.spare) == (("seer", "witch"), ("werewolf", "villager"))
    assert "key your seats together" in one.text


@pytest.mark.parametrize("seed", [seed for seed in range(1, 15) if seed % 7])
def test_a_first_night_of_any_deck_sounds_the_same_however_it_is_dealt_and_played(seed, tmp_path):
    def heard(shuffle):
        seated, spare = deal_out(ROLES, setup.cards, setup.rules, shuffle)
        journal = tmp_path / str(shuffle)
        Session.start(replace(setup, roles=seated, spare=spare), journal, {}).close()
        table = Table(Bot(shuffle).answer, ("speech", "pulses"), night_turns="fixed", **station)
        return table.until("dawn.wake").resume(journal).heard

    setup = replace(random_setup(seed), own_cards=False)
    station = ({}, {"station": "round"}, {"blind": True})[seed % 3]
    assert heard(1) == heard(2)
