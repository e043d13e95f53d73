"""A station that goes round, and a table that answers together."""

from collections import Counter

import pytest

from narrator.saving.folder import latest_game
from tests.support.acts import named_causes, target
from tests.support.command import narrator
from tests.support.table import Table, scripted
from tests.support.together import TableWithPhones, together

NINE = "werewolf,werewolf,seer,witch,guard,hunter,villager,villager,villager"
MOVED = "villager,guard,werewolf,villager,hunter,witch,seer,werewolf,villager"


def night_lines(table):
    said = table.said
    return said[said.index("night.first") : said.index("dawn.wake")]


def prompts_of(table, seat):
    return [line.text for to, line in table.shown_to if to == seat and line.id == "prompt"]


def test_the_station_makes_one_lap_for_each_wave():
    table = Table(scripted(wolves_kill=9), deal=NINE, station="round").until("dawn.wake").play()
    assert Counter(night_lines(table)) == {"night.first": 1, "station.round": 2, "station.call": 18}
    assert "This round is for the Guard, the Werewolves and the Seer." in table.text
    assert [text.partition("?")[0] for text in prompts_of(table, 4)] == [
        *("Whom do you suspect", "Will you use your antidote", "Will you poison anyone")
    ]
    assert [text.partition("?")[0] for text in prompts_of(table, 7)] == [
        *("Whom do you suspect", "Will the wolves win", "Whom do you trust")
    ]


def test_a_wolf_is_shown_the_picks_so_far_and_the_most_picks_win():
    deal = NINE.replace("hunter", "werewolf")
    table = Table(scripted(), deal=deal, station="round")
    table.in_laps = {1: ["07#"], 2: ["08#"], 6: ["08#"]}
    assert target(table.until("dawn.wake").play().state, "attack") == 8
    assert "Picks so far. Player 1 picked player 7." in prompts_of(table, 2)[0]
    assert not [line for seat, line in table.shown_to if seat == 3 and "Picks" in line.text]


@pytest.mark.parametrize(("style", "late"), [("fixed", 10.8), ("brisk", 31.5)])
def test_a_late_yes_to_the_antidote_poisons_nobody_in_a_lap(style, late):
    table = Table(scripted(wolves_kill=9), deal=NINE, station="round", night_turns=style)
    table.in_laps, see = {4: ["00#", "", ""]}, table.devices.show

    def dither(line):
        see(line)
        if "antidote" in line.text:
            table.press("1#", after=late)

    table.devices.show = dither
    assert named_causes(table.until("dawn.wake").play().state.doomed) == {9: ("wolves",)}


def test_a_lap_goes_on_from_the_same_question_after_a_fault():
    table = Table(scripted(wolves_kill=9, witch_poison=1), ("speech",), deal=NINE, station="round")
    see, pulled = table.devices.show, []

    def pull_once(line):
        if "poison anyone" in line.text and not pulled:
            pulled.append(table.pull("speech", "earpiece", 40))
        see(line)

    table.devices.show = pull_once
    assert sorted(table.until("dawn.wake").play().state.doomed) == [1, 9]
    assert table.said.count("turn.again") == 1


def test_without_its_earpiece_a_lap_gives_way_to_a_called_night_that_keeps_the_answers():
    table = Table(scripted(wolves_kill=9, seer_check=1), ("speech",), deal=NINE, station="round")
    table.on("station.round", None, lambda: table.pull("speech", "earpiece", 9999))
    table.on("station.lost", "99#").on("seer.check", "07#").until("dawn.wake").play()
    assert {"witch.wake", "coin.guess"} <= set(table.said)
    assert (target(table.state, "attack"), target(table.state, "check")) == (9, 1)


def test_a_motor_alone_has_the_questions_read_out_and_takes_any_keys():
    policy = scripted(deal_seats=["1 2", 3, 4, 6, 5], wolves_kill=9, witch_save="yes")
    table = Table(policy, ("pulses",), False, deal=NINE, station="round")
    table.in_laps = {7: ["77#", "77#", "77#"]}
    table.until("dawn.wake").play()
    assert {"witch.save", "witch.poison", "station.key_anyway"} <= set(night_lines(table))
    assert table.said.count("station.next") == 9
    assert "turn.nudge" not in table.said
    assert target(table.state, "save") == 9


@pytest.mark.parametrize("language", ["en", "zh"])
def test_together_everybody_answers_as_often_and_no_role_is_called(language):
    policy = scripted(wolves_kill=9, seer_check=1)
    table = together(policy, NINE, language=language).until("dawn.wake").play()
    assert table.said[-3:] == ["together.first", "together.next", "dawn.wake"]
    assert Counter(seat for seat, _ in table.prompts) == dict.fromkeys(range(1, 10), 3)
    assert [seat for seat, line in table.shown_to if line.id == "seer.result"] == [3]
    assert list(table.state.doomed) == [9]
    assert len(table.phones.secrets[3]) == 3  # These are his role, his check and its result.


def test_together_waits_for_the_slowest_and_passes_for_one_who_never_answers():
    table = together(scripted(wolves_kill=9, seer_check=1), NINE)
    table.delays = {3: 12, 5: 9999}
    table.until("dawn.wake").play()
    assert (target(table.state, "check"), target(table.state, "protect")) == (1, None)
    assert table.said.count("turn.nudge") == 2


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("rules", "delay"), [("extended", 4), ("classic", 1.5)])
def test_twins_sound_and_look_alike_together(rules, delay, language):
    def game(deal, delay, **answers):
        table = together(scripted(**answers), deal, rules=rules, language=language)
        table.night_delay = delay
        table.until("dawn.wake", 3).play()
        shapes = sorted((seat, bool(prompt.seats)) for seat, prompt in table.prompts)
        return table.heard, shapes, {seat for seat, _ in table.shown_to}

    victim = 3 if rules == "extended" else 9  # Where roles are shown, a Villager has to die.
    one = game(NINE, 1.5, wolves_kill=[victim, 7], seer_check=1, witch_save=["no", "yes"])
    assert one == game(MOVED, delay, wolves_kill=[victim], seer_check=2, guard_protect=[1, 2])


def test_brisk_laps_sound_alike_when_everybody_is_as_quick():
    def heard(deal, **answers):
        table = Table(scripted(**answers), deal=deal, station="round")
        return table.until("dawn.wake", 3).play().heard

    assert heard(NINE, wolves_kill=[9, 7], witch_save=["no", "yes"]) == heard(
        MOVED, wolves_kill=[9]
    )


def test_the_story_and_the_recap_tell_whom_the_table_suspected():
    table = together(scripted(wolves_kill=[9, 8, 7, 5, 4]), NINE).on("setup.after", "1#")
    table.opinions = {6: 2, 7: 2, 8: 2, 9: 1}
    told = "Players 6, 7 and 8 suspected player 2.\nPlayer 9 suspected player 1.\n"
    assert told in table.play().text
    assert told in narrator("recap", latest_game()).out


def test_together_is_offered_once_when_every_seat_has_a_phone():
    def offers(seats, **settings):
        table = TableWithPhones(scripted(), seats, deal=NINE, **settings).on("setup.together", "1#")
        said = table.until("dawn.wake").play().said
        return said.count("setup.together"), "together.first" in said

    assert offers(range(1, 10)) == (1, True)
    assert offers(range(1, 9)) == offers(range(1, 10), night="called") == (0, False)


def test_a_phone_that_sleeps_is_waited_for_and_one_that_stays_away_brings_a_called_night():
    def first_night(asleep_for):
        table = together(scripted(), NINE)
        table.on("station.phones_role", lambda: table.phones.asleep.add(4))
        say = table.loudspeaker.say

        def wake_later(line):
            if line.id == "together.missing":
                table.clock.post(table.phones.asleep.clear, asleep_for)
            say(line)

        table.loudspeaker.say = wake_later
        return [line for line in table.until("dawn.wake").play().said if line != "scene.opening"]

    assert first_night(10)[-4:-2] == ["together.missing", "together.first"]
    assert {"together.called", "night.first", "seer.wake"} <= set(first_night(999))


def test_the_kind_of_night_and_its_turns_can_be_set_from_the_menu():
    table = together(scripted(), NINE, night="called").on("setup.ready", "*")
    table.on("menu.list", "15#", "3#", "16#", "2#", "0#").until("dawn.wake").play()
    assert {"together.first", "turn.warning"} <= set(table.said)
