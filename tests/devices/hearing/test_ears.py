from contextlib import closing

import pytest

from narrator.devices.hearing.ears import open_ears
from narrator.table.events import Fault, Heard
from tests.devices.hearing.speech import room
from tests.support.models import vosk_model
from tests.support.soundcard import SoundCard, wait_until

pytestmark = pytest.mark.realtime


@pytest.fixture
def card(monkeypatch):
    with SoundCard() as card:
        card.use(monkeypatch)
        yield card


def test_only_what_is_said_to_an_open_question_is_heard(card, phrases):
    events, grammar = [], phrases.sample_grammar("seat", 12)
    with closing(open_ears(events.append, language="en", model=vosk_model(), device=None)) as ears:
        assert ears.working
        ears.listen(grammar)
        wait_until(card.microphone_is_open, "the microphone")
        card.speak(room("player seven"))
        wait_until(lambda: events, "the first answer")

        ears.listen(grammar, after_seconds=600)
        card.speak(room("player eleven"))  # the box's own voice
        ears.stop()
        wait_until(lambda: not card.microphone_is_open(), "the microphone to close")

        ears.listen(grammar)
        wait_until(card.microphone_is_open, "the microphone")
        card.speak(room("nobody"))
        wait_until(lambda: len(events) > 1, "the second answer")
    assert events == [Heard("7"), Heard("pass")]


def test_without_a_model_there_is_one_fault_and_no_recording(card, phrases, tmp_path):
    events = []
    with closing(open_ears(events.append, language="en", model=tmp_path, device=None)) as ears:
        wait_until(lambda: events, "the fault")
        ears.listen(phrases.sample_grammar("seat", 12))
        assert not ears.working
        wait_until(lambda: not card.microphone_is_open(), "the microphone to close")
    assert events == [Fault("model", f"{tmp_path}: is not the folder of a whole, small Vosk model")]
