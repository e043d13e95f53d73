import pytest
from evdev import ecodes

from narrator.common.keys import CLEAR, OK
from narrator.devices.stations import held_keys
from narrator.settings.hardware import HardwareSettings
from narrator.table.events import Key
from tests.support.pads import KEYBOARD_KEYS, Pads
from tests.support.pins import wait_until

SETTINGS = HardwareSettings(number_pads=True)


@pytest.fixture
def pads(monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.stdin", None)
    return Pads(monkeypatch, tmp_path)


def station_of(box, pad):
    pad.wait_until_taken()
    before = len(box.keys(0))
    pad.press("1")
    box.keys(before + 1)
    return [event for event in box.events if isinstance(event, Key)][-1].station


def test_keys_mean_the_same_with_numlock_on_or_off(box, pads):
    pad = pads.plug()
    box.open(SETTINGS)
    pad.press("0123456789")
    pad.tap("NUMLOCK")
    for name in (
        "INSERT",
        "END",
        "DOWN",
        "PAGEDOWN",
        "LEFT",
        "KP5",
        "RIGHT",
        "HOME",
        "UP",
        "PAGEUP",
    ):
        pad.tap(name)
    for name in ("KPENTER", "ENTER", "BACKSPACE", "KPASTERISK", "KPDOT", "DELETE"):
        pad.tap(name)
    assert box.keys(26) == [*"0123456789" * 2, OK, OK, *[CLEAR] * 4]


def test_a_held_key_does_not_repeat_and_is_stuck_until_released(box, pads, monkeypatch):
    monkeypatch.setattr(held_keys, "STUCK_SECONDS", 0)
    pad = pads.plug()
    box.open(SETTINGS)
    for value in (1, 2, 2, 2):
        pad.send("KP7", value)
    assert box.news(1) == [("Fault", "stuck_key")]
    pad.press("3")
    assert box.keys(2) == ["7", "3"]
    pad.send("KP7", 0)
    assert box.news(2)[1:] == [("Mended", "stuck_key")]


def test_no_pad_is_no_fault_and_one_may_come_later(box, pads):
    hardware = box.open(SETTINGS)
    assert not hardware.has_keys
    pad = pads.plug()
    assert station_of(box, pad).startswith("pad:")
    assert hardware.has_keys and box.news(0) == []
    hardware.close()
    assert not pad.grabbed


def test_identical_pads_keep_their_own_stations_through_replugging(box, pads):
    first, second = pads.plug(1), pads.plug(2)
    box.open(SETTINGS)
    stations = [station_of(box, first), station_of(box, second)]
    assert stations[0] != stations[1]
    first.unplug()
    second.unplug()
    assert box.news(2) == [("Fault", "number_pad")] * 2
    assert station_of(box, pads.plug(2)) == stations[1]
    assert station_of(box, pads.plug(3)) == stations[0]  # the only one missing, in a new socket
    assert station_of(box, pads.plug(1)) not in stations
    assert box.news(4)[2:] == [("Mended", "number_pad")] * 2


def test_a_pad_with_two_device_files_is_one_station(box, pads):
    halves = [pads.plug(node=0), pads.plug(node=1)]
    hardware = box.open(SETTINGS)
    assert station_of(box, halves[0]) == station_of(box, halves[1])
    for half in halves:
        half.unplug()
    wait_until(lambda: not hardware.has_keys)
    assert box.news(1) == [("Fault", "number_pad")]


def test_a_keyboard_that_somebody_may_type_on_is_left_alone(box, pads, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    plugged = [
        pads.plug(1, keys=KEYBOARD_KEYS),
        pads.plug(2, keys=KEYBOARD_KEYS, name="Keyboard with Numeric Keypad"),
        pads.plug(3, keys=["POWER"]),
        pads.plug(4, bus=ecodes.BUS_I8042),
        pads.plug(5, keys=KEYBOARD_KEYS, name="USB Keypad"),
        pads.plug(6),
    ]
    box.open(SETTINGS)
    assert [pad.grabbed for pad in plugged] == [False] * 4 + [True] * 2


def test_with_no_terminal_a_keyboard_is_a_pad_until_it_types_a_letter(box, pads):
    keyboard = pads.plug(keys=KEYBOARD_KEYS)
    box.open(SETTINGS)
    keyboard.tap("7")
    assert box.keys(1) == ["7"]
    keyboard.tap("P")
    wait_until(lambda: not keyboard.grabbed)
    station_of(box, pads.plug(2))
    assert not keyboard.grabbed


def test_no_permission_is_a_fault(box, pads, monkeypatch):
    pads.plug()
    monkeypatch.setattr("evdev.util.is_device", lambda path, **_: False)
    box.open(SETTINGS)
    assert "no permission" in box.events[0].detail
