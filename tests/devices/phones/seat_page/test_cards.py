"""A choice among spare cards, and a choice of three seats, on a seat's page."""

import pytest
from playwright.sync_api import expect

from narrator.game.cues import Ask
from narrator.script.pack import load_script
from narrator.table.events import Drafted, Tapped
from narrator.table.night.cards import phone_prompt
from tests.support.phone_client import table_of

pytestmark = pytest.mark.realtime

NIGHT = table_of(12, title="Night 1", stage="play", night=True)
CARDS = ("seer", "wolf_king")
YES = "Yes, send it"


def test_a_card_is_a_button_with_its_picture_and_lights_the_face_no_more(phone, box):
    box.phones.update(NIGHT)
    phone.sees("The village sleeps")
    asleep = phone.luminance()
    ask = Ask("thief.take", (3,), words=(*CARDS, "pass"), secret=True, cards=CARDS)
    box.phones.ask(3, phone_prompt(load_script("en"), ask, "Which card will you take?"))
    phone.is_accessible("Which card")
    expect(phone.page.locator("#choices button")).to_have_text(["Seer", "Wolf King", "Pass"])
    expect(phone.page.locator("#choices .picture")).to_have_count(2)
    assert phone.luminance() == pytest.approx(asleep, rel=0.1)
    phone.tap("Wolf King", YES)
    assert next_tap(box) == Tapped(3, "thief.take", "wolf_king")


def test_a_dance_takes_three_seats_and_no_fewer(phone, box):
    box.phones.update(NIGHT)
    ask = Ask("dancer.dance", (3,), tuple(range(1, 13)), ("pass",), secret=True, fewest=3, most=3)
    box.phones.ask(3, phone_prompt(load_script("en"), ask, "Which three will dance?"))
    phone.tap("Player 3", "Player 8")
    expect(phone.button("Next")).to_be_disabled()
    phone.tap("Player 12", "Next", YES)
    assert next_tap(box) == Tapped(3, "dancer.dance", "3 8 12")


def next_tap(box):
    """A secret choice is first sent as a draft."""
    assert isinstance(box.next_event(), Drafted)
    return box.next_event()
