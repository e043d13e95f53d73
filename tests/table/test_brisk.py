import pytest

from narrator.saving.folder import latest_game
from tests.support.acts import target
from tests.support.table import Table, scripted

DEAL = "werewolf,werewolf,werewolf,seer,witch,guard,villager,villager,villager,villager"


def seconds(table, question, next_line, nth=1):
    return table.time_of(next_line, nth) - table.time_of(question, nth)


def seer_answers_after(delay, **settings):
    table = Table(scripted(), deal=DEAL, **settings)
    return table.on("seer.check", lambda: table.press("01#", after=delay)).until("dawn.wake").play()


def test_a_turn_ends_soon_after_its_answer_and_a_quick_table_hears_no_warning():
    table = seer_answers_after(2)
    assert 2 + 3 < seconds(table, "seer.check", "seer.sleep") < 9
    assert not {"turn.warning", "turn.nudge"} & set(table.said)


@pytest.mark.parametrize(
    ("delay", "blind", "checked"), [(28, False, 1), (33, False, None), (58, True, 1)]
)
def test_a_slow_player_is_nudged_once_and_has_half_a_minute(delay, blind, checked):
    table = seer_answers_after(delay, blind=blind)
    assert target(table.state, "check") == checked
    assert table.said.count("turn.nudge") == 1


@pytest.mark.parametrize(
    ("settings", "is_fixed"),
    [
        ({}, False),
        ({"reveal_roles": False}, True),
        ({"rules": "extended"}, True),
        ({"rules": "extended", "night_turns": "brisk"}, False),
        ({"night_turns": "fixed"}, True),
    ],
)
def test_turns_are_brisk_by_default_only_where_deaths_reveal_roles(settings, is_fixed):
    assert ("turn.warning" in seer_answers_after(2, **settings).said) == is_fixed


def test_the_pack_is_given_time_while_its_picks_keep_coming():
    table = Table(scripted(), deal=DEAL)
    picks = {2: "07#", 5: "08#", 8: "08#"}
    table.on("wolves.kill", lambda: [table.press(keys, after=at) for at, keys in picks.items()])
    assert target(table.until("dawn.wake").play().state, "attack") == 8
    assert "turn.nudge" not in table.said


def test_a_lone_wolf_takes_as_long_as_a_pack():
    def pack_seconds(wolves):
        deal = "werewolf," * wolves + "seer" + ",villager" * (9 - wolves)
        return seconds(Table(deal=deal).until("dawn.wake").play(), "wolves.kill", "wolves.sleep")

    assert pack_seconds(1) == pytest.approx(pack_seconds(3))


def dead_seer(seed, delay):
    """The Seer thinks for this long on night 1, and dies unrevealed."""
    policy = scripted(wolves_kill=[4])
    table = Table(policy, deal=DEAL, rules="extended", night_turns="brisk", seed=seed)
    return table.on("seer.check", lambda: table.press("01#", after=delay))


def test_a_decoy_lasts_about_as_long_as_that_roles_own_turns_did():
    def decoys(delay):
        tables = [dead_seer(seed, delay).until("dawn.wake", 3).play() for seed in range(6)]
        return [round(seconds(table, "seer.check", "seer.sleep", 2), 1) for table in tables]

    assert max(decoys(2)) < 12 < 16 < min(decoys(15))


def test_a_decoy_is_nudged_if_its_role_was():
    table = dead_seer(1, 28).until("dawn.wake", 2).play()
    assert table.said.count("turn.nudge") == 2


def test_the_times_outlast_a_resume():
    whole = dead_seer(3, 15).until("dawn.wake", 2).play()
    dead_seer(3, 15).until("night.later").play()
    again = Table(scripted()).until("dawn.wake").resume(latest_game())
    expected = seconds(whole, "seer.check", "seer.sleep", 2)
    assert seconds(again, "seer.check", "seer.sleep") == pytest.approx(expected, abs=0.01)


def test_a_dying_players_secret_answer_is_never_brisk():
    def heard(delay):
        deal = DEAL.replace("guard", "hunter")
        table = Table(scripted(wolves_kill=[6]), deal=deal, rules="extended", night_turns="brisk")
        table.on("death.shoot.veiled", lambda: table.press("00#", after=delay))
        return table.until("death.no_shot").play().heard

    assert heard(1) == heard(9)
