"""What phones show of the night's calls: whose eyes should be open, and the time that is left."""

import pytest

from narrator.table.events import PauseWanted
from tests.support.night import dawn
from tests.support.night_phones import MOVED, NINE, RecordedTable
from tests.support.table import scripted


def awake_at_night(table, seat):
    lines = table.lines_with_open_eyes(seat)
    night = lines[lines.index("station.phones_role") + 1 :]
    return [line for line in night if not line.startswith(("hint.", "scene.", "turn."))]


def test_eyes_open_for_a_players_own_turn_the_news_and_the_lovers_meeting():
    deal = NINE.replace("guard", "cupid")
    table = dawn(RecordedTable(scripted(cupid_lovers="4 9"), deal))
    assert awake_at_night(table, 7) == ["station.phones_news"]
    assert awake_at_night(table, 2) == ["station.phones_news", "wolves.wake", "wolves.kill"]
    assert awake_at_night(table, 4) == [
        *("station.phones_news", "cupid.meet", "witch.wake", "witch.save", "witch.poison")
    ]


def test_a_witch_with_no_potion_is_woken_and_a_dead_seer_is_not():
    policy = scripted(wolves_kill=[9, 3], witch_save=["yes"], witch_poison=[8])
    table = RecordedTable(policy, rules="extended", sheriff=False, both_potions=True)
    table.until("night.later", 3).play()
    assert table.said.count("seer.wake") == table.lines_with_open_eyes(4).count("witch.wake") == 3
    assert table.lines_with_open_eyes(3).count("seer.wake") == 2
    assert table.lines_with_open_eyes(3).count("dawn.wake") == 3


def test_a_pause_opens_all_eyes_and_then_the_turn_wakes_its_player_again():
    table = dawn(RecordedTable(scripted()).on("seer.check", PauseWanted()))
    pause = ["pause.open_eyes", "command.paused"]
    assert awake_at_night(table, 9) == pause
    turn = ["seer.wake", "seer.check"]
    assert awake_at_night(table, 3) == [*turn, "pause.asked", *pause, *turn]


def test_eyes_stay_open_in_a_night_together():
    table = dawn(RecordedTable(scripted(), night="together"))
    assert all(table.given("set_eyes", 9))


def test_eyes_open_for_each_wave_of_a_station_that_goes_round():
    table = dawn(RecordedTable(scripted(), seats=range(1, 9), station="round"))
    assert awake_at_night(table, 7) == ["station.phones_news"] * 2


@pytest.mark.parametrize("night", ["called", "together"])
def test_a_countdown_runs_for_as_long_as_each_turn_can_last(night):
    table = dawn(RecordedTable(scripted(), night=night, night_turns="fixed"))
    calls = [call for call in table.calls if call[1] == "count_down"]
    assert len(calls) == {"called": 10, "together": 4}[night]
    for started, ended in zip(calls[::2], calls[1::2], strict=True):
        assert ended[3] is None
        assert ended[0] - started[0] == pytest.approx(started[3], abs=0.99)


def test_a_brisk_decoy_counts_down_from_the_same_time():
    def countdowns(**answers):
        table = RecordedTable(scripted(**answers), sheriff=False)
        return table.until("dawn.wake", 2).play().given("count_down")

    assert countdowns(wolves_kill=9, witch_save=["yes"]) == countdowns()


def test_a_dying_player_with_no_shot_gets_the_same_countdown():
    def table(deal):
        policy = scripted(wolves_kill=6, death_shoot="pass")
        return (
            RecordedTable(policy, deal, rules="extended", sheriff=False)
            .until("death.no_shot")
            .play()
        )

    hunter, witch = table(NINE), table(MOVED)
    opened = hunter.time_of("death.shoot.veiled")
    assert [bool(c[3]) for c in hunter.calls if c[1] == "count_down" and c[0] > opened] == [1, 0]
    assert hunter.sent_to(9) == witch.sent_to(9)
