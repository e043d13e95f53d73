"""A deal that goes wrong, a player who does not come, and a night that is interrupted."""

import pytest

from narrator.saving.folder import latest_game, saved_games
from narrator.saving.session import peek
from narrator.table.evening import Evening
from narrator.table.events import Fault, Mended, Suspended
from tests.support.acts import target
from tests.support.day import after, day, says
from tests.support.night import DEAL, KEYED_CARDS, dawn, night, shown
from tests.support.table import Table, scripted
from tests.support.together import TableWithPhones, together

NINE = "werewolf,werewolf,seer,witch,guard,hunter,villager,villager,villager"
MOVED = "villager,guard,werewolf,villager,hunter,witch,seer,werewolf,villager"
NO_SEER = ["1 2 3", "pass", 5, 6]


def without_seer(**settings):
    policy = scripted(deal_seats=[*NO_SEER, *NO_SEER, *KEYED_CARDS])
    return Table(policy, roles=DEAL, deal="cards", **settings)


def without_nine(**settings):
    table = Table(scripted(), players=9, **settings)
    return table.on("station.call", *[None] * 8, "").on("station.call_again", "")


# The deal


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("keys", "deals"), [("1#", 1), ("0#", 1), ("2#", 2)])
def test_cards_that_do_not_add_up_twice_can_be_dealt_again(keys, deals, language):
    table = dawn(without_seer(language=language).on("menu.list", keys))
    assert (table.said.count("deal.mismatch"), table.said.count("deal.cards")) == (1, deals)
    assert table.state.roles[4].id == "seer"
    assert len(saved_games()) == 1


@pytest.mark.parametrize("by_voice", [False, True])
def test_a_table_of_eight_gets_back_to_the_set_up(by_voice):
    table = without_nine()
    steps = says(table, "go back to set up", "number of players") if by_voice else ("3#", "3#")
    dawn(table.on("menu.list", *steps).on("setup.players", "8#"))
    assert "Player 9 has not answered." in table.text
    assert [len(peek(path).setup.roles) for path in saved_games()] == [8]


def test_a_new_deal_goes_into_the_file_that_the_host_named(tmp_path):
    table = without_nine().on("menu.list", "2#")
    table.evening = Evening(table.room, table.sources, tmp_path / "friday.jsonl")
    assert dawn(table).session.journal.path == tmp_path / "friday.jsonl"
    assert (table.said.count("deal.box"), latest_game()) == (2, None)


def test_a_resumed_deal_can_be_given_up_too():
    without_nine().until("station.call", 3).play()
    again = Table(scripted()).on("station.call", "5#").on("station.call_again", "5#")
    again.on("menu.list", "2#").until("dawn.wake").resume(latest_game())
    assert (again.state.players, len(saved_games())) == (9, 1)


def test_the_roles_of_a_deal_that_was_given_up_leave_the_phones():
    table = TableWithPhones(scripted(), [1], players=9).on("station.call", "99#")
    table.on("command.paused", "*").on("menu.list", "19#").on("deal.give_up", "1#")
    table.until("menu.list", 2).play()
    assert table.phones.secrets[1] == []


def test_a_practice_whose_deal_fails_leads_back_to_the_set_up():
    table = without_nine().on("setup.ready", "0#").on("practice.offer", "1#")
    dawn(table.on("menu.list", "1#", "3#"))
    assert after(table, "practice.over", 1) == ["setup.ready"]
    assert "practice.reveal" not in table.said


def test_a_night_can_go_on_without_a_player_who_does_not_come():
    table = Table(scripted(wolves_kill=9), deal=DEAL, station="round")
    table.on("station.call", *[None] * 16, "").on("station.call_again", "")
    assert target(dawn(table.on("menu.list", "2#")).state, "attack") == 9
    assert after(table, "menu.list", 2) == ["station.close_eyes", "station.call"]


# A pause

PAUSE = ["pause.asked", "pause.sit_back", "pause.open_eyes", "command.paused", "station.close_eyes"]


@pytest.mark.parametrize("style", ["brisk", "fixed", "quick"])
@pytest.mark.parametrize("keys", ["99#", "0599#", "９９#"])
def test_a_pause_hands_the_turn_back_afresh(keys, style):
    table = night("seer.check", keys, "01#", night_turns=style)
    assert after(table, "seer.check", 7) == [*PAUSE, "seer.wake", "seer.check"]
    assert target(table.state, "check") == 1


def test_a_confirmed_check_stands_through_a_pause():
    table = night("seer.check", "01#99#", "02#")
    assert target(table.state, "check") == 1
    assert shown(table).count("Player 1 is a wolf.") == 2


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("witch.save", {}),
        ("wolves.kill", {}),
        ("station.phones_news", {"station": "round"}),
        ("together.next", {"night": "together"}),
    ],
)
def test_no_station_shows_anything_during_a_pause(line, settings):
    seats = range(1, 11) if "night" in settings else (1, 5)
    table = TableWithPhones(scripted(wolves_kill=9, witch_save="yes"), seats, deal=DEAL, **settings)
    seen = []

    def look():
        phones = table.phones
        seen.append([*table.outputs["screen"].showing, *phones.showing.values()])
        seen.append([prompt for prompt in phones.asking.values() if prompt])

    table.on(line, lambda: table.press("99#", after=0.1)).on("pause.asked", look)
    assert target(dawn(table).state, "save") == 9
    assert seen == [[], []]


def test_a_wave_on_phones_asks_again_only_those_who_had_not_answered():
    table = together(scripted(seer_check=1), DEAL)
    table.delays[4] = 8
    dawn(table.on("together.first", lambda: table.press("99#", after=3)))
    asked = [seat for seat, _ in table.prompts]
    assert (asked.count(4), target(table.state, "check")) == (asked.count(7) + 1, 1)
    assert "station.close_eyes" not in table.said


def test_a_holder_is_called_again_after_a_pause():
    table = Table(scripted(), deal=DEAL, station="round")
    table.in_laps[4] = ["99#", "01#"]
    assert target(dawn(table).state, "check") == 1
    assert after(table, "command.paused", 2) == ["station.close_eyes", "station.call"]


def test_a_dying_player_has_the_room_look_away_again_after_a_pause():
    table = Table(scripted(wolves_kill=6), deal=NINE, rules="extended")
    table.on("death.shoot.veiled", "99#", "07#").until("death.shot").play()
    assert after(table, "command.paused", 2) == ["station.look_away", "death.shoot.veiled"]


def test_a_pause_that_is_asked_for_as_the_night_ends_is_taken_by_day():
    table = Table(scripted(), deal=DEAL)
    table.on("seer.check", lambda: (table.press("01#"), table.press("99#", after=5)))
    table.until("ask.sheriff.candidates").play()
    assert table.said.index("dawn.wake") < table.said.index("command.paused")


@pytest.mark.parametrize("station", ["keypad", "pad:1", "pad:2"])
@pytest.mark.parametrize("settings", [{}, {"outputs": ("speech", "pulses"), "console": False}])
def test_a_pause_sounds_the_same_in_a_live_turn_and_in_a_decoy(station, settings):
    def heard(deal, keyed):
        # Seat 3 dies first: the Seer in one game, a wolf in the other.
        table = Table(scripted(wolves_kill=[3]), deal=deal, rules="extended", **settings)

        def pause():
            table.press(keyed, after=1)
            if keyed:
                table.clock.post(Fault("stuck_key"), 1)
            table.press("99#", station, 3)

        questions = ("*3#", "*16#3#", "*16#5#", "*1#", "d")
        table.give_pads(2).on("seer.check", None, pause).on("command.paused", *questions)
        table.on("menu.list", *[""] * 6).on("refused.no_undo", "#")
        return table.until("dawn.wake", 2).play().heard

    decoy = heard(NINE, "")
    assert decoy == heard(MOVED, "01#") == heard(MOVED, "01")
    assert "whose_turn.secret" in [entry[2] for entry in decoy if entry[1] == "say"]


# A suspension, and faults


def test_a_suspension_gives_the_wolves_their_turn_again():
    table = night("wolves.kill", Suspended(), "09#")
    lines = ["pause.suspended", "station.close_eyes", "wolves.wake", "wolves.kill"]
    assert (after(table, "wolves.kill", 4), target(table.state, "attack")) == (lines, 9)


def test_a_suspension_while_a_role_is_woken_shows_nothing_until_eyes_are_closed_again():
    table, seen = Table(scripted(wolves_kill=9), deal=DEAL), []
    hear = table.hear

    def suspend(kind, *what):
        hear(kind, *what)
        if what[:1] == ("witch.wake",) and "pause.suspended" not in table.said:
            table.clock.post(Suspended())
        if what[:1] == ("pause.suspended",):
            seen.extend(shown(table))

    table.hear = suspend
    assert "Player 9 was attacked." in shown(dawn(table))
    assert seen
    assert "Player 9 was attacked." not in seen


def test_a_speech_goes_on_after_a_suspension():
    table = day().on("ask.speech", Suspended()).on("speech.go_on", "").until("timer.up").play()
    assert after(table, "ask.speech", 3) == ["pause.suspended", "speech.go_on", "timer.warning"]
    assert table.time_of("timer.up") - table.time_of("speech.go_on") > 88


def test_a_second_fault_is_told_during_the_wait_for_keys():
    table = Table(scripted(), ("speech",), False, deal=DEAL)
    table.devices.keys_work = lambda: "keypad" not in table.room.notices.broken

    def fail():
        table.clock.post(Fault("keypad"))
        table.clock.post(Fault("microphone"), 20)
        table.clock.post(Mended("keypad"), 500)

    dawn(table.on("seer.check", fail))
    assert table.time_of("fault.microphone") - table.time_of("fault.keypad") == pytest.approx(20)
