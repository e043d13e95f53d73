"""The host's page as the moderator sees it: what it is shown, and the question that it may answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from narrator.table.devices import Devices
from narrator.table.events import Event, HostAnswered, SetupEdit, VolumeSet
from narrator.table.page_views import HostPrompt, HostView, Option, Prompt, SetupForm
from narrator.table.room.preferences import Preferences

SKIP = "skip"


class Host:
    """It does nothing at a table that has no phones."""

    def __init__(self, devices: Devices, preferences: Preferences) -> None:
        self._devices, self._preferences = devices, preferences
        self._prompt: HostPrompt | None = None
        self._prompts_opened = 0

    def ask(self, prompt: HostPrompt | None) -> None:
        if prompt != self._prompt:
            self._prompt = prompt
            if phones := self._devices.phones:
                phones.ask_host(prompt)

    @contextmanager
    def offering_skip(self, text: str, label: str) -> Iterator[None]:
        """For a wait that is no question. `is_skip` tells whether the host has ended it."""
        self.ask(HostPrompt(Prompt(SKIP, text, (Option(SKIP, label),))))
        try:
            yield
        finally:
            self.ask(None)

    def is_skip(self, event: Event | None) -> bool:
        return isinstance(event, HostAnswered) and event.answer == SKIP
