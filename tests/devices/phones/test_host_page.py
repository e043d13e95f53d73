"""The host's page in Chromium, with the test as the moderator."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from narrator.script.lines import PublicLine
from narrator.table.events import (
    DeckSet,
    HostAnswered,
    HostWanted,
    NameSet,
    PauseWanted,
    PlayersSet,
    RequestDropped,
    Seated,
    SeatFreed,
    SeatMoved,
    SeatRemoved,
    SettingSet,
    VolumeSet,
)
from narrator.table.page_views import HostPrompt, HostView, Option, Prompt, RoleCard
from tests.support.browser import SMALL_PHONE, BrowserDevice
from tests.support.host_form import FORM, setting_up
from tests.support.phone_client import table_of

pytestmark = pytest.mark.realtime

PLAYING = HostView(volume=0.8, can_pause=True)
COMMANDS = ("undo", "more_time", "repeat", "remove", "quit")
SKIP = Prompt("skip", "Player 2 is missing.", (Option("skip", "Skip him", grave=True),))
MENU = Prompt("menu", "Which?", tuple(Option(str(at), f"Board {at}") for at in range(1, 31)))
PAIR = Prompt("pair", "Who tied?", seats=tuple(range(1, 41)), fewest=2, most=3)
VOTE = Prompt("vote", "Whom do you vote for?", seats=(1, 2))
YES, DO_IT = "Yes, send it", "Yes, do it"


@pytest.fixture
def open_device(browser, box):
    devices = []

    def open_device(*size):
        devices.append(BrowserDevice(browser, *size))
        return devices[-1]

    yield open_device
    for device in devices:
        device.close()
        assert device.faults == []


def become_host(device, box):
    device.page.goto(f"{box.phones.address}/host#{box.phones.room_code}")
    device.tap("Ask to be the host")
    assert box.next_event() == HostWanted()
    box.phones.settle_host(True)
    expect(device.page.locator("#host-panel")).to_be_visible()
    return device


def control_rectangles(device):
    return device.page.locator("#host-controls button").evaluate_all(
        "all => all.map(each => [each.offsetLeft, each.offsetTop, each.offsetWidth])"
    )


def test_running_a_game_by_keyboard_on_a_small_phone_with_double_text(open_device, box):
    host = open_device(SMALL_PHONE)
    host.double_the_text()
    host.put_the_mouse_away()
    host.checks_focus = True
    host.page.goto(f"{box.phones.address}/host")
    code = host.page.locator("#host-code")
    code.fill("0000")
    host.tap("Ask to be the host")
    host.is_accessible("not the room code")
    code.fill(box.phones.room_code)
    host.tap("Ask to be the host", "Cancel the request", "Ask to be the host")
    events = [box.next_event() for _ in range(3)]
    assert events == [HostWanted(), RequestDropped(HostWanted()), HostWanted()]
    box.phones.update(table_of(40, stage="play", title="Day 1"))
    box.phones.update_host(PLAYING)
    box.phones.settle_host(True)
    host.sees("Nothing for the host")
    expect(host.button("Undo")).to_be_disabled()
    places = control_rectangles(host)

    box.phones.update(table_of(40, stage="play", timer_seconds=600, waiting_for=(2, 3)))
    box.phones.caption(PublicLine("long", "A long line. " * 30))
    for prompt, taps, answer in (
        (SKIP, ["Skip him", "Go back", "Skip him", YES], "skip"),
        (MENU, ["Board 12"], "12"),
        (PAIR, ["Player 2", "Player 3", "Next", YES], "2 3"),
        (SKIP, ["More time"], "more_time"),
        (SKIP, ["Remove a player", "Player 2"], "remove 2"),
    ):
        box.phones.ask_host(HostPrompt(prompt, COMMANDS))
        expect(host.page.locator("#host-question")).to_have_text(prompt.text)
        assert control_rectangles(host) == places
        if prompt is MENU:
            host.is_accessible("Waiting for: Player 2, Player 3")
        host.tap(*taps)
        assert box.next_event() == HostAnswered(prompt.id, answer)
        host.sees("Nothing for the host")
        assert host.has_focus()
    host.tap("Quieter", "Quieter")
    host.button("Pause").press("Enter")
    assert [box.next_event() for _ in range(3)] == [VolumeSet(0.7), VolumeSet(0.6), PauseWanted()]

    box.phones.update(table_of(6))
    box.phones.update_host(setting_up())
    for summary in ("Build your own deck", "House rules"):
        host.unfold(summary)
    host.is_accessible("A Sheriff is elected")
    host.button("Move, free or remove seat 2").press("Enter")
    host.is_accessible("Move to another seat")


def test_setting_up_keeps_the_hosts_work_while_views_arrive(open_device, box):
    host = become_host(open_device(), box)
    page = host.page
    box.phones.update_host(setting_up(players=0, names=()))
    box.phones.ask_host(HostPrompt(Prompt("players", "How many are playing?")))
    host.tap("13")
    assert box.next_event() == PlayersSet(13)
    box.phones.ask_host(None)
    box.phones.update_host(setting_up())
    box.seat(6).close()
    expect(page.locator(".host-seats li").nth(5)).to_contain_text("away")
    count = page.get_by_label("Number of players")
    count.fill("41")
    host.tap("Set")
    host.sees("A table has 4 to 40 players")
    count.fill("5")
    host.tap("Set", DO_IT)  # Seat 6 has a phone.
    assert box.next_event() == PlayersSet(5)

    host.unfold("Build your own deck")
    host.tap("One more: Witch", "One more: Werewolf")
    host.sees("The other seats: Villager × 1")
    expect(host.button("One more: Seer")).to_be_disabled()
    name = page.get_by_label("Name for seat 3")
    name.fill("An")
    box.phones.update_host(HostView())
    box.phones.update_host(setting_up(names=(*FORM.names[:2], "Cy", "<b>Di</b>", "", "")))
    expect(page.get_by_label("Name for seat 4")).to_have_value("<b>Di</b>")
    page.keyboard.type("na\n")
    host.sees("Somebody has that name already")
    expect(name).to_have_attribute("aria-invalid", "true")
    page.keyboard.type(" B\n")
    assert box.next_event() == NameSet(3, "Anna B")
    host.tap("Use this deck")
    assert box.next_event() == DeckSet(("werewolf",) * 3 + ("seer", "witch"))
    box.phones.tell_host("Too many wolves.")
    host.sees("Too many wolves")
    host.tap("Discard changes")
    host.sees("The other seats: Villager × 3")

    seat = "Move, free or remove seat 6"
    for taps, event in (
        ([seat, "Move to another seat", "Player 1"], SeatMoved(6, 1)),
        ([seat, "Free this seat's phone"], SeatFreed(6)),
        ([seat, "Remove this seat", "Go back", seat, "Remove this seat", DO_IT], SeatRemoved(6)),
        (["Free all phones", DO_IT], SeatFreed()),
        (["Add a seat"], PlayersSet(7)),
    ):
        host.tap(*taps)
        assert box.next_event() == event
    host.unfold("House rules")
    for setting, value in ((FORM.board, "club"), (FORM.house_rules[0], "no")):
        select = page.get_by_role("combobox", name=setting.label)
        select.select_option(value)
        assert box.next_event() == SettingSet(setting.key, value)
        box.phones.tell_host("Not with this deck.")
        expect(select).to_have_value(setting.value)


def test_the_host_plays_too_and_gives_no_more_light_at_night(open_device, box):
    host = become_host(open_device(), box)
    other = open_device().join(box.phones.address, box.phones.room_code, 2)
    assert box.next_event() == Seated(2)
    expect(other.page.locator("#host-tabs")).to_have_count(0)
    day = table_of(6, stage="play", title="Day 1")
    box.phones.update_host(PLAYING)
    box.phones.update(replace(day, night=True, title="Night 1"))
    box.phones.ask_host(HostPrompt(SKIP))
    host.sees("Player 2 is missing")
    other.sees("Night 1")
    lights = [host.luminance()]  # He has no seat yet.

    box.phones.update(day)
    expect(host.page.locator(":root")).not_to_have_class("night")
    host.tap("My seat", "Player 1")
    assert box.next_event() == Seated(1)
    expect(host.page.locator("#host-news")).to_have_text("A question is waiting for the host.")
    host.tap("Host")
    box.phones.ask_host(HostPrompt(SKIP, COMMANDS))
    host.tap("Remove a player")
    box.phones.ask(1, VOTE)
    host.sees(VOTE.text)  # The seat has come to the front, and the dialog has closed.
    host.tap("Player 2", YES)
    assert box.next_event().answer == "2"
    box.phones.update(replace(day, night=True, title="Night 2"))
    for device in (host, other):
        device.sees("Night 2")
    lights.append(host.luminance())
    host.tap("Host")
    lights.append(host.luminance())
    assert lights == pytest.approx([other.luminance()] * 3, rel=0.1)

    box.restart()
    box.phones.update(day)
    box.phones.ask_host(HostPrompt(MENU))
    host.page.goto(box.phones.address)
    host.tap("Host", "Board 30")
    assert box.next_event() == HostAnswered("menu", "30")
    box.host()
    host.sees("Another phone is the host's now")
    assert 1 in box.phones.present()


def test_the_deck_builder_allows_for_spare_cards_and_for_roles_that_come_several_at_a_time(
    box, open_device
):
    thief = RoleCard("thief", "Thief", "The Thief takes a spare card.", 0)
    mason = RoleCard("mason", "Mason", "The Masons know each other.", 0)
    box.phones.update_host(
        setting_up(
            roles=(*FORM.roles, thief, mason),
            repeatable=("werewolf", "mason"),
            spare_cards={"thief": 2},
            copies={"mason": (2, 3)},
        )
    )
    host = become_host(open_device(), box)
    host.unfold("Build your own deck")
    host.tap("One more: Mason")
    host.sees("The other seats: Villager × 1")
    host.tap("One more: Mason")
    host.tap("One more: Thief")
    host.tap("One more: Witch")
    host.sees("The other seats: Villager × 0")
    host.tap("Use this deck")
    cards = ("werewolf", "werewolf", "seer", "witch", "thief", "mason", "mason", "mason")
    assert box.next_event() == DeckSet(cards)
    host.tap("One fewer: Mason")
    host.tap("One fewer: Mason")
    host.sees("The other seats: Villager × 3")
