import pytest

from narrator.devices.stations.private_lines import PrivateLines
from narrator.script.lines import Sign
from tests.support.acts import target
from tests.support.day import says
from tests.support.table import Table, scripted

DEAL = "werewolf,werewolf,seer,witch,cupid,villager,villager,villager,villager,villager"


def texts(table, medium="speech"):
    return [line.text for line in table.outputs[medium].lines]


@pytest.mark.parametrize(
    ("keys", "station"), [("a", "keypad"), ("*", "pad:1"), ("repeat#", "terminal")]
)
@pytest.mark.parametrize("style", ["fixed", "brisk"])
def test_the_repeat_key_tells_the_witch_the_victim_again_and_the_room_nothing(keys, station, style):
    def night(repeats):
        outputs, policy = ("speech", "pulses"), scripted(wolves_kill=9)
        table = Table(policy, outputs, deal=DEAL, blind=True, night_turns=style)
        table.on(
            "witch.save",
            lambda: (table.press(keys * repeats, station, 5), table.press("1#", after=9)),
        )
        return table.until("dawn.wake").play()

    table = night(repeats=1)
    assert "Player 9 was attacked. Key 1 for yes, or 0 for no, then OK." in texts(table)
    assert "That does not answer this question." not in texts(table)
    assert target(table.state, "save") == 9
    assert table.heard == night(repeats=0).heard


def test_the_seer_can_hear_his_result_again_in_mandarin():
    table = Table(scripted(), ("speech",), deal=DEAL, language="zh")
    table.on("seer.check", lambda: (table.press("01#", after=1), table.press("a", after=4)))
    *_, result, again = table.until("dawn.wake").play().outputs["speech"].lines
    assert (result.id, again.id, again.text) == ("seer.result", "again", result.text)


def test_a_holder_of_the_station_hears_again_only_his_own_secret():
    table = Table(scripted(), ("speech",), deal=DEAL.replace("cupid", "guard"), station="round")
    table.in_laps = {2: ["a09#"], 3: ["a00#"]}
    table.until("dawn.wake").play()
    again = {seat: line.text for seat, line in table.shown_to if line.id == "again"}
    assert again[2].startswith("The pack is players 1 and 2. Choose your victim.")
    assert again[3].startswith("Whom will you check?")


def test_each_wolf_learns_the_pack_at_the_deal_and_takes_no_longer_than_anybody():
    table = Table(scripted(), ("speech",), deal=DEAL).until("night.first").play()
    assert texts(table).count("The pack is players 1 and 2.") == 2
    calls = [table.time_of("station.call", nth) for nth in (1, 2, 8, 9)]
    assert calls[1] - calls[0] == pytest.approx(calls[3] - calls[2], abs=0.01)


def test_a_wolf_outside_the_pack_is_told_nothing_of_it_at_the_deal():
    deal = DEAL.replace("cupid", "gargoyle")
    table = Table(scripted(), deal=deal).until("night.first").play()
    assert [told.id for told in table.session.game.secrets_by_night(5)[0]] == ["role"]
    assert table.session.game.secrets_by_night(1)[0][-1].value == (1, 2)


def test_the_lovers_are_given_time_to_see_each_other():
    table = Table(scripted(), deal=DEAL).until("dawn.wake").play()
    assert table.time_of("cupid.part") - table.time_of("cupid.meet") > 4 + 3


def reminded(seat, deal=DEAL, **settings):
    policy = scripted(seer_check=[1, 6], deal_seats=["1 2", 3, 4, 5], cupid_lovers="7 8")
    table = Table(policy, deal=deal, sheriff=False, reveal_roles=False, **settings)
    table.on("vote.result", None, *says(table, "moderator, what is my role?"))
    table.on("menu.which_seat", f"{seat}#")
    table.on("station.look_away", table.outputs["screen"].lines.clear)
    return table.until("night.later", 2).play()


def test_by_day_a_player_is_told_all_his_secrets_night_by_night():
    role, *nights = texts(reminded(3), "screen")
    assert role.startswith("You are the Seer.")
    assert nights == ["Night 1.", "Player 1 is a wolf.", "Night 2.", "Player 6 is good."]


def test_with_real_cards_he_is_told_the_nights_alone():
    table = Table(deal="cards", players=7, sheriff=False)
    table.on("ask.speech", "*").on("menu.list", "11#").on("menu.which_seat", "4#")
    table.on("station.look_away", table.outputs["screen"].lines.clear)
    assert texts(table.until("vote.result").play(), "screen")[0] == "Night 1."


def test_the_room_cannot_tell_whether_he_has_any_secrets():
    moved = DEAL.replace("seer,witch,cupid,villager", "villager,witch,cupid,seer")
    outputs = ("screen", "pulses")
    with_none = reminded(3, moved, outputs=outputs)
    assert texts(with_none, "screen")[-1] == "You were told nothing."
    assert with_none.heard == reminded(3, outputs=outputs).heard


def test_no_tick_stands_beside_the_wolfs_head():
    table, screen = Table(scripted(seer_check=1), deal=DEAL), PrivateLines()
    table.on("seer.wake", table.outputs["screen"].lines.clear).until("dawn.wake").play()
    for line in table.outputs["screen"].lines:
        screen = screen.with_line(line)
    assert (screen.secret, screen.entry) == (Sign("wolf"), Sign(seats=(1,)))
