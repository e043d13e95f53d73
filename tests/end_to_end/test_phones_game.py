"""The real program in a child process, with Chromium for its phones and its television."""

import re
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from tests.support.browser import TELEVISION, BrowserDevice, chromium
from tests.support.needs import need
from tests.support.phone_client import wait_until

pytestmark = pytest.mark.realtime

NO_SOUND = ("--set", "speaker=none", "--set", "microphone=none")
PHONES = ("--phones", "--host", "127.0.0.1", "--port")
# A turn ends on its answer and no timer runs out, so a slow machine plays the same game.
UNHURRIED = (
    "night_turns=quick",
    *(f"{s}_seconds=600" for s in ("first_turn", "speech", "last_words")),
)
DEAL = "werewolf,seer,villager,villager,villager,villager"
YES = "Yes, send it"


class Program:
    def __init__(self, output, *arguments):
        self._output, self._read_to = output, 0
        with output.open("wb") as file:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "narrator", *arguments, *NO_SOUND],
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=subprocess.STDOUT,
            )

    @property
    def text(self):
        return self._output.read_text("utf-8", "replace")

    def says(self, pattern):
        """Wait for these words, after the last that were waited for."""
        search = re.compile(pattern).search
        with suppress(AssertionError):
            wait_until(lambda: search(self.text, self._read_to))
        found = search(self.text, self._read_to)
        assert found, f"no {pattern!r} in:\n{self.text}"
        self._read_to = found.end()
        return found

    def answer(self, question, keys=""):
        self.says(question)
        self.process.stdin.write(f"{keys}\n".encode())
        self.process.stdin.flush()

    def listening_ports(self):
        sockets = set()
        for descriptor in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                sockets.add(str(descriptor.readlink()))
        tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
        rows = [line.split() for table in tables for line in table.splitlines()[1:]]
        return [int(row[1][-4:], 16) for row in rows if f"socket:[{row[9]}]" in sockets]

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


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
    assert "Night 1. Player 1 is a wolf." in seer.secrets()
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
