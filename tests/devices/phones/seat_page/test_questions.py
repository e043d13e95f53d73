"""Answering on a seat's page: still buttons, risky moves, lost answers and large text."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Seated, Tapped
from narrator.table.page_views import Option, OwnSecrets, Prompt, RoleCard
from narrator.table.ports import SeatView
from tests.support.browser import SMALL_PHONE, BrowserDevice
from tests.support.phone_client import table_of

pytestmark = pytest.mark.realtime

YES = "Yes, send it"
PASS = Option("pass", "Pass", grave=True)
VOTE = Prompt("vote", "Who should be exiled?", (PASS,), seats=tuple(range(1, 10)))
HUNT = Prompt("hunt", "Choose your victim.", (PASS,), seats=tuple(range(1, 41)), stays_open=True)
EXPLODE = Option("explode", "Self-destruct", grave=True, warning="A false claim puts you out.")
LISTEN = Prompt("speech", "Listen to the speech.", (EXPLODE,))
SPEAK = Prompt("speech", "You have the floor.", (Option("done", "Done"), EXPLODE))
DAY = table_of(9, title="Day 1", stage="play")
NIGHT = table_of(40, title="Night 1", stage="play", night=True)


def tally(text):
    return PrivateLine("tally", text, passing=True)


@pytest.mark.parametrize(("prompt", "view"), [(VOTE, DAY), (HUNT, NIGHT)])
def test_nothing_from_the_box_moves_a_button(phone, box, prompt, view):
    phones = box.phones
    phones.update(replace(view, takes_names=True))
    phones.ask(3, prompt)
    phone.sees(prompt.text)
    places = phone.choice_rectangles()
    assert len(places) == len(prompt.seats) + 1

    named = [SeatView(s.seat, badge=True, speaking=True, name="Wolfgang " * 3) for s in view.seats]
    phones.update(
        replace(view, title="Day " * 20, seats=tuple(named), timer_seconds=90, waiting_for=(1, 2))
    )
    phones.count_down(30)
    phones.remember(3, OwnSecrets(RoleCard("seer", "Seer", "You see.")))
    phones.show(3, tally("Player 5 has two picks. " * 20))
    phones.caption(PublicLine("long", "A long caption. " * 20))
    phone.sees("A long caption")
    assert phone.choice_rectangles() == places

    phone.page.locator("#name-form").dispatch_event("submit")
    phone.sees("came too late")
    assert phone.choice_rectangles() == places
    box.stop()
    phone.sees("Reconnecting")
    assert phone.choice_rectangles() == places
    box.start()


def test_a_wolf_picks_with_one_tap_and_sees_his_pick_and_the_tally(phone, box):
    phone.page.set_viewport_size(SMALL_PHONE)
    box.phones.update(NIGHT)
    box.phones.ask(3, HUNT)
    phone.button("Pass").scroll_into_view_if_needed()
    places = phone.choice_rectangles()
    for name, answer in [("Player 39", "39"), ("Player 40", "40"), ("Pass", "pass")]:
        phone.tap(name)
        assert box.next_event() == Tapped(3, "hunt", answer)
        box.phones.ask(3, replace(HUNT, chosen=answer))
        box.phones.show(3, tally(f"The pack picks {answer}."))
        phone.sees(f"The pack picks {answer}")
        expect(phone.button(name)).to_contain_text("your pick")
        expect(phone.page.locator("[aria-pressed=true]")).to_have_count(1)
        assert phone.is_in_view(phone.page.locator("#remarks p"))
        phone.page.wait_for_function("() => !document.querySelector('button:active')")
        assert phone.choice_rectangles() == places
    assert phone.violations() == []
    box.phones.ask(3, None)
    phone.sees("The village sleeps")
    assert phone.page.evaluate("scrollY") == 0  # as on a phone that was never asked


def test_a_risky_move_is_tucked_away_and_its_confirmation_outlasts_the_speaker(phone, box):
    box.phones.update(DAY)
    box.phones.ask(3, LISTEN)
    phone.sees(LISTEN.text)
    expect(phone.button(EXPLODE.label)).to_be_hidden()
    assert phone.page.evaluate("timesNeeded") == 0
    phone.unfold("Risky moves")
    phone.tap(EXPLODE.label)
    phone.is_accessible(EXPLODE.warning)
    places = phone.choice_rectangles()

    box.phones.ask(3, None)
    expect(phone.button(YES)).to_be_disabled()
    box.phones.ask(3, SPEAK)
    expect(phone.page.locator("#notice")).to_have_text(SPEAK.text)
    assert phone.choice_rectangles() == places
    phone.tap(YES)
    assert box.next_event() == Tapped(3, "speech", "explode")

    for close in (lambda: box.phones.ask(3, VOTE), lambda: box.phones.update(NIGHT)):
        box.phones.ask(3, LISTEN)
        phone.tap(EXPLODE.label)
        box.phones.ask(3, None)
        phone.sees("once the next speech has begun")
        close()
        expect(phone.button(YES)).to_be_hidden()
    assert phone.page.evaluate("timesNeeded") == 3  # for his own speech, the vote and the night


def test_an_answer_that_the_box_never_got_is_owned_up_to(phone, box):
    def answer_while_down(view, prompt, *presses):
        box.phones.update(view)
        box.phones.ask(3, prompt)
        phone.sees(prompt.text)
        box.stop()
        phone.sees("Reconnecting")
        phone.tap(*presses)
        phone.sees("has not been sent: Player 2")
        box.start()

    answer_while_down(DAY, VOTE, "Player 2", YES)
    box.phones.update(replace(DAY, title="Day 2"))
    box.phones.ask(3, VOTE)  # It has the same id, but is another day's.
    expect(phone.button("Player 1")).to_be_visible()
    phone.is_accessible("was not counted: Player 2")

    answer_while_down(NIGHT, HUNT, "Player 2")
    box.phones.update(NIGHT)
    phone.sees("was not counted: Player 2")
    assert "was not counted: Player 2" in phone.secrets()
    box.phones.ask(3, HUNT)
    phone.sees("Please confirm it again")
    phone.tap(YES)
    assert box.next_event() == Tapped(3, "hunt", "2")
    expect(phone.button("Player 40")).to_be_visible()
    assert "counted" not in phone.secrets()


def test_an_answer_whose_receipt_was_lost_may_not_have_been_counted(browser, box):
    def relay(page_side):
        page_side.connect_to_server().on_message(
            lambda frame: page_side.close() if '"accepted"' in frame else page_side.send(frame)
        )

    phone = BrowserDevice(browser)
    phone.page.route_web_socket("**/socket", relay)
    phone.join(box.phones.address, box.phones.room_code, 3)
    box.phones.ask(3, VOTE)
    phone.tap("Player 2", YES)
    phone.sees("may not have been counted: Player 2")
    assert box.events() == [Seated(3), Tapped(3, "vote", "2")]
    phone.close()


def test_the_focus_stays_in_view_through_a_night_and_a_vote_with_double_text(browser, box):
    phone = BrowserDevice(browser, SMALL_PHONE)
    phone.double_the_text()
    phone.put_the_mouse_away()
    phone.checks_focus = True
    phone.join(box.phones.address, box.phones.room_code, 3)
    assert box.next_event() == Seated(3)
    box.phones.remember(3, OwnSecrets(RoleCard("seer", "Seer", "You check a player. " * 9)))
    box.phones.update(NIGHT)
    phone.sees("The village sleeps")
    with phone.holding("#role"):
        assert phone.is_in_view(phone.page.locator("#uncovered .name"))
        assert phone.is_in_view(phone.page.locator("#uncovered"))

    gift = Prompt("gift", "Who gets your gift?", seats=(1, 2, 4), extras=(Option("gun", "Gun"),))
    pair = Prompt("pair", "Choose two lovers.", seats=(1, 2, 4), fewest=2, most=2)
    for view, prompt, presses, answer in [
        (NIGHT, replace(HUNT, seats=(1, 2, 4)), ["Pass"], "pass"),
        (NIGHT, pair, ["Player 1", "Player 4", "Next", YES], "1 4"),
        (NIGHT, gift, ["Player 4", "Gun", YES], "4 gun"),
        (DAY, VOTE, ["Player 1", "Go back", "Player 9", YES], "9"),
    ]:
        box.phones.update(view)
        box.phones.ask(3, prompt)
        phone.sees(prompt.text)
        for press in presses:
            assert phone.focus_is_in_view()
            if press == "Gun":
                expect(phone.page.locator("#question")).to_contain_text(gift.text)
            if press == YES:
                assert phone.is_in_view(phone.button(YES))
                expect(phone.button(YES)).to_contain_text(f"Player {answer[0]}")
            phone.tap(press)
        assert box.next_event() == Tapped(3, prompt.id, answer)
        box.phones.ask(3, None)
        expect(phone.page.locator("#choices button")).to_have_count(0)
        assert phone.focus_is_in_view()
        assert not phone.overflows()
    assert phone.faults == []
    phone.close()


def test_a_hidden_page_asks_to_be_shown_and_takes_no_focus(phone, box):
    phone.page.evaluate("""() => {
        document.querySelector("main").hidden = true;
        document.body.appendChild(document.createElement("input")).focus();
    }""")
    box.phones.update(NIGHT)
    box.phones.ask(3, VOTE)
    expect(phone.page.locator("#question")).to_have_text(VOTE.text)
    expect(phone.page.locator("body > input")).to_be_focused()
    assert phone.page.evaluate("timesNeeded") == 2
