"""Saying aloud why the box cannot start, since it has no screen."""

from contextlib import closing

from narrator.devices.inbox import WallClockInbox
from narrator.devices.voice.loudspeaker import open_loudspeaker
from narrator.script.lines import PublicLine
from narrator.table.events import Spoken

_TIMEOUT_SECONDS = 60


def say_why(problem: str) -> None:
    """Speak on the default speaker and in English, since the settings may be what is wrong."""
    inbox = WallClockInbox()
    with closing(open_loudspeaker(inbox.post, language="en", voice=None, device=None)) as speaker:
        speaker.say(PublicLine("box.cannot_start", f"I cannot start. {problem}"))
        until = inbox.now() + _TIMEOUT_SECONDS
        while (event := inbox.next(until)) and not isinstance(event, Spoken):
            pass
