"""Nothing that the room hears or sees, nor its timing, depends on a hidden fact."""

import os

import pytest

from narrator.saving.folder import latest_game
from narrator.table.events import Fault
from tests.support.table import Table, scripted

NINE = "werewolf,werewolf,seer,witch,guard,hunter,villager,villager,villager"
MOVED = "villager,guard,werewolf,villager,hunter,witch,seer,werewolf,villager"
STATIONS = [
    {},
    {"outputs": ("speech",), "console": False},
    {"outputs": ("screen", "speech", "pulses"), "blind": True},
    {"station": "round"},
    {"station": "round", "outputs": ("screen", "pulses")},
]


def heard(deal, table=None, nights=3, delay=1.5, **answers):
    game = Table(scripted(**answers), deal=deal, rules="extended", **table or {})
    game.night_delay = delay
    return game.until("night.later", nights).play().heard


@pytest.mark.parametrize("table", STATIONS)
def test_a_dead_seer_and_a_spent_potion_sound_like_a_living_seer_and_a_full_bag(table):
    # Seat 3 dies first: the Seer in one game, a wolf in the other.
    one = heard(NINE, table, wolves_kill=[3, 9], seer_check=1, witch_save=["no", "yes"])
    other = heard(MOVED, table, delay=4, wolves_kill=[3], seer_check=2, guard_protect=[1, 2])
    assert one == other
    assert sum(entry[1] == "say" and "Seer" in entry[3] for entry in one) > 3


def test_the_comparison_notices_a_leak():
    quick = {"night_turns": "quick"}
    assert heard(NINE, quick, wolves_kill=[3]) != heard(MOVED, quick, wolves_kill=[3])


@pytest.mark.parametrize("table", STATIONS[:3])
def test_a_hunter_who_holds_his_fire_sounds_like_a_guard(table):
    swapped = NINE.replace("guard,hunter", "hunter,guard")
    assert heard(NINE, table, wolves_kill=[6]) == heard(swapped, table, wolves_kill=[6])


def test_with_eyes_open_the_shared_screen_asks_every_dying_player_alike():
    def screen(deal):
        table = Table(scripted(wolves_kill=[6]), deal=deal, rules="extended")
        table.on("dawn.dead", lambda: table.outputs["screen"].lines.clear())
        table.on("death.shoot.veiled", "6#98#00#").until("death.no_shot").play()
        return table.outputs["screen"].lines

    lines = screen(NINE)
    assert lines == screen(NINE.replace("guard,hunter", "hunter,guard"))
    assert lines[-1].text == "Confirmed: Pass."


@pytest.mark.parametrize("table", [STATIONS[0], STATIONS[2], STATIONS[3]])
def test_a_gift_and_the_lovers_stay_unheard(table):
    deal = "werewolf,werewolf,cupid,merchant,seer,villager,villager,villager"
    one = heard(deal, table, cupid_lovers="1 6", merchant_gift="check 7", gift_check=1)
    assert one == heard(deal, table, cupid_lovers="7 8")


def test_a_poisoned_hunter_is_asked_aloud_like_a_bitten_one():
    def classic(**answers):
        table = Table(scripted(**answers), deal=NINE, night_turns="fixed")
        return table.until("night.later").play()

    assert classic(witch_poison=[6]).heard == classic(wolves_kill=[6]).heard
    tries = classic(witch_poison=[6], death_shoot=1)
    assert "death.misfire" in tries.said
    assert 1 in tries.state.alive


@pytest.mark.parametrize("keys", ["98#", "03#", "**", "abc#", "0", "1" * 900 + "#"])
def test_keys_at_night_make_no_sound_whatever_they_are(keys):
    def night(reaction):
        table = Table(scripted(), deal=NINE, night_turns="fixed")
        for line in ("seer.wake", "seer.check", "seer.sleep"):
            table.on(line, reaction)
        return table.until("night.later").play().heard

    assert night(keys) == night(None)


def test_a_stuck_key_is_reported_only_after_dawn():
    table = Table(scripted(), deal=NINE).on("seer.check", Fault("stuck_key"))
    said = table.until("ask.speech").play().said
    assert said.index("fault.stuck_key") > said.index("dawn.wake")


def test_the_microphone_is_off_all_night():
    table, grammars = Table(scripted(), deal=NINE), []
    for line in ("guard.protect", "wolves.kill", "witch.save", "seer.check", "ask.speech"):
        table.on(line, lambda: grammars.append(table.ears.grammar) or table.press("#"))
    table.until("ask.speech", 2).play()
    assert [bool(grammar) for grammar in grammars] == [False] * 4 + [True]


def test_what_is_rendered_ahead_gives_nothing_away():
    def prepared(deal, check):
        table = Table(scripted(wolves_kill=[9], seer_check=check), deal=deal, rules="extended")
        return table.until("night.later").play().loudspeaker.prepared

    lines = prepared(NINE, 1)
    assert lines == prepared(MOVED, 2)
    assert {"Seer, open your eyes.", "Player 9 died in the night."} < {x.text for x in lines}
    assert not [line for line in lines if line.id.startswith("cupid.")]


def test_every_secret_is_wiped_before_the_role_sleeps():
    table, left = Table(scripted(wolves_kill=9, seer_check=1), deal=NINE), []
    say = table.loudspeaker.say

    def watched(line):
        if line.id.endswith(".sleep") or line.id in ("station.call", "night.first"):
            left.extend(table.outputs["screen"].showing)
        say(line)

    table.loudspeaker.say = watched
    table.until("dawn.wake").play()
    assert "Player 1 is a wolf." in [line.text for line in table.outputs["screen"].lines]
    assert not left


def test_losing_the_earpiece_pauses_a_decoy_turn_just_like_a_live_one():
    def game(deal):
        table = Table(scripted(wolves_kill=[3]), ("speech",), False, deal=deal, rules="extended")
        table.on("seer.check", None, lambda: table.pull("speech", "earpiece", 60))
        table.on("station.lost", "01#")
        return table.until("dawn.wake", 2).play()

    dead, alive = game(NINE), game(MOVED)
    assert dead.heard == alive.heard
    assert alive.said[alive.said.index("fault.earpiece") :][:5] == [
        *("fault.earpiece", "station.lost", "hint.coin.keys", "mended.earpiece", "turn.again")
    ]


def test_a_second_press_by_the_last_holder_does_not_show_the_next_role():
    table = Table(deal=NINE).on("station.call", None, "#").on("station.call_again", "1#")
    table.until("station.call_again", 2).play()
    assert [line.id for line in table.outputs["screen"].lines] == ["role", "wolves.pack"]


def test_with_no_speaker_eyes_have_time_to_close_before_a_secret_shows():
    table = Table(scripted(), deal=NINE)
    table.loudspeaker.working = False
    table.until("wolves.kill").play()
    assert table.time_of("guard.wake") - table.time_of("night.first") > 4
    assert table.time_of("wolves.wake") - table.time_of("guard.sleep") > 2


def test_a_power_cut_goes_back_to_the_same_turn_whether_or_not_the_last_was_a_decoy(monkeypatch):
    def first_call_after_the_cut(deal):
        synced = []
        monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_size))
        Table(scripted(wolves_kill=[3]), deal=deal, rules="extended").until("hunter.wake", 2).play()
        os.truncate(latest_game(), synced[-2])  # the last sync is the orderly close
        said = Table(scripted()).until("dawn.wake").resume(latest_game()).said
        return next(line for line in said if line.endswith(".wake"))

    assert first_call_after_the_cut(NINE) == first_call_after_the_cut(MOVED) == "hunter.wake"


def test_a_motor_that_is_passed_round_sounds_the_same_whoever_the_wolves_are():
    def heard_with(seats):
        deal = "werewolf,werewolf,wolf_king,seer" + ",villager" * 5
        policy = scripted(deal_seats=seats, wolves_kill=[1])
        table = Table(policy, ("pulses",), deal=deal, rules="extended", station="round")
        return table.until("night.later", 2).play().heard

    assert heard_with(["1 2", 3, 4]) == heard_with(["5 9", 7, 2])
