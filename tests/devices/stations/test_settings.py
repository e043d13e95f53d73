import pytest
from pydantic import ValidationError

from narrator.settings.hardware import HardwareSettings


def test_the_default_pins_work_with_everything_plugged_in():
    assert HardwareSettings(keypad="4x4", motor=True, display="ssd1306").column_pins[-1] == 25
    assert HardwareSettings(keypad="3x4", buttons={"a": 25}).column_pins == (22, 23, 24)


@pytest.mark.parametrize(
    ("key", "given", "meant"),
    [
        ("keypad", " 4×4 ", "4x4"),
        ("display", "SH1106", "sh1106"),
        ("keypad_rows", "5,6,13,19", (5, 6, 13, 19)),
        ("keypad_rows", "[５，6, GPIO13 19]", (5, 6, 13, 19)),
        ("keypad_rows", [5, "6", 13, 19], (5, 6, 13, 19)),
        ("buttons", "ok:17,1:27", {"ok": 17, "1": 27}),
        ("buttons", '{"#" = 17, A = 27}', {"ok": 17, "a": 27}),
        ("buttons", {"Backspace": 17}, {"clear": 17}),
        ("buttons", "", {}),
        ("motor", "yes", True),
        ("motor_pin", "GPIO 4", 4),
        ("display_address", "0x3D", 61),
        ("display_address", "3c", 60),
        ("display_address", 60, 60),
    ],
)
def test_values_are_read_as_people_write_them(key, given, meant):
    assert getattr(HardwareSettings(**{key: given}), key) == meant


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"keypad": "4x4", "motor": True, "motor_pin": 6}, r"6 .*rows \(row 2\) and by motor_pin"),
        ({"display": "sh1106", "buttons": "ok:3"}, r"3 .*\(key ok\) and by the display"),
        ({"buttons": "1:17,2:17"}, r"17 .*\(key 1\) and by buttons \(key 2\)"),
        ({"keypad": "4x4", "keypad_columns": "7,8,9"}, "needs 4 pins"),
        ({"keypad": "3x4", "keypad_rows": "7,8,9"}, "needs 4 pins"),
        ({"motor_pin": 40}, "not a GPIO pin"),
        ({"motor_pin": True}, "not a GPIO pin"),
        ({"keypad_rows": 5}, "list of pins"),
        ({"buttons": "okay:17"}, "did you mean 'ok'"),
        ({"buttons": "17"}, "a key and a pin"),
        ({"buttons": "ok:17,#:4"}, "two pins"),
        ({"display_address": "0x78"}, "not an I²C address"),
    ],
)
def test_impossible_wiring_is_named(settings, message):
    with pytest.raises(ValidationError, match=message):
        HardwareSettings(**settings)
