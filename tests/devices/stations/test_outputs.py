from itertools import pairwise

import pytest

from narrator.devices.stations import picture as pictures
from narrator.devices.stations.picture import picture
from narrator.devices.stations.private_lines import PrivateLines
from narrator.devices.stations.terminal.panel import panel
from narrator.script.lines import PrivateLine, Sign
from narrator.script.pulses import PULSE_SECONDS, PULSES
from narrator.settings.hardware import HardwareSettings
from tests.support.pins import I2CBus, Pins, wait_until

MOTOR = HardwareSettings(motor=True)
MARKS = [Sign(mark) for mark in ("wolf", "good", "yes", "no", "nobody")]
SEATS = [Sign(seats=(seat,)) for seat in range(1, 41)]
PACKS = [Sign(seats=(*range(28, 40), last)) for last in (8, 40)]
WORDS = [Sign(word=word) for word in ("Seer", "Graveyard Keeper", "White Wolf King", "?")]
ENTRY = PrivateLine("entry", "07", Sign(word="07"), passing=True)


def secret(sign):
    return PrivateLine("secret", "", sign)


def test_every_answer_is_read_back_from_the_motor_and_lasts_as_long(box, monkeypatch):
    pins = Pins(monkeypatch, MOTOR)
    (motor,) = box.open(MOTOR).outputs
    signs = [Sign(), *MARKS, *SEATS]
    for sign in signs:
        motor.show(ENTRY)
        motor.show(PrivateLine("refusal", "", Sign("refused"), passing=True))
        motor.show(secret(sign))
    assert pins.wait_for_signs(len(signs)) == signs
    starts = [seconds for seconds, on in pins.motor_edges if on]
    assert len(starts) == PULSES * len(signs)
    assert {round(b - a, 2) for a, b in pairwise(starts[::PULSES])} == {PULSE_SECONDS}


def test_the_motor_gives_a_mark_before_seats_and_a_pack_seat_by_seat(box, monkeypatch):
    pins = Pins(monkeypatch, MOTOR)
    (motor,) = box.open(MOTOR).outputs
    for sign in (Sign("wolf", (7,)), Sign(seats=(3, 20)), Sign(word="Seer")):
        motor.show(secret(sign))
    assert pins.wait_for_signs(4) == [Sign("wolf"), SEATS[2], SEATS[19], Sign()]


@pytest.mark.realtime
def test_clear_stops_the_motor_and_forgets_the_rest(box, monkeypatch):
    pins = Pins(monkeypatch, MOTOR, real_time=True)
    (motor,) = box.open(MOTOR).outputs
    motor.show(secret(PACKS[0]))
    wait_until(lambda: pins.motor_edges)
    motor.clear()
    wait_until(lambda: not motor._waiting)
    assert len(pins.motor_edges) < 2 * PULSES and not pins.motor_edges[-1][1]


def test_a_motor_that_fails_while_idle_is_missed_and_taken_back(box, monkeypatch):
    pins = Pins(monkeypatch, MOTOR)
    (motor,) = box.open(MOTOR).outputs
    pins.broken = True
    box.news(1)
    assert not motor.working
    pins.broken = False
    assert box.news(2) == [("Fault", "motor"), ("Mended", "motor")]
    motor.show(secret(MARKS[1]))
    assert pins.wait_for_signs(1) == [MARKS[1]]


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_the_display_shows_a_turn_and_survives_unplugging(box, monkeypatch, chip):
    bus = I2CBus(monkeypatch)
    (display,) = box.open(HardwareSettings(display=chip)).outputs
    private_lines = PrivateLines((secret(PACKS[0]), ENTRY))
    for line in private_lines.lines:
        display.show(line)
    wait_until(lambda: bus.image() == picture(private_lines))
    bus.plugged = False
    box.news(1)
    display.clear()
    bus.plugged = True
    assert box.news(2) == [("Fault", "display"), ("Mended", "display")]
    assert bus.image() == picture(PrivateLines())
    box.hardware.close()
    assert bus.image().getbbox() is None


def test_a_wrong_address_is_named(box, monkeypatch):
    I2CBus(monkeypatch, address=0x3D)
    box.open(HardwareSettings(display="ssd1306"))
    assert "0x3C" in box.events[0].detail


def turns():
    signs = [Sign(), Sign("refused"), Sign("wolf", (38,)), *MARKS, *SEATS, *PACKS, *WORDS]
    return [PrivateLines((secret(sign), *entry)) for sign in signs for entry in ([], [ENTRY])]


def test_every_picture_differs_and_lights_as_many_pixels():
    images = [picture(private_lines) for private_lines in turns()]
    assert len({image.tobytes() for image in images}) == len(images)
    assert {image.histogram()[255] for image in images} == {pictures.LIT_PIXELS}


@pytest.mark.parametrize("columns", [76, 79, 99])
def test_every_terminal_panel_differs_and_has_as_much_ink(columns):
    panels = ["\n".join(panel(private_lines, columns, 19)[:13]) for private_lines in turns()]
    assert len(set(panels)) == len(panels)
    assert len({2 * p.count("█") + p.count("▀") + p.count("▄") for p in panels}) == 1


def test_the_secret_stays_while_the_entry_changes():
    longer = PrivateLine("entry", "0712", Sign(word="0712"), passing=True)
    private_lines = PrivateLines().with_line(secret(PACKS[0])).with_line(ENTRY).with_line(longer)
    assert private_lines == PrivateLines((secret(PACKS[0]), longer))
    assert private_lines.with_line(secret(Sign())).secret == PACKS[0]


def test_chinese_words_are_drawn_where_there_is_a_font(monkeypatch):
    def drawn():
        return [
            picture(PrivateLines((secret(Sign(word=word)),))) for word in ("预言家", "女巫", "?")
        ]

    if pictures.cjk_font():
        assert len({image.tobytes() for image in drawn()}) == 3
        assert {image.histogram()[255] for image in drawn()} == {pictures.LIT_PIXELS}
    monkeypatch.setattr(pictures, "cjk_font", lambda: None)
    assert len({image.tobytes() for image in drawn()}) == 1


@pytest.mark.parametrize("role", ["Wolf King", "狼王"])
def test_a_role_stays_beside_its_pack(role):
    shown = [PrivateLines((secret(Sign(word=role)), secret(pack))) for pack in PACKS]
    assert shown[0].secret == Sign(word=role, seats=PACKS[0].seats)
    assert picture(shown[0]) != picture(shown[1])
    assert panel(shown[0], 76, 19)[:9] != panel(shown[1], 76, 19)[:9]
