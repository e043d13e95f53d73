import pytest

from narrator.saving.folder import latest_game
from narrator.script.pulses import PULSE_SECONDS
from narrator.table.events import Fault, Mended
from tests.support.acts import last_act, named_causes, target
from tests.support.night import DEAL, night, shown
from tests.support.table import Table, scripted


@pytest.mark.parametrize("keys", ["09#", "9#", "08*09#", "98#09#", "04#09#", "player 9#", "９#"])
def test_a_choice_can_be_mended_until_it_is_confirmed(keys):
    table = Table(scripted(), deal=DEAL)
    table.on("seer.check", lambda: table.press(keys, "terminal")).until("dawn.wake").play()
    assert target(table.state, "check") == 9
    assert shown(table)[-2:] == ["Confirmed: Player 9.", "Player 9 is good."]


def test_a_result_locks_its_choice():
    table = night("seer.check", "09#01#")
    assert "Player 1 is a wolf." not in shown(table)


def test_keys_pressed_on_hearing_the_call_count():
    table = Table(scripted(), deal=DEAL).on("guard.wake", "07#").on("guard.protect", "")
    assert target(table.until("dawn.wake").play().state, "protect") == 7


def test_a_late_yes_to_the_antidote_poisons_nobody():
    table = Table(scripted(wolves_kill=9), deal=DEAL, night_turns="fixed").on("witch.poison", "")
    table.on("witch.save", lambda: table.press("01#", after=19))
    table.until("dawn.wake").play()
    assert table.time_of("witch.poison") < table.time_of("hint.night.witch.save") + 22
    assert named_causes(table.state.doomed) == {9: ("wolves",)}


def test_the_most_picked_seat_is_the_victim():
    table = night("wolves.kill", "07#08#08#")
    assert target(table.state, "attack") == 8
    assert "Picks so far. Player 8 has 2. Player 7 has 1." in shown(table)


def test_a_wolf_can_change_the_shared_tally_but_not_stuff_it():
    assert target(night("wolves.kill", "07#07#07#08#08#").state, "attack") == 8


def test_a_tie_among_the_wolves_is_drawn_by_lot():
    victims = {
        target(night("wolves.kill", "07#08#", seed=seed).state, "attack") for seed in range(8)
    }
    assert victims == {7, 8}


def test_a_compulsory_choice_is_drawn_by_lot():
    table = night("cupid.lovers", "", deal=DEAL.replace("guard", "cupid"))
    assert len(set(last_act(table.state, "bind").landed)) == 2


@pytest.mark.parametrize(
    ("keys", "gift"), [("0701#", "check"), ("0703#", "gun"), ("7 poison#", "poison")]
)
def test_the_merchant_keys_a_seat_and_a_gift(keys, gift):
    table = Table(scripted(), deal=DEAL.replace("guard", "merchant"))
    table.on("merchant.gift", lambda: table.press(keys, "terminal")).until("dawn.wake").play()
    assert (target(table.state, "gift"), last_act(table.state, "gift").gift) == (7, gift)
    assert sum(text.startswith("You have a gift") for text in shown(table)) == 1


def test_a_station_that_goes_round_counts_only_the_role_and_tells_only_him():
    table = Table(scripted(), deal=DEAL, station="round")
    table.in_laps = {seat: [f"{11 - seat:02}#"] for seat in range(1, 11)}
    table.until("dawn.wake").play()
    assert target(table.state, "check") == 7
    assert [seat for seat, line in table.shown_to if line.id == "seer.result"] == [4]
    assert "seer.wake" not in table.said


def test_only_the_awake_seats_pad_counts():
    table = Table(scripted(), deal=DEAL)
    table.give_pads(4)
    table.on("seer.check", lambda: (table.press("08#", "pad:1"), table.press("09#", "pad:4", 1)))
    assert target(table.until("dawn.wake").play().state, "check") == 9


def test_a_pad_that_is_pulled_gives_the_turn_again():
    table = Table(scripted(), deal=DEAL).on("seer.check", Fault("number_pad"), "01#")
    table.until("dawn.wake").play()
    assert "fault.number_pad" in table.said
    assert target(table.state, "check") == 1


def test_blind_play_doubles_turns_and_echoes_keys_in_the_earpiece():
    def seer_seconds(table):
        return table.time_of("seer.sleep") - table.time_of("seer.check")

    usual = night("seer.check", "09#", outputs=("speech",), night_turns="fixed")
    blind = night("seer.check", "09#", outputs=("speech",), night_turns="fixed", blind=True)
    assert seer_seconds(blind) > 1.8 * seer_seconds(usual)
    assert shown(blind, "speech")[-4:-2] == ["0", "Player 9. Press OK."]
    assert "0" not in shown(usual, "speech")


@pytest.mark.parametrize("side", ["0", "1"])
@pytest.mark.parametrize(("seat", "is_wolf"), [(1, True), (9, False)])
def test_the_coin_names_the_same_side_for_a_wolf(side, seat, is_wolf):
    table = Table(scripted(seer_check=seat, deal_seats=["1 2 3", 4, 5, 6]), (), deal=DEAL)
    table.on("coin.ask.seer.check", f"{side}#").until("seer.sleep").play()
    assert (table.said[-2] == {"1": "coin.heads", "0": "coin.tails"}[side]) == is_wolf


def test_a_restart_buys_the_witch_no_second_guess():
    first = Table(scripted(wolves_kill=9, deal_seats=["1 2 3", 4, 5, 6]), (), deal=DEAL)
    first.on("coin.guess", "08#").on("coin.ask.witch.save", "1#").until("coin.tails").play()
    again = Table(scripted(), ()).on("coin.guess", "09#").on("coin.ask.witch.save", "1#")
    again.until("witch.sleep").resume(latest_game())
    assert "coin.tails" in again.said


def test_a_restart_shows_the_seer_his_result_again_and_asks_nothing():
    Table(scripted(seer_check=1), deal=DEAL).until("seer.sleep").play()
    again = Table(scripted()).on("seer.check", "09#").until("dawn.wake")
    again.resume(latest_game())
    assert "Player 1 is a wolf." in shown(again)
    assert target(again.state, "check") == 1


def test_without_its_earpiece_a_table_may_go_on_with_the_coin():
    table = Table(scripted(seer_check=1), ("speech",), False, deal=DEAL)
    table.on("seer.check", lambda: table.pull("speech", "earpiece", 9999)).on("station.lost", "99#")
    table.on("coin.ask.seer.check", "1#").until("seer.sleep").play()
    assert table.said[-2] == "coin.heads"


def test_a_box_waits_for_its_speaker_and_says_the_line_again():
    table = Table(scripted(), ("speech",), False, deal=DEAL)

    def set_working(working):
        table.loudspeaker.working = working
        table.clock.post(Mended("speaker") if working else Fault("speaker"))

    table.on(
        "guard.protect",
        lambda: (set_working(False), table.clock.post(lambda: set_working(True), 99)),
    )
    table.until("dawn.wake").play()
    assert table.time_of("wolves.wake") > table.time_of("guard.protect") + 99
    assert table.said[table.said.index("fault.speaker") :][1:3] == ["mended.speaker", "turn.again"]


def test_a_seat_begun_during_the_question_is_refused_rather_than_misread():
    table = Table(scripted(), deal=DEAL + ",villager,villager").on("witch.poison", "2#")
    say = table.loudspeaker.say
    table.loudspeaker.say = lambda line: (say(line), line.id == "witch.poison" and table.press("1"))
    table.until("dawn.wake").play()
    assert target(table.state, "poison") is None
    assert "I did not understand that." in shown(table)


@pytest.mark.parametrize(("others", "least", "most"), [(False, 500, 520), (True, 30, 50)])
def test_a_turn_waits_for_its_keys_and_for_ever_if_there_are_no_others(others, least, most):
    table = Table(scripted(), ("speech",), False, deal=DEAL)
    table.devices.keys_work = lambda: others or "keypad" not in table.room.notices.broken

    def unplug():
        table.clock.post(Fault("keypad"))
        table.clock.post(Mended("keypad"), 500)

    table.on("seer.check", unplug, "01#").until("dawn.wake").play()
    assert least <= table.time_of("turn.again") - table.time_of("seer.check") < most
    assert target(table.state, "check") == 1


def pulsed_seats(table):
    """By the seat that held the motor, the seats that it pulsed."""
    motor, by_holder = table.outputs["pulses"], {}
    show = motor.show

    def noted(line):
        by_holder.setdefault(table.holder, []).extend(line.sign.seats)
        show(line)

    motor.show = noted
    return by_holder


def motor_passed_round(deal, seats):
    policy = scripted(deal_seats=seats)
    return Table(policy, ("pulses",), False, deal=deal + ",villager" * 5, station="round")


def test_a_motor_that_is_passed_round_tells_each_wolf_the_rest_of_the_pack():
    table = motor_passed_round("werewolf,wolf_king,werewolf", ["1 3", 2])
    told = pulsed_seats(table)
    table.until("dawn.wake").play()
    assert told == {1: [2, 3], 2: [1, 3], 3: [1, 2], 4: [], 5: [], 6: [], 7: [], 8: []}
    pulses = [entry[0] for entry in table.heard if entry[1] == "pulses"]
    assert len(pulses) == 2 * 8
    assert pulses[2] - pulses[0] > 2 * PULSE_SECONDS


def test_a_motor_that_is_passed_round_tells_the_brothers_of_each_other():
    table = motor_passed_round("lil_wolf,elder_wolf", [2, 1])
    told = pulsed_seats(table)
    table.until("dawn.wake").play()
    assert {holder: seats for holder, seats in told.items() if seats} == {1: [2], 2: [1]}


def test_the_pack_is_pulsed_again_only_if_it_can_grow():
    def second_night(deal, seats, **answers):
        table = motor_passed_round(deal, seats)
        table.policy = scripted(deal_seats=seats, **answers)
        told = pulsed_seats(table)
        table.on("night.later", told.clear).until("dawn.wake", 2).play()
        return {holder: seats for holder, seats in told.items() if seats}

    assert second_night("werewolf,wolf_king", [1, 2]) == {}
    turned = second_night(
        "werewolf,wolf_king,feral_child", [1, 2, 3], feral_child_model=1, wolves_kill=[1]
    )
    assert turned == {2: [3], 3: [2]}
