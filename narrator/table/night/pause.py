"""Stopping a night, or any other time when keys are secret, and starting it again.

Any station may ask, whether its player is awake or not, and a decoy stops as a live turn does. So
a pause tells the room only that somebody asked for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from narrator.table.dialogue.conversation import Conversation
from narrator.table.night.eyes import close_eyes, open_eyes, say_close_eyes

_SITTING_BACK_SECONDS = 2


class NightPause:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._room = conversation, conversation.room

    def take_if_due(self, eyes_open: bool = False) -> bool:
        """Call this once no secret is on show. Returns whether play was interrupted.

        Everybody's eyes are closed afterwards, unless they were open before.
        """
        room, notices = self._room, self._room.notices
        eyes_closed, was_due = room.privacy.is_night and not eyes_open, notices.interrupted
        while notices.interrupted:
            if notices.pause_wanted:
                self._pause(eyes_closed)
            else:
                room.say("pause.suspended")
            notices.pause_wanted = notices.was_suspended = False
            if eyes_closed:
                say_close_eyes(room)
            room.privacy.start_afresh()
        return was_due

    @contextmanager
    def eyes_opened(self) -> Iterator[None]:
        """For a question to the whole table, at a moment when nobody is awake."""
        with self._room.privacy.paused():
            open_eyes(self._room)
            self._room.say("pause.open_eyes")
            yield

    def _pause(self, eyes_closed: bool) -> None:
        room = self._room
        room.say("pause.asked")
        if eyes_closed:
            close_eyes(room)
            room.say("pause.sit_back")
            room.inputs.wait(_SITTING_BACK_SECONDS * room.config.pace)
        with self.eyes_opened() if eyes_closed else room.privacy.paused():
            self._conversation.pause()
