"""The pack's picks on phones."""

import pytest

from narrator.saving.folder import latest_game
from narrator.saving.journal import Journal
from tests.support.acts import target
from tests.support.night import dawn, night, on_phone, shown
from tests.support.night_phones import NINE, RecordedTable
from tests.support.table import Paused, Table, scripted

LONE = "werewolf,seer,witch,villager,villager,villager"


def picking(*picks, deal=NINE, **settings):
    table = RecordedTable(scripted(), deal, **settings)
    table.silent = {1, 2}
    return table.on("wolves.kill", table.picks(*picks)).on("together.first", table.picks(*picks))


def test_each_wolf_sees_his_own_pick_and_who_picked_what():
    table = dawn(picking((1, 7), (2, "pass"), (1, 8), (2, 8)))
    for seat, picks in ((1, ["", "7", "8"]), (2, ["", "pass", "8"])):
        prompts = list(filter(None, table.given("ask", seat)))
        assert list(dict.fromkeys(prompt.chosen for prompt in prompts)) == picks
        assert all(prompt.stays_open for prompt in prompts)
    assert "Picks so far. Player 1 picked player 7. Player 2 passed." in on_phone(table, 1)[2]
    assert on_phone(table, 2)[-2:] == [
        "Picks so far. Players 1 and 2 picked player 8.",
        "Counted: Player 8.",
    ]
    assert not any(prompt and prompt.stays_open for prompt in table.given("ask", 3))


def test_a_pass_on_the_shared_station_is_counted_in_words():
    assert "Picks so far. One has passed." in shown(night("wolves.kill", "00#"))


@pytest.mark.parametrize(("style", "victim"), [("fixed", 5), ("brisk", 5), ("quick", 4)])
def test_a_lone_wolf_can_pick_again_unless_turns_are_quick(style, victim):
    on_keys = night("wolves.kill", "04#05#", deal=LONE, night_turns=style)
    by_phone = dawn(picking((1, 4), (1, 5), deal=LONE, night_turns=style))
    assert target(on_keys.state, "attack") == target(by_phone.state, "attack") == victim


def test_a_lone_wolf_can_pick_again_while_he_holds_the_station():
    table = Table(scripted(), deal=LONE, station="round")
    table.in_laps = {1: ["04#05#"]}
    assert target(dawn(table).state, "attack") == 5


@pytest.mark.parametrize("kind", ["called", "together"])
def test_the_pack_has_time_to_read_how_a_lot_fell_and_keeps_it(kind):
    table = dawn(picking((1, 7), (2, 8), night=kind))
    victim = target(table.state, "attack")
    for seat in (1, 2):
        calls = [call for call in table.sent_to(seat) if call[1] in ("show", "clear")]
        told = next(c for c in calls if c[3] and c[3].text == f"By lot: Player {victim}.")
        assert calls[calls.index(told) + 1][0] - told[0] >= 2.99
        assert table.nights_of(seat)["Night 1"] == [
            f"The pack chose player {victim}.",
            "The picks were tied, so that was drawn by lot.",
        ]


@pytest.mark.parametrize("kind", ["called", "together"])
@pytest.mark.parametrize("style", ["fixed", "brisk"])
def test_nobody_else_can_tell_that_there_was_a_lot(kind, style):
    tied, agreed = (dawn(picking((1, 7), (2, s), night=kind, night_turns=style)) for s in (8, 7))
    assert (tied.heard, tied.sent_to(9)) == (agreed.heard, agreed.sent_to(9))


def killed_while_picking(kind):
    def kill():
        raise Paused

    table = picking((1, 7), night=kind)
    note = table.phones.show

    def show(seat, line):
        note(seat, line)
        if "picked" in line.text:
            table.clock.post(kill, 0.1)

    table.phones.show = show
    table.play().session.close()
    return latest_game()


@pytest.mark.parametrize(
    ("before", "after"), [("called", "called"), ("together", "together"), ("together", "called")]
)
def test_a_pick_outlasts_a_restart(before, after):
    journal, table = killed_while_picking(before), picking(night=before)
    if after != before:
        table.phones.asleep.add(9)
    table.until("dawn.wake").resume(journal)
    assert ("wolves.wake" in table.said) == (after == "called")
    assert target(table.state, "attack") == 7
    assert "Picks so far. Player 1 picked player 7." in on_phone(table, 2)


def test_a_wolf_can_change_his_pick_after_a_restart_in_a_lap():
    table = Table(scripted(), deal=NINE, station="round")
    table.in_laps = {1: ["07#"]}
    table.until("station.call", 11).play().session.close()
    again = Table(scripted())
    again.in_laps, again.night_delay = {1: ["08#"], 2: ["08#"]}, 5
    again.until("dawn.wake").resume(latest_game())
    assert any("Player 1 picked player 7" in text for text in shown(again))
    assert target(again.state, "attack") == 8


def test_saving_picks_on_a_slow_disk_makes_no_turn_longer(monkeypatch):
    def heard(*picks):
        table = picking(*picks, night_turns="fixed")

        def slowly(*arguments, **keywords):
            table.clock.time += 0.1
            return write(*arguments, **keywords)

        monkeypatch.setattr(Journal, "write", slowly)
        return dawn(table).heard

    write = Journal.write
    assert heard((1, 7), (2, 8), (1, 8)) == heard()
