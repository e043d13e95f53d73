from contextlib import closing

import numpy as np
import pytest

from narrator.devices.audio.microphone import Microphone
from narrator.table.events import Fault, Mended
from tests.support.soundcard import RATE, SoundCard, wait_until

pytestmark = pytest.mark.realtime
TONE = 0.3 * np.sin(2 * np.pi * 440 * np.arange(RATE // 2) / RATE)


@pytest.fixture
def card(monkeypatch):
    with SoundCard() as card:
        card.use(monkeypatch)
        yield card


def open_microphone(name):
    events, blocks = [], []
    return closing(Microphone(events.append, name, lambda *b: blocks.append(b))), events, blocks


def hears_the_tone(card, blocks):
    blocks.clear()
    wait_until(lambda: blocks, "sound from the microphone")
    card.speak(TONE)
    return wait_until(lambda: any(0.25 < block.max() < 0.35 for block, _ in blocks), "the tone")


def test_it_is_open_only_between_start_and_stop(card):
    opened, events, blocks = open_microphone(None)
    with opened as microphone:
        assert microphone.wait_until_tried()
        for _ in range(2):
            wait_until(lambda: not card.microphone_is_open(), "the microphone to close")
            microphone.start()
            assert hears_the_tone(card, blocks)
            assert card.microphone_is_open()
            microphone.stop()
    assert {(b.dtype.name, b.shape, rate) for b, rate in blocks} == {("float32", (480,), 16000)}
    assert events == []


@pytest.mark.parametrize("name", [None, " MICRO"])
def test_a_pulled_microphone_is_reported_once_and_taken_back(card, name):
    opened, events, blocks = open_microphone(name)
    with opened as microphone:
        microphone.start()
        wait_until(lambda: blocks)
        card.unplug("microphone")
        wait_until(lambda: events)
        assert not microphone.working
        card.plug("microphone")
        assert hears_the_tone(card, blocks)
        assert microphone.working
    assert events == [Fault("microphone", "it was unplugged"), Mended("microphone")]


def test_one_that_was_never_there_is_found_without_being_started(card):
    card.unplug("microphone")
    opened, events, blocks = open_microphone("microphone")
    with opened as microphone:
        assert not microphone.wait_until_tried()
        card.plug("microphone")
        wait_until(lambda: len(events) == 2)
    assert "'microphone' cannot be opened" in events[0].detail
    assert (events[1], blocks) == (Mended("microphone"), [])
