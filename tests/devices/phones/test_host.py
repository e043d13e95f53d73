"""The host's socket, with the test as the moderator."""

from dataclasses import replace

import pytest
import segno

from narrator.devices.phones import invitation, limits, service
from narrator.script.lines import PrivateLine
from narrator.table.events import (
    DeckSet,
    HostAnswered,
    HostWanted,
    NameSet,
    PauseWanted,
    PlayersSet,
    RequestDropped,
    SeatFreed,
    SeatMoved,
    SeatRemoved,
    SettingSet,
    VolumeSet,
)
from narrator.table.page_views import HostPrompt, HostView, Option, OwnSecrets, Prompt, RoleCard
from narrator.table.ports import SeatView, TableView
from tests.support.host_form import setting_up
from tests.support.phone_client import table_of, wait_until

READY = HostPrompt(Prompt("ready", "Ready?", (Option("done", "Start"),)), ("undo", "remove"))
EDITS = [
    ("set_players", {"count": 13}, PlayersSet(13)),
    ("set_name", {"seat": 3, "name": " Ben "}, NameSet(3, "Ben")),
    ("set_name", {"seat": 1, "name": "anna"}, NameSet(1, "anna")),
    ("set_name", {"seat": 1, "name": " "}, NameSet(1, "")),
    ("move_seat", {"seat": 6, "to": 1}, SeatMoved(6, 1)),
    ("remove_seat", {"seat": 2}, SeatRemoved(2)),
    ("free_seat", {"seat": 2}, SeatFreed(2)),
    ("free_seat", {"seat": None}, SeatFreed()),
    (
        "set_deck",
        {"counts": {"seer": 1, "witch": 0, "werewolf": 2}},
        DeckSet(("werewolf", "werewolf", "seer")),
    ),
    ("set_setting", {"key": "board", "value": "club"}, SettingSet("board", "club")),
    ("set_setting", {"key": "dead_follow", "value": "yes"}, SettingSet("dead_follow", "yes")),
    ("set_setting", {"key": "sheriff", "value": "no"}, SettingSet("sheriff", "no")),
]
REQUESTS = [*EDITS, ("pause", {}, PauseWanted()), ("volume", {"volume": 1}, VolumeSet(1))]
BAD_REQUESTS = [
    ("set_players", {"count": 3}, "host_bad_players"),
    ("set_players", {"count": 41}, "host_bad_players"),
    ("set_name", {"seat": 3, "name": "SIOBHAN"}, "name_taken"),
    ("set_name", {"seat": 3, "name": "12"}, "name_number"),
    ("set_name", {"seat": 3, "name": "x" * 25}, "name_long"),
    ("set_name", {"seat": 7, "name": "Ben"}, "no_such_seat"),
    ("move_seat", {"seat": 1, "to": 7}, "no_such_seat"),
    ("move_seat", {"seat": 0, "to": 1}, "no_such_seat"),
    ("remove_seat", {"seat": -1}, "no_such_seat"),
    ("free_seat", {"seat": 0}, "no_such_seat"),
    ("set_deck", {"counts": {"villager": 1}}, "not_a_choice"),
    ("set_deck", {"counts": {"werewolf": 7, "seer": -1}}, "not_a_choice"),
    ("set_deck", {"counts": {"seer": 2}}, "host_deck_repeats"),
    ("set_deck", {"counts": {"werewolf": 6, "seer": 1}}, "host_deck_too_large"),
    ("set_deck", {"counts": {"werewolf": 10**30}}, "host_deck_too_large"),
    ("set_setting", {"key": "seed", "value": "yes"}, "not_a_choice"),
    ("set_setting", {"key": "board", "value": "yes"}, "not_a_choice"),
    ("volume", {"volume": 0.05}, "not_a_choice"),
    ("volume", {"volume": 1.1}, "not_a_choice"),
    ("volume", {"volume": float("nan")}, "not_a_choice"),
    ("pause", {}, "host_not_now"),
    ("claim", {"seat": 1}, "host_not_now"),
]


def test_a_page_is_shown_nothing_until_allowed_and_then_replaces_the_old_host(box):
    old, new, code = box.host(), box.connect(), box.phones.room_code
    assert new.ask_to_host("0000")["reason"] == "wrong_code"
    assert new.ask_to_host(code)["type"] == "waiting"
    assert box.connect().ask_to_host(code)["reason"] == "host_pending"
    assert box.events() == [HostWanted()]
    box.phones.ask_host(READY)
    assert new.catch_up() == []
    old.await_prompt()
    token = old.prompt_token
    box.phones.settle_host(True)
    assert old.expect("unseated")["reason"] == "moved"
    box.phones.tell_host("Too many wolves.")
    assert old.catch_up() == []
    assert old.answer("done", token) == "too_late"
    assert new.latest("host_notice")["text"] == "Too many wolves."
    assert new.host_prompt["commands"] == ["undo", "remove"]
    assert box.connect().resume(old.token)["reason"] == "unknown"


def test_the_host_outlasts_a_new_table_and_a_restart_until_he_leaves(box, credentials_file):
    assert not box.phones.has_host()
    host = box.host()
    box.phones.forget_seats()
    assert box.phones.has_host()
    box.restart()
    assert not box.phones.has_host()
    again = box.connect()
    assert again.resume(host.token)["type"] == "hosting"
    assert box.phones.has_host()
    assert host.token not in credentials_file.read_text()
    again.send("leave")
    assert again.expect("unseated")["reason"] == "left"
    assert not box.phones.has_host()
    box.restart()
    assert box.connect().resume(host.token)["reason"] == "unknown"


def test_a_request_to_host_can_be_cancelled_or_denied_and_is_throttled(box):
    host, pest, code = box.host(), box.connect(), box.phones.room_code
    pest.ask_to_host(code)
    pest.send("cancel")
    assert pest.expect("unseated")["reason"] == "cancelled"
    assert box.events() == [HostWanted(), RequestDropped(HostWanted())]
    box.phones.settle_host(True)
    for _ in range(limits.MOVES_PER_ADDRESS.at_once - 2):
        assert pest.ask_to_host(code)["type"] == "waiting"
        box.phones.settle_host(False)
        assert pest.expect("unseated", "hosting")["reason"] == "denied"
    assert pest.ask_to_host(code)["reason"] == "slow_down"
    assert host.catch_up() == []


def test_a_request_to_host_is_posted_again_after_a_restart(box):
    asking = box.connect()
    asking.ask_to_host(box.phones.room_code)
    box.restart()
    assert box.events() == [HostWanted()]
    box.phones.settle_host(True)  # The table has not been asked since.
    again = box.connect()
    assert again.resume(asking.token)["type"] == "waiting"
    assert box.events() == [HostWanted()]
    box.phones.settle_host(True)
    assert again.expect("hosting")["token"] == asking.token


def test_a_prompt_takes_one_answer_or_one_of_its_commands(box):
    host = box.host()
    box.phones.update(TableView(seats=(SeatView(1), SeatView(2, alive=False))))
    box.phones.ask_host(READY)
    for wrong in ("yes", "quit", "undo 1", "remove", "remove 2", "remove 3", "remove 01"):
        assert host.answer(wrong) == "not_a_choice", wrong
    for right in ("done", "undo", "remove 1"):
        box.phones.ask_host(READY)
        host.await_prompt()
        token = host.prompt_token
        assert host.answer(right) == "accepted"
        assert host.answer(right, token) == "too_late"
        assert box.events() == [HostAnswered("ready", right)]
    box.phones.ask_host(READY)
    token = host.latest("host_prompt")["token"]
    box.phones.ask_host(None)
    assert host.answer("done", token) == "too_late"
    assert host.host_prompt is None


def test_each_request_posts_its_event_but_only_while_it_is_on_offer(box):
    host = box.host()
    box.phones.update_host(replace(setting_up(), can_pause=True))
    for kind, fields, event in REQUESTS:
        assert (host.request(kind, **fields), box.events()) == (None, [event])
    box.phones.update_host(HostView())
    host = box.host()  # A new page has a new allowance of messages.
    assert {host.request(kind, **fields) for kind, fields, _ in EDITS} == {"host_not_now"}
    assert box.events() == []


def test_a_bad_request_is_refused_with_its_reason(box, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(1000, 1))
    host = box.host()
    box.phones.update_host(setting_up())
    labels = host.latest("labels")["labels"]
    for kind, fields, reason in BAD_REQUESTS:
        assert host.request(kind, **fields) == reason, (kind, fields)
        assert labels[reason]
    box.phones.update_host(setting_up(players=4))
    assert host.request("remove_seat", seat=1) == "host_bad_players"
    assert box.events() == []


@pytest.mark.parametrize("state", ["unidentified", "lobby", "seated", "watching", "waiting", "old"])
def test_no_other_page_can_do_what_the_host_does(box, state):
    page, code = box.host() if state == "old" else box.connect(), box.phones.room_code
    host = box.host()
    {
        "lobby": lambda: page.enter(code),
        "seated": lambda: page.join(code, 1),
        "watching": lambda: page.watch(code),
        "waiting": lambda: page.ask_to_host(code),
    }.get(state, page.catch_up)()
    box.events()
    page.frames.clear()
    box.phones.update_host(replace(setting_up(), can_pause=True))
    box.phones.ask_host(READY)
    box.phones.tell_host("Too many wolves.")
    host.await_prompt()
    assert page.answer("done", host.prompt_token) == "too_late"
    assert {page.request(kind, **fields) for kind, fields, _ in REQUESTS} == {"too_late"}
    assert box.events() == []
    assert '"type":"host' not in page.transcript()


def test_the_largest_deck_fits_in_a_message(box):
    host = box.host()
    longest_ids = [f"role_{number}".ljust(30, "x") for number in range(40)]
    roles = tuple(RoleCard(role, role, "") for role in longest_ids)
    box.phones.update_host(setting_up(players=40, roles=roles))
    counts = dict.fromkeys(longest_ids, 1)
    assert host.request("set_deck", counts=counts) is None
    assert len(box.next_event().cards) == 40


def test_the_host_sees_who_is_away_only_when_that_is_no_secret(box):
    host, sleeper, _ = box.host(), box.seat(2), box.seat(3)
    sleeper.close()
    wait_until(lambda: box.phones.present() == {3})
    assert host.latest("host_away")["seats"] == [2]
    assert host.latest("joined")["seats"] == [2, 3]
    box.phones.lock_seats()
    box.phones.update(table_of(6, stage="play", night=True))
    assert host.latest("host_away")["seats"] is None
    box.connect().resume(sleeper.token)
    box.phones.remember(2, OwnSecrets(RoleCard("seer", "Seer", "")))
    box.phones.ask(2, READY.prompt)
    box.phones.show(2, PrivateLine("check", "A wolf."))
    box.phones.set_eyes(2, False)
    assert host.catch_up() == []

    box.restart()  # Until it has loaded the game, the box does not know that it is night.
    again = box.connect()
    again.resume(host.token)
    box.connect().resume(sleeper.token)
    assert [each["seats"] for each in again.received("host_away")] == [None]
    box.phones.update(table_of(6, stage="play"))
    assert again.latest("host_away")["seats"] == [], "at dawn it would show who had slept"
    box.phones.update(table_of(6, stage="play", waiting_for=(2, 3)))
    assert again.latest("host_away")["seats"] == [3]


def test_the_invitation_follows_the_address(box, monkeypatch):
    monkeypatch.setattr(invitation, "LOOK_UP_EVERY_SECONDS", 0.01)
    box.restart()
    box.phones.update(table_of(6))
    host, table, phone = box.host(), box.connect(), box.seat(1)
    table.watch(code := box.phones.room_code)
    assert table.latest("invitation")["address"] == box.phones.address
    assert host.latest("invitation") == table.latest("invitation")
    address = "http://192.168.1.5:8080"  # It is only shown.
    monkeypatch.setattr(service, "join_address", lambda *_: address)
    for page in (host, table):
        shown = page.expect("invitation")
        assert (shown["address"], shown["code"]) == (address, code)
        wanted = segno.make_qr(f"{address}/#{code}").matrix_iter(border=0)
        assert [tuple(map(int, row)) for row in shown["qr"]] == list(wanted)
    assert phone.received("invitation") == []
