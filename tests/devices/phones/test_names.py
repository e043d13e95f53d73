from dataclasses import replace

import pytest
from playwright.sync_api import expect

from narrator.script.lines import PublicLine
from narrator.table.events import Named, Seated, Tapped
from narrator.table.page_views import Prompt
from narrator.table.ports import SeatView, TableView
from tests.support.browser import TELEVISION, BrowserDevice, chromium

MARKUP = "<img src=x>"
NAMES = ("Anna", MARKUP, "", "小明")
SEATS = tuple(SeatView(seat, name=name) for seat, name in enumerate(NAMES, 1))
SETTING_UP = TableView("Getting ready", seats=SEATS, takes_names=True)


@pytest.mark.parametrize(
    ("name", "reason"),
    [(" anna", "name_taken"), ("", "name_empty"), ("x" * 25, "name_long"), ("7", "name_number")],
)
def test_a_bad_name_is_refused_on_the_phone(box, name, reason):
    box.phones.update(SETTING_UP)
    (phone := box.seat(3)).send("name", name=name)
    assert phone.expect("refused")["reason"] == reason
    assert box.events() == []


def test_only_a_seated_phone_gives_a_name_and_only_at_set_up(box):
    box.phones.update(SETTING_UP)
    seated, stranger = box.seat(3), box.lobby()
    seated.send("name", name="Cleo")
    assert box.next_event() == Named(3, "Cleo")
    stranger.send("name", name="Eve")
    assert stranger.expect("refused")["reason"] == "too_late"
    box.phones.update(replace(SETTING_UP, takes_names=False))
    seated.send("name", name="Eve")
    assert seated.expect("refused")["reason"] == "too_late"
    assert box.events() == []


@pytest.mark.realtime
def test_the_pages_take_and_show_names_as_text(box):
    phones = box.phones
    phones.update(SETTING_UP)
    with chromium() as browser:
        phone = BrowserDevice(browser).join(phones.address, phones.room_code, 3)
        assert box.next_event() == Seated(3)
        for name in ("Anna", "Cleo"):
            phone.page.get_by_label("Your name").fill(name)
            phone.tap("Call me that")
            if name == "Anna":
                phone.is_accessible("has that name already")
        assert box.next_event() == Named(3, "Cleo")

        scores = (("Player", "Games"), (MARKUP, "2"))
        phones.update(replace(SETTING_UP, takes_names=False, scores=scores))
        expect(phone.page.locator("#name-form")).to_be_hidden()
        phones.ask(3, Prompt("vote", "Whom?", seats=(1, 2, 4)))
        phone.is_accessible("Whom")
        assert phone.choices() == ["Anna, seat 1", f"{MARKUP}, seat 2", "小明, seat 4"]
        phone.tap("小明, seat 4", "Yes, send it")
        assert box.next_event() == Tapped(3, "vote", "4")

        television = BrowserDevice(browser, TELEVISION).watch(phones.address, phones.room_code)
        phones.caption(
            PublicLine("menu", "Menu. 1, one. 2, two.", "Menu.", ((1, "one"), (2, "two")))
        )
        expect(television.page.get_by_role("row", name=f"{MARKUP} 2")).to_be_visible()
        television.is_accessible("Anna")
        rows = television.page.locator("#captions .menu :is(p, li)")
        expect(rows).to_have_text(["Menu.", "1. one", "2. two"])
        assert television.page.locator("#table img").count() == 0
        assert phone.faults == television.faults == []
