"""The real program in a child process, with Chromium for its phones and its television."""

import re
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from narrator.saving.folder import latest_game, saved_games
from narrator.saving.session import peek
from tests.support.browser import TELEVISION, BrowserDevice, chromium
from tests.support.needs import need
from tests.support.phone_client import wait_until
from tests.support.program import Program

pytestmark = pytest.mark.realtime

PHONES = ("--phones", "--host", "127.0.0.1", "--port")
# A turn ends on its answer and no timer runs out, so a slow machine plays the same game.
UNHURRIED = (
    "night_turns=quick",
    *(f"{s}_seconds=600" for s in ("first_turn", "speech", "last_words")),
)
DEAL = "werewolf,seer,villager,villager,villager,villager"
YES = "Yes, send it"


@pytest.fixture
def start(tmp_path):
    with ExitStack() as running:

        def start(command, *arguments):
            program = Program(tmp_path / f"{command}{len(arguments)}.txt", command, *arguments)
            return running.enter_context(closing(program))

        yield start


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def test_a_port_is_opened_only_for_phones(start):
    need(Path("/proc/net/tcp").exists(), "open ports are read from /proc")
    without, with_phones = start("play"), start("play", *PHONES, "0")
    port = int(with_phones.says(r"127\.0\.0\.1:(\d+)")[1])
    for program in (without, with_phones):
        program.says("How many are playing")
    assert with_phones.listening_ports() == [port]
    assert without.listening_ports() == []


def test_a_whole_game_through_a_reload_and_a_power_cut(start, browser):
    settings = [word for setting in UNHURRIED for word in ("--set", setting)]
    box = start("play", "--deal", DEAL, *settings, *PHONES, "0")
    address, port, code = box.says(r"(http://127\.0\.0\.1:(\d+))/#(\d+)").groups()
    # Seat 2 uses a keyboard alone, and seat 6 has no phone.
    phones = {seat: BrowserDevice(browser) for seat in range(1, 6)}
    wolf, seer, victim, sheriff, other = phones.values()
    seer.put_the_mouse_away()
    for seat, phone in phones.items():
        phone.join(address, code, seat)
        box.says(f"Player {seat} has joined by phone")
    box.answer("")

    box.says("hold its card")
    television = BrowserDevice(browser, TELEVISION).watch(address, code)
    victim.is_accessible("Getting ready")
    wait_until(lambda: "You are a Werewolf" in wolf.role())
    wait_until(lambda: "You are the Seer" in seer.role())
    box.answer("Player 6", "6")
    box.says("You are a Villager")

    wolf.tap("Player 3", YES)
    seer.is_accessible("Whom will you check")
    assert wolf.choices() == victim.choices() == []
    seer.page.reload()
    seer.tap("Player 1", YES)
    box.says("Player 3 died in the night")
    assert other.secrets() == "You have learnt nothing yet."
    victim.tap("Done")

    sheriff.tap("I will run")
    sheriff.sees("Your answer is in|Nothing to do")
    box.answer("Who is running")
    sheriff.sees("Day 1, Sheriff")
    sheriff.tap("Clockwise", YES, "Player 5", YES)

    other.tap("Done")
    box.answer("Player 6, (please|your turn)")
    wolf.tap("Done")
    seer.is_accessible("You have the floor")
    expect(television.page.get_by_role("timer")).to_be_visible()
    for phone in (seer, sheriff):
        phone.tap("Done")
    wolf.tap("Player 2", YES)
    seer.tap("Player 1", YES)
    wait_until(lambda: {"1": "2", "2": "1"} in peek(latest_game()).notes.values())
    other.is_accessible("Who should be exiled")

    old_buttons = {phone: phone.button("Player 1").element_handle() for phone in (sheriff, other)}
    box.close()
    other.sees("Reconnecting")
    box = start("resume", *PHONES, port)
    for phone, old_button in old_buttons.items():
        old_button.wait_for_element_state("hidden")  # the new box asks afresh
        phone.tap("Player 1", YES)
    box.answer("Player 6, whom", "1")
    box.says("Player 1 has 4.* votes.*\n.*Player 2 has 1 vote")  # two were cast before the cut
    box.answer("Is that count right", "1")
    box.says("the good side wins")

    assert "Player 1 is a wolf." in seer.secrets()
    victim.is_accessible("The Seer checked player 1")
    television.is_accessible("The Seer checked player 1")
    box.answer("a rematch", "0")
    assert box.process.wait(20) == 0
    assert [device.faults for device in (television, *phones.values())] == [[]] * 6


def test_a_whole_game_with_the_night_answered_together_and_an_open_discussion(start, browser):
    settings = ("first_turn_seconds=600", "discussion=open", "sheriff=false", "verbosity=brief")
    flags = [word for setting in settings for word in ("--set", setting)]
    box = start("play", "--deal", DEAL, *flags, *PHONES, "0")
    address, code = box.says(r"(http://127\.0\.0\.1:\d+)/#(\d+)").groups()
    phones = [BrowserDevice(browser).join(address, code, seat) for seat in range(1, 7)]
    wolf, seer, victim, *villagers = phones
    box.answer("Player 6 has joined by phone")
    box.answer("Shall everybody answer at once", "1")

    box.says("hold its card")
    wait_until(lambda: "whole pack" in wolf.secrets())
    box.says("Answer on your phones")
    wolf.sees("Choose your victim")
    victim.is_accessible("Whom do you suspect")
    light = [phone.luminance() for phone in (wolf, seer, victim)]
    assert max(light) < 1.1 * min(light)
    seer.tap("Player 1", YES)
    seer.sees("Player 1 is a wolf")
    wolf.tap("Player 3", YES)
    for phone in (victim, *villagers):
        phone.tap("Player 1", YES)
    box.says("Player 3 died in the night")
    assert "Seer, open" not in box.text
    victim.tap("Done")

    seer.is_accessible("The floor is open")
    assert re.search("Night 1.*Player 1 is a wolf", seer.secrets(), re.DOTALL | re.IGNORECASE)
    for phone in villagers:
        phone.tap("Ready to vote")
    wolf.tap("Player 2", YES)
    for phone in (seer, *villagers):
        phone.tap("Player 1", YES)
    box.says("the good side wins")
    victim.sees("Players 3, 4, 5 and 6 suspected player 1")
    box.answer("a rematch", "0")
    assert box.process.wait(20) == 0
    assert [phone.faults for phone in phones] == [[]] * 6


def roles_of(phones):
    """The seats, with the wolf first and then the Seer."""
    wait_until(lambda: all("You are" in phone.role() for phone in phones.values()))
    roles = {seat: phone.role() for seat, phone in phones.items()}
    return sorted(
        roles, key=lambda seat: ("Werewolf" not in roles[seat], "Seer" not in roles[seat])
    )


def finish_the_game(phones, wolf, seer, victim, *villagers):
    """From the Seer's turn on the first night, to the wolf's exile."""
    phones[seer].tap(f"Player {wolf}", YES)
    phones[victim].tap("Done")
    living = [phones[seat] for seat in (wolf, seer, *villagers)]
    for phone in living[: len(living) // 2 + 1]:
        phone.tap("Ready to vote")
    for phone in living:
        phone.tap(f"Player {wolf}", YES)


def test_an_evening_of_two_games_with_no_key_after_the_host_is_confirmed(start, browser):
    box = start(
        "play", *[word for setting in UNHURRIED for word in ("--set", setting)], *PHONES, "0"
    )
    address, code = box.says(r"(http://127\.0\.0\.1:\d+)/#(\d+)").groups()
    television = BrowserDevice(browser, TELEVISION).watch(address, code)
    host, *guests = devices = [BrowserDevice(browser) for _ in range(6)]
    host.page.goto(f"{address}/host#{code}")
    host.tap("Ask to be the host")
    box.answer("A phone asks to be the host", "1")
    box.process.stdin.close()

    host.tap("6")
    host.unfold("Build your own deck")
    host.tap("One fewer: Werewolf", "Use this deck")
    host.unfold("House rules")
    for rule, value in (("A Sheriff is elected", "no"), ("day's discussion", "open talk")):
        host.page.get_by_role("combobox", name=rule).select_option(label=value)
    host.tap("My seat", "Player 1")
    for seat, guest in enumerate(guests, 2):
        guest.join(address, code, seat)
    host.tap("Host", "Start the game")
    box.says("Shall everybody answer at once")
    host.tap("No")
    box.says("hold its card")
    host.tap("My seat")
    phones = dict(enumerate(devices, 1))
    wolf, seer, victim, *others = order = roles_of(phones)
    phones[wolf].tap(f"Player {victim}", YES)
    phones[seer].sees("Whom will you check")

    old_button = phones[seer].button(f"Player {wolf}").element_handle()
    box.close()
    television.sees("Reconnecting")
    box = start("resume")
    box.process.stdin.close()
    old_button.wait_for_element_state("hidden")
    finish_the_game(phones, *order)
    for page in (television, phones[others[0]]):
        page.sees("The good side wins")

    host.tap("Host", "Rematch")
    host.page.get_by_label("Number of players").fill("5")
    host.tap("Set", "Yes, do it")
    gone_home, *guests = guests
    gone_home.sees("Pick your seat again")
    television.sees("The good side wins")
    phones = dict(enumerate([*guests, host], 1))
    host.tap("My seat")
    for seat, phone in phones.items():
        phone.tap(f"Player {seat}")
        assert phone.role() == "You have not been told a role yet."
    host.tap("Host", "Start the game")
    box.says("hold its card")
    host.tap("My seat")
    wolf, _, victim, *_ = order = roles_of(phones)
    phones[wolf].tap(f"Player {victim}", YES)
    finish_the_game(phones, *order)
    box.says("the good side wins")
    assert "Werewolf" not in gone_home.page.locator("#uncovered").inner_text()
    host.tap("Host", "End the evening", YES)
    assert box.process.wait(20) == 0
    assert [len(peek(game).setup.roles) for game in saved_games()] == [6, 5]
    assert [device.faults for device in (television, *devices)] == [[]] * 7
