"""Phones that are asleep or not yet back, and a box at which nothing can be keyed."""

import pytest

from narrator.saving.folder import latest_game
from narrator.table.events import PauseWanted, Tapped
from tests.support.acts import target
from tests.support.night import dawn, on_phone, shown
from tests.support.night_phones import BARE_BOX, MOVED, NINE, RecordedTable
from tests.support.table import CALLS, scripted

CUPID = NINE.replace("guard", "cupid")


def restarted(asleep, deal=NINE, at="wolves.kill", **settings):
    """Returns the table that is to resume the game, and its journal."""
    RecordedTable(scripted(), deal, **settings).until(at).play().session.close()
    table = RecordedTable(scripted(wolves_kill=9), deal, **settings)
    table.phones.asleep = set(asleep)
    return table, latest_game()


def waited(table, line="wolves.wake"):
    return table.time_of(line) - table.time_of("together.missing")


# After a restart


def test_no_turn_starts_until_the_phones_are_back():
    table, journal = restarted({1, 2, 7})
    table.on("together.missing", table.wake_phones(after=40)).until("dawn.wake").resume(journal)
    assert "Players 1, 2 and 7, please wake your phones." in table.text
    assert "I will wait 45 more seconds for players 1, 2 and 7." in table.text
    assert 40 < waited(table) < 47
    assert target(table.state, "attack") == 9
    views = [view.waiting_for for view in table.given("update")]
    assert (1, 2, 7) in views
    assert views[-1] == ()


def test_phones_that_are_back_within_seconds_are_not_named():
    table, journal = restarted(range(1, 10))
    table.on("station.close_eyes", table.wake_phones(after=2)).until("dawn.wake").resume(journal)
    assert "together.missing" not in table.said
    assert target(table.state, "attack") == 9


@pytest.mark.parametrize(("way", "seconds"), [("ok", 7), ("host", 7), ("limit", 60), ("pad", 60)])
def test_the_table_can_go_on_without_a_phone(way, seconds):
    table, journal = restarted({7})

    def on_pad():
        table.room.authority.pad_seats["pad:1"] = 1
        table.press("#", "pad:1")

    ways = {"ok": "#", "host": table.host_skips, "limit": None, "pad": on_pad}
    table.on("together.missing", ways[way]).until("dawn.wake").resume(journal)
    assert waited(table) == pytest.approx(seconds, abs=2)
    assert table.given("ask_host")[-1] is None


def test_the_wait_goes_on_after_a_pause():
    table, journal = restarted({1})
    table.on("together.missing", PauseWanted(), table.wake_phones(after=5))
    table.until("dawn.wake").resume(journal)
    assert table.said.count("together.missing") == 2
    assert target(table.state, "attack") == 9


def test_the_wait_is_the_same_whoever_is_missing_and_for_a_decoy():
    def heard(deal):
        table, journal = restarted({3}, deal, "seer.check", rules="extended")
        table.on("together.missing", table.wake_phones(after=9)).until("dawn.wake").resume(journal)
        return table.heard, table.sent_to(9)

    assert heard(NINE) == heard(MOVED)


def test_a_night_together_waits_once_after_a_restart():
    table, journal = restarted({7}, at="together.next", night="together")
    table.until("dawn.wake").resume(journal)
    assert table.said.count("together.missing") == 1
    assert "witch.wake" in table.said


def test_a_restart_by_day_waits_at_nightfall():
    table, journal = restarted({1, 2}, at="exile.nobody")
    table.on("together.missing", table.wake_phones(after=9)).until("dawn.wake").resume(journal)
    assert 9 < waited(table, "night.later") < 20
    assert target(table.state, "attack") == 9


def test_a_phone_that_falls_asleep_at_night_is_neither_named_nor_waited_for():
    def heard(asleep):
        table = RecordedTable(scripted(), **BARE_BOX)
        return dawn(table.on("night.first", lambda: table.phones.asleep.update(asleep))).heard

    assert heard({7, 8}) == heard(())


def test_a_dying_players_phone_is_waited_for_and_no_keys_are_named():
    table = RecordedTable(scripted(wolves_kill=6, death_shoot=1), rules="extended", sheriff=False)
    table.on("dawn.dead", lambda: table.phones.asleep.add(6))
    table.on("together.missing", table.wake_phones(after=9)).until("death.shot").play()
    assert "pick one now" in table.text


# The deal and the night's news


def asleep_at(line, deal=NINE, **settings):
    table = RecordedTable(scripted(cupid_lovers="4 9"), deal, **settings)
    return table.on(line, lambda: table.phones.asleep.add(4)).on("station.call", "", "")


def test_a_call_at_the_deal_ends_when_the_phone_is_back():
    table = asleep_at("opening.rules")
    dawn(table.on("station.one_by_one", table.wake_phones(after=12)))
    calls = table.said[table.said.index("station.call") : table.said.index("night.first")]
    assert calls[:3] == ["station.call", "hint.wake_phone", "station.look_at_phone"]
    assert table.time_of("station.look_at_phone") - table.time_of("station.call") < 13
    assert not any("Witch" in text for text in shown(table))


def test_a_phone_that_wakes_at_the_call_to_look_is_not_called():
    table = asleep_at("opening.rules")
    dawn(table.on("station.phones_role", table.wake_phones(after=5)))
    assert not {*CALLS, "together.missing"} & set(table.said)


def test_a_lover_whose_phone_comes_back_has_time_to_read_the_news_there():
    table = asleep_at("cupid.sleep", CUPID)
    dawn(table.on("station.one_by_one", table.wake_phones(after=12)))
    calls = [call for call in table.sent_to(4) if call[0] >= table.time_of("station.look_at_phone")]
    told, cleared = [call for call in calls if call[1] in ("show", "clear")][:2]
    assert told[3].text.startswith("You are in love")
    assert cleared[0] - told[0] > 4.5


def test_the_room_cannot_tell_whether_a_late_phone_has_news():
    def heard(lovers):
        table = asleep_at("cupid.sleep", CUPID)
        table.policy = scripted(cupid_lovers=lovers)
        dawn(table.on("station.one_by_one", table.wake_phones(after=12)))
        return table.heard, table.sent_to(8)

    assert heard("4 9") == heard("1 2")


@pytest.mark.parametrize("line", ["opening.rules", "cupid.sleep"])
def test_the_host_skips_a_called_player_whose_phone_keeps_it_for_him(line):
    table = asleep_at(line, CUPID)
    table.on("station.one_by_one", *[lambda: table.clock.post(table.host_skips, 3)] * 2)
    dawn(table)
    assert "station.missing" not in table.said
    assert table.said.count("hint.wake_phone") == (2 if line == "opening.rules" else 1)
    assert table.phones.kept[4].role.id == "witch"
    assert table.nights_of(4)["Night 1"][0].startswith("You are in love")


def test_a_player_with_no_phone_cannot_be_skipped_at_the_deal():
    table = RecordedTable(scripted(), seats=range(1, 9)).until("night.first").play()
    opened = table.time_of("station.call")
    assert not [c for c in table.calls if c[1] == "ask_host" and c[3] and c[0] >= opened]


@pytest.mark.parametrize("is_back", [True, False])
def test_the_table_is_asked_about_a_phone_that_stays_away_only_until_it_is_back(is_back):
    table = asleep_at("opening.rules")
    table.on("phone_wait.go_on", table.wake_phones(after=20) if is_back else "1#")
    assert ("station.look_at_phone" in table.until("night.first").play().said) == is_back
    assert "menu.list" not in table.said


@pytest.mark.parametrize("station", ["centre", "round"])
@pytest.mark.parametrize("is_back", [True, False])
def test_a_box_with_no_output_calls_nobody_to_keys(station, is_back):
    table = asleep_at("deal.box", CUPID, station=station, **BARE_BOX)
    dawn(table.on("together.missing", table.wake_phones(after=12) if is_back else None))
    assert "Player 4, please wake your phone." in table.text
    assert not {*CALLS, "station.one_by_one", "station.lost"} & set(table.said)
    assert table.nights_of(4)["Night 1"][0].startswith("You are in love")


def test_a_holder_whose_phone_comes_back_plays_his_wave_on_it():
    table = RecordedTable(scripted(seer_check=1), station="round")
    table.on("night.first", lambda: table.phones.asleep.add(3))
    dawn(table.on("station.call", table.wake_phones(after=8)))
    assert "Player 1 is a wolf." in on_phone(table, 3)
    assert shown(table) == []


def test_a_broken_earpiece_stalls_no_table_that_has_phones():
    table = RecordedTable(scripted(), CUPID, outputs=("speech",))
    table.on(
        "night.first", lambda: (table.pull("speech", "earpiece", 9999), table.phones.asleep.add(7))
    )
    assert not {*CALLS, "station.lost"} & set(dawn(table).said)


# With no keys


@pytest.mark.parametrize("has_all", [True, False])
def test_hints_speak_of_keys_only_if_somebody_has_no_phone(has_all):
    table = dawn(RecordedTable(scripted(), CUPID, seats=range(1, 9 + has_all)))
    night = table.text[table.text.index("Night falls") :]
    assert ("key" in night.lower()) != has_all
    assert "The most picks win." in night


def test_the_coin_is_left_out_once_everybody_has_a_phone():
    policy = scripted(deal_seats=["1 2", 3, 4, 5, 6], seer_check=1)
    table = RecordedTable(policy, seats=range(1, 9), outputs=())
    table.on("night.first", lambda: setattr(table.phones, "seats", frozenset(range(1, 10))))
    said = dawn(table).said
    assert table.session.notes["coin"]
    assert not {"coin.heads", "coin.tails"} & set(said)
    assert "Player 1 is a wolf." in on_phone(table, 3)


def test_real_cards_are_given_on_phones_by_their_holders_alone():
    table = RecordedTable(scripted(), "cards", roles=NINE, **BARE_BOX)

    def tap(seat, answer):
        table.clock.post(Tapped(9, "deal.seats", answer), 1)
        table.clock.post(Tapped(seat, "deal.seats", answer), 2)

    holders = [(1, "1 2"), *((seat, str(seat)) for seat in range(3, 7))]
    dawn(table.on("deal.wake", *(lambda each=each: tap(*each) for each in holders)))
    assert ",".join(table.phones.kept[seat].role.id for seat in range(1, 10)) == NINE
    assert set(on_phone(table, 9)) == {"Pick every player who holds that card, yourself included."}
    assert "key your" not in table.text
