from dataclasses import replace

import pytest
from playwright.sync_api import expect

from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Drafted, MoveWanted, Seated, Tapped
from narrator.table.page_views import Option, OwnSecrets, Prompt, RoleCard
from tests.support.browser import BrowserDevice
from tests.support.phone_client import table_of

pytestmark = pytest.mark.realtime

ROLE = RoleCard("seer", "Seer", "You are the Seer.")
CHECK = PrivateLine("check", "Player 5 is a wolf.")
VOTE = Prompt("vote", "Whom do you vote for?", (Option("pass", "Abstain"),), seats=(1, 2, 5))
PAIR = Prompt("pair", "Choose two lovers.", seats=tuple(range(1, 41)), fewest=2, most=2)
GIFT = Prompt("gift", "Who gets a gift?", seats=(1, 2), extras=(Option("gun", "Gun"),))
SPEECH = Prompt("speech", "Speak.", (Option("done", "Done"), Option("duel", "Duel", grave=True)))
YES = "Yes, send it"
RECORD_SIGNALS = """
    window.signals = [];
    speechSynthesis.speak = (utterance) => signals.push(utterance.text);
    navigator.vibrate = () => signals.push("buzz");
"""


@pytest.fixture
def device(browser, box):
    device = BrowserDevice(browser)
    yield device
    device.close()
    assert device.faults == []


@pytest.fixture(scope="module")
def handset(browser):
    """Shared, since opening one takes longer than most of these tests."""
    handset = BrowserDevice(browser)
    handset.page.add_init_script(RECORD_SIGNALS)
    return handset


def test_joining_and_moving_by_keyboard_at_double_text_size(device, box):
    old = box.seat(2)
    keyboard = device.page.keyboard
    device.put_the_mouse_away()
    device.double_the_text()
    device.page.goto(box.phones.address)
    device.tab_to(device.page.get_by_label("Room code"))
    keyboard.type("0000\n")
    device.is_accessible("That is not the room code.")
    assert device.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    keyboard.type(f"{box.phones.room_code}\n")
    device.is_accessible("Which seat is yours?")
    device.tap("Player 2 taken")
    assert box.next_event() == MoveWanted(2)
    device.page.reload()
    device.is_accessible("Asking for seat 2")
    box.phones.settle_move(2, True)
    box.phones.ask(2, PAIR)
    device.is_accessible(PAIR.text)
    assert old.expect("unseated")["reason"] == "moved"
    box.phones.remember(2, OwnSecrets(ROLE))
    box.phones.forget_seats()
    device.sees("A new game is starting.")
    assert device.has_focus()
    device.tap("Player 4")
    device.sees("You are in seat 4.")
    assert device.role() == "You have not been told a role yet."


def test_every_kind_of_prompt_by_keyboard(phone, box):
    phone.put_the_mouse_away()
    box.phones.update(table_of(6, title="Day 1", timer_seconds=60))
    box.phones.show(3, PrivateLine("tally", "Two for player 5.", passing=True))
    for prompt, presses, answer in [
        (VOTE, ["Abstain"], "pass"),
        (VOTE, ["Player 1", "Go back", "Player 5", YES], "5"),
        (replace(PAIR, seats=(1, 2, 4)), ["Player 1", "Player 2", "Player 4", "Next", YES], "2 4"),
        (GIFT, ["Player 2", "Gun", YES], "2 gun"),
        (SPEECH, ["Duel", "Go back", "Done"], "done"),
    ]:
        box.phones.ask(3, prompt)
        for press in presses:
            phone.tap(press)
            assert phone.has_focus()
            if prompt is GIFT or press == "Player 4":
                assert phone.violations() == []
        assert box.next_event() == Tapped(3, prompt.id, answer)
    box.phones.ask(3, SPEECH)
    phone.page.get_by_text("Settings").click()
    phone.is_accessible(SPEECH.text)
    assert phone.choices() == ["Done", "Duel"]


def test_a_secret_choice_is_sent_as_a_draft_until_it_is_confirmed(phone, box):
    box.phones.ask(3, replace(VOTE, takes_drafts=True))
    for press, event in [
        ("Player 1", Drafted(3, "vote", "1")),
        ("Go back", Drafted(3, "vote", "")),
        ("Player 5", Drafted(3, "vote", "5")),
        (YES, Tapped(3, "vote", "5")),
    ]:
        phone.tap(press)
        assert box.next_event() == event


def test_axe_finds_a_button_with_no_name(phone, box):
    box.phones.ask(3, Prompt("a", "Which?", (Option("a", ""),)))
    phone.sees("Which")
    assert [rule for rule, _ in phone.violations()] == ["button-name"]


def test_a_double_tap_or_a_held_key_confirms_nothing(phone, box):
    box.phones.ask(3, VOTE)
    phone.tap("Player 5")
    phone.button(YES).dispatch_event("click", {"detail": 2})
    phone.page.keyboard.down("Enter")
    phone.button(YES).focus()
    phone.page.keyboard.down("Enter")
    phone.page.keyboard.up("Enter")
    phone.tap("Go back", "Abstain")
    assert box.next_event() == Tapped(3, "vote", "pass")


def test_secrets_are_in_the_page_only_while_uncovered(phone, box):
    box.phones.remember(3, OwnSecrets(ROLE, (CHECK.text,)))
    box.phones.caption(PublicLine("day", "Good morning."))
    phone.sees("Good morning.")
    assert "Seer" not in phone.page.content()
    assert ROLE.text in phone.role()
    uncovered = phone.page.locator("#uncovered")
    expect(uncovered).to_be_hidden()

    phone.tab_to(phone.page.locator("#secrets"))
    phone.page.keyboard.down("Space")
    expect(uncovered).to_have_text(CHECK.text)
    assert phone.violations() == []
    phone.page.keyboard.up("Space")
    expect(uncovered).to_be_hidden()
    phone.page.keyboard.press("Tab")
    assert CHECK.text not in phone.page.content()

    phone.page.locator("#role").dispatch_event("click")  # as a screen reader does
    expect(phone.page.locator("#whisper[aria-live]")).to_have_text(ROLE.text)
    expect(uncovered).to_be_hidden()

    phone.page.get_by_text("Settings").click()
    phone.page.get_by_label("Tap instead of holding").check()
    phone.page.locator("#role").click()
    expect(uncovered).to_contain_text(ROLE.text)
    box.phones.update(table_of(6, night=True))
    expect(uncovered).to_be_hidden()


def test_a_half_made_pick_is_left_alone(phone, box):
    phone.put_the_mouse_away()
    box.phones.ask(3, PAIR)
    phone.tap("Player 2")
    box.phones.ask(3, replace(PAIR))
    box.phones.update(table_of(6, title="Night 1", night=True))
    box.phones.show(3, PrivateLine("tally", "Two for player 5.", passing=True))
    phone.sees("Two for player 5.")
    expect(phone.button("Player 2")).to_be_focused()
    expect(phone.button("Player 2")).to_have_attribute("aria-pressed", "true")
    box.phones.ask(3, None)
    phone.is_accessible("The village sleeps.")


def test_a_phone_comes_back_after_a_reload_and_a_restart(phone, box):
    box.phones.ask(3, VOTE)
    phone.page.reload()
    phone.sees(VOTE.text)
    box.stop()
    phone.sees("Reconnecting")
    phone.tap("Abstain")
    phone.is_accessible("Your answer has not been sent: Abstain.")
    box.start()
    phone.sees("Your last answer was not counted: Abstain.")
    box.phones.ask(3, VOTE)
    phone.is_accessible("Please confirm it again")
    phone.tap(YES)
    assert box.next_event() == Tapped(3, "vote", "pass")
    phone.sees("Connected")


def test_a_tap_lost_with_the_link_is_sent_again(device, box):
    lost = []

    def relay(page_side):
        box_side = page_side.connect_to_server()

        def forward(message):
            if '"answer"' in message and not lost:
                lost.append(message)
                page_side.close()
            else:
                box_side.send(message)

        page_side.on_message(forward)

    device.page.route_web_socket("**/socket", relay)
    device.join(box.phones.address, box.phones.room_code, 3)
    box.phones.ask(3, VOTE)
    device.tap("Abstain")
    device.sees("Your answer is in.")
    assert len(lost) == 1
    assert box.events() == [Seated(3), Tapped(3, "vote", "pass")]


def test_at_night_a_phone_is_as_dark_and_silent_awake_as_asleep(phone, box):
    box.phones.update(table_of(40, title="Night 2", night=True))
    box.phones.caption(PublicLine("wake", "Werewolves, wake up and choose your victim."))
    phone.sees("Werewolves, wake up")
    asleep, awake = phone.luminance(), []
    box.phones.show(3, PrivateLine("tally", "Two for player 5, one for player 2.", passing=True))
    for prompt, presses in ((PAIR, ["Player 1"]), (SPEECH, ["Duel"]), (VOTE, [])):
        box.phones.ask(3, prompt)
        phone.sees(prompt.text)
        phone.tap(*presses)
        awake.append(phone.luminance())
        assert phone.violations() == []
    assert asleep < 0.016
    assert awake == pytest.approx([asleep] * 3, rel=0.1)
    assert phone.page.evaluate("signals") == []
    phone.tap("Abstain")
    phone.sees("The village sleeps.")  # no receipt is left for the next role to see


def test_speech_and_vibration_once_chosen(phone, box):
    phone.page.get_by_text("Settings").click()
    phone.page.get_by_label("Speak to me").check()
    phone.page.get_by_label("Vibrate when I am asked").check()
    phone.page.reload()
    box.phones.ask(3, VOTE)
    phone.sees(VOTE.text)
    box.phones.show(3, CHECK)
    phone.sees(CHECK.text)
    assert phone.page.evaluate("signals") == [VOTE.text, "buzz", CHECK.text]


def test_relabelling_and_text_that_looks_like_markup(phone, box):
    markup = "<b>$& {seat}</b>"
    box.phones.relabel("zh", {"player": "{seat}号", "role": markup})
    box.phones.caption(PublicLine("a", markup))
    box.phones.ask(3, Prompt("a", markup, (Option("a", markup),), seats=(5,)))
    expect(phone.page.get_by_text(markup, exact=True)).to_have_count(4)
    assert phone.choices() == ["5号", markup]
    expect(phone.page.locator("html")).to_have_attribute("lang", "zh")
    phone.sees("Your secrets")  # a word that a translation lacks stays English
