import threading
from contextlib import closing

import pytest

from narrator.devices.voice.engine import RenderInterruptedError, SpeechEngine
from narrator.devices.voice.profiles import named
from narrator.devices.voice.render_queue import RenderQueue
from tests.support.models import piper_voice
from tests.support.soundcard import wait_until


class SlowSpeech:
    """Renders nothing until it is let go."""

    def __init__(self):
        self.begun, self.go_on, self.broken_off = [], threading.Event(), False

    def keep_engine_running(self): ...

    def prepare(self, text):
        self.begun.append(text)
        self.go_on.wait()
        if self.broken_off:
            self.broken_off = False
            raise RenderInterruptedError

    def interrupt(self):
        self.broken_off = True


@pytest.mark.parametrize(("wanted", "order"), [("!", "a!?xyabc"), ("a", "aa?xybc")])
def test_a_line_wanted_now_comes_first_and_then_the_newest_batch(wanted, order):
    speech, finished = SlowSpeech(), threading.Event()
    with closing(RenderQueue(speech)) as jobs:
        jobs.ahead("abcb")
        wait_until(lambda: speech.begun)
        jobs.last(finished.set)
        jobs.ahead("xy")
        for text in (wanted, "?"):
            jobs.now(lambda text=text: speech.begun.append(text), (text,))
        speech.go_on.set()
        assert finished.wait(30)
    assert "".join(speech.begun) == order


def test_piper_breaks_off_a_sentence_and_goes_on_to_the_next():
    piper_voice()
    engine, stopped = SpeechEngine(named("john")), threading.Event()

    def pester():
        while not stopped.wait(0.01):
            engine.interrupt()

    engine.render("One.")
    (thread := threading.Thread(target=pester)).start()
    try:
        with pytest.raises(RenderInterruptedError):
            engine.render("This goes on and on, " * 7)
        stopped.set()
        thread.join()
        assert engine.running
        assert engine.render("Two.").any()
    finally:
        stopped.set()
        engine.stop()
