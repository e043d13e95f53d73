import sys

import pytest
from gpiozero import Device

from narrator.common.keys import CLEAR, OK
from narrator.devices.stations import held_keys
from narrator.settings.hardware import HardwareSettings
from narrator.table.events import Fault, Key, Mended
from tests.support.pins import Pins


@pytest.fixture
def pins(monkeypatch):
    return Pins(monkeypatch, HardwareSettings(keypad="4x4"))


def test_every_key_of_a_4x4(box, pins):
    assert box.open(pins.settings).has_keys
    pins.press("123a456b789c*0#d")
    assert box.events == [Key("keypad", key) for key in [*"123a456b789c", CLEAR, "0", OK, "d"]]


def test_a_3x4_beside_buttons(box, monkeypatch):
    pins = Pins(monkeypatch, HardwareSettings(keypad="3x4", buttons="a:25,ok:17"))
    box.open(pins.settings)
    pins.press("9a#")
    assert box.keys(3) == ["9", "a", OK]


def test_buttons_alone(box, monkeypatch):
    pins = Pins(monkeypatch, HardwareSettings(buttons="1:2,0:27"))
    box.open(pins.settings)
    pins.press("10", bounce=True)
    assert box.keys(2) == ["1", "0"]


def test_a_bouncing_key_counts_once(box, pins):
    box.open(pins.settings)
    pins.press("77", bounce=True)
    assert box.keys(2) == ["7", "7"]


def test_three_corners_never_post_the_fourth(box, pins):
    box.open(pins.settings)
    for down in ("1", "12", "124", "24", "", "9"):  # with 1, 2 and 4 down, 5 reads as down too
        pins.hold(down)
    assert box.keys(4) == ["1", "2", "4", "9"]


def test_a_stuck_key_is_reported_once_and_its_neighbours_work(box, pins, monkeypatch):
    pins.jam("5")
    monkeypatch.setattr(held_keys, "STUCK_SECONDS", 0)
    box.open(pins.settings)
    box.news(1)
    pins.press("42")
    pins.hold("")
    box.news(2)
    keys = [Key("keypad", "4"), Key("keypad", "2")]
    assert box.events == [Fault("stuck_key"), *keys, Mended("stuck_key")]


def test_a_failed_keypad_is_taken_back(box, pins):
    hardware = box.open(pins.settings)
    pins.broken = True
    assert box.news(1) == [("Fault", "keypad")]
    assert not hardware.has_keys
    pins.broken = False
    assert box.news(2)[1:] == [("Mended", "keypad")]
    pins.press("3")
    assert box.keys(1) == ["3"]


def test_a_machine_with_no_header_is_a_fault(box, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no such backend")
    assert not box.open(HardwareSettings(keypad="3x4")).has_keys
    assert box.news(1) == [("Fault", "keypad")]


def test_missing_libraries_are_faults(box, monkeypatch):
    for library in ("gpiozero", "evdev", "luma.core.interface.serial"):
        monkeypatch.setitem(sys.modules, library, None)
    everything = HardwareSettings(keypad="4x4", number_pads=True, display="sh1106", motor=True)
    hardware = box.open(everything)
    assert [event.part for event in box.events] == ["keypad", "number_pad", "display", "motor"]
    assert [output.working for output in hardware.outputs] == [False, False]
