"""What a seat's page shows of the game, and what it offers around it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from narrator.script.lines import PublicLine
from narrator.script.pack import load_script
from narrator.table.events import Left, MoveWanted, RequestDropped
from narrator.table.page_views import (
    GameRecord,
    OwnSecrets,
    Prompt,
    RoleCard,
    Section,
    Tally,
    VoteView,
)
from narrator.table.ports import SeatView, TableView
from tests.support.phone_client import table_of

pytestmark = pytest.mark.realtime

WOLF = RoleCard("werewolf", "Werewolf", "Hunts at night.", 2)
WITCH = RoleCard("witch", "Witch", "Has two potions.")
EXILE = VoteView(
    "Day 1", (Tally(2, "2.5 votes", (1, 3)), Tally(1, "2 votes", (2, 4))), (5,), "Ben is exiled."
)
RECORD = GameRecord((WOLF, WITCH), ("Exile every wolf.",), (EXILE, VoteView("Day 2", (), (), "")))
SEATS = (
    SeatView(1, speaking=True, name="Anna"),
    SeatView(2, alive=False, role="Werewolf", role_id="werewolf"),
    SeatView(3, badge=True),
    SeatView(4),
)
DAY = TableView("Day 2", stage="play", seats=SEATS, waiting_for=(1, 4))
NIGHT = table_of(40, title="Night 2", stage="play", night=True)


def test_a_game_from_its_set_up_to_the_next(phone, box):
    page, phones = phone.page, box.phones
    phone.sees("1 of 6 joined")
    phone.sees("Turn off your phone's auto-lock")
    page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")

    phones.update(DAY)
    phones.show_record(RECORD)
    for text in ("Good morning.", "Please vote."):
        phones.caption(PublicLine("line", text))
    phones.caption(PublicLine("hint", "Key a seat.", is_key_hint=True))
    phones.count_down(125)
    expect(page.get_by_role("timer")).to_contain_text("2:0")
    expect(page.locator("#caption")).to_have_text("Please vote.")
    expect(page.locator("#table-news")).to_have_text("Waiting for Anna (1), Player 4")
    expect(page.locator("#players .unseen")).to_have_text(
        [
            "Anna, seat 1, speaking, the table is waiting",
            "Player 2, Werewolf, out",
            "Player 3, Sheriff, you",
            "Player 4, the table is waiting",
        ]
    )
    expect(page.locator("#players .picture")).to_have_count(1)
    expect(page.locator("#votes h3")).to_have_text(["Day 2", "Day 1"])
    expect(page.locator("#votes .total")).to_have_text(["2.5 votes", "2 votes", ""])
    phone.unfold("Roles in play")
    phone.unfold("Said earlier")
    expect(page.locator("#deck h3")).to_have_text(["Werewolf × 2", "Witch", "How to win"])
    expect(page.locator("#earlier p")).to_have_text(["Good morning."])
    phone.is_accessible("Exile every wolf")

    story = (Section("Night 1", ("The wolves passed.",)),)
    phones.update(replace(DAY, stage="over", waiting_for=(), scores=(("Player",), ("Anna",))))
    phones.show_record(replace(RECORD, winner="The good side wins.", story=story))
    phones.count_down(None)
    expect(page.locator("#question")).to_have_text("The good side wins.")
    expect(page.get_by_role("timer")).to_be_hidden()
    phone.is_accessible("The wolves passed")

    phones.update(table_of(6))
    phone.sees("You are in seat 3")
    assert not any(old in page.inner_text("main") for old in ("wins", "wolves passed", "Day 1"))

    phones.relabel("zh", load_script("zh").source.tables["page"])
    phones.update(replace(DAY, title="第二天"))
    expect(page.locator("#standing")).to_have_text("第二天 · 警长")


def test_long_secrets_can_be_read_to_their_end(phone, box):
    page, card = phone.page, phone.page.locator("#uncovered")
    nights = tuple(Section(f"Night {n}", (f"Seat {(6, 3)[n % 2]} was hit.",)) for n in range(1, 20))
    secrets = OwnSecrets(WITCH, ("You have the poison.",), nights)
    box.phones.remember(3, secrets)
    oldest = card.get_by_text("Night 1", exact=True)
    with phone.holding("#secrets"):
        expect(card.locator("p, h2").nth(5)).to_be_visible()
        assert card.locator("p, h2").all_inner_texts()[:7] == [
            "You have the poison.",
            *("Night 19", "Seat 3 was hit.", "Night 18", "Seat 6 was hit."),
            *("Night 17", "Seat 3 was hit."),
        ]
        assert not phone.is_in_view(oldest)
        page.mouse.move(300, page.viewport_size["height"] - 40)
        expect(oldest).to_be_in_viewport(ratio=1)
    expect(card).to_be_hidden()

    phone.put_the_mouse_away()
    with phone.holding("#secrets"):
        assert not phone.is_in_view(oldest)
        for _ in range(3):
            page.keyboard.press("PageDown")
        assert phone.is_in_view(oldest)

    box.phones.remember(3, replace(secrets, followed=(Section("Roles", ("Anna is a wolf.",)),)))
    expect(page.locator("#secrets")).to_contain_text("Tap to see")
    assert "Anna is a wolf" not in page.content()
    page.locator("#secrets").click()
    card.hover()
    page.mouse.wheel(0, 5000)
    expect(card.get_by_text("Anna is a wolf.")).to_be_in_viewport()
    assert phone.violations() == []
    box.phones.ask(3, Prompt("badge", "Who gets the badge?", seats=(1, 2)))
    expect(card).to_be_hidden()


def test_a_long_record_and_a_role_card_add_no_light_at_night(phone, box):
    box.phones.update(NIGHT)
    phone.sees("The village sleeps")
    asleep = phone.luminance()
    box.phones.show_record(replace(RECORD, votes=(EXILE,) * 40))
    box.phones.remember(3, OwnSecrets(WITCH))
    box.phones.count_down(30)
    expect(phone.page.get_by_role("timer")).to_be_visible()
    with phone.holding("#role"):
        expect(phone.page.locator("#uncovered .picture")).to_be_visible()
        awake = [phone.luminance()]
    phone.page.locator("#votes h3").nth(20).scroll_into_view_if_needed()
    awake.append(phone.luminance())
    assert asleep < 0.016
    assert awake == pytest.approx([asleep] * 2, rel=0.1)


def test_a_player_who_cannot_hear_is_told_when_to_open_his_eyes(phone, box):
    page, light = phone.page, phone.page.locator("#wake-light")

    def felt(count):
        page.wait_for_function("count => vibrations.length >= count", arg=count)
        return page.evaluate("vibrations")

    phone.unfold("Settings")
    page.get_by_label("Vibrate to open and close my eyes").check()
    page.get_by_label("Light the screen to open my eyes").check()
    box.phones.update(NIGHT)
    box.phones.set_eyes(3, False)
    phone.sees("Close your eyes")
    page.reload()
    phone.sees("The village sleeps")
    box.phones.set_eyes(3, True)
    expect(light).to_have_text("Open your eyes.")
    assert phone.luminance() > 0.9
    light.click()
    expect(light).to_be_hidden()
    box.phones.set_eyes(3, False)
    felt(2)
    box.phones.update(DAY)
    box.phones.set_eyes(3, True)
    expect(light).to_have_text("It is dawn. Open your eyes.")
    assert [len(pattern[::2]) for pattern in felt(3)] == [2, 1, 5]


def test_being_moved_leaving_a_seat_and_taking_back_a_request(phone, box):
    box.phones.reseat({3: 2})
    phone.sees("You are now in seat 2")
    phone.tap("Leave this seat", "Stay here", "Leave this seat")
    phone.is_accessible("Leave seat 2")
    phone.tap("Yes, leave")
    assert box.next_event() == Left(2)
    phone.sees("You have left your seat")
    expect(phone.page.get_by_role("link", name="I am the host")).to_have_attribute("href", "/host")

    box.seat(1)
    phone.tap("Player 1 taken", "Cancel the request")
    assert [box.next_event(), box.next_event()] == [MoveWanted(1), RequestDropped(MoveWanted(1))]
    phone.tap("Player 4")
    box.phones.update(DAY)
    phone.sees("Day 2")
    expect(phone.button("Leave this seat")).to_be_hidden()
    phone.unfold("Settings")
    phone.tap("Leave this seat")
    phone.sees("stays in the game")
