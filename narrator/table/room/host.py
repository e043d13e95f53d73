"""The host's page as the moderator sees it: what it shows, and the question that it may answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from narrator.table.devices import Devices
from narrator.table.events import Event, HostAnswered, SetupEdit, VolumeSet
from narrator.table.page_views import HostPrompt, HostView, Option, Prompt, SetupForm
from narrator.table.room.preferences import Preferences

_SKIP = "skip"


class SetupEditor(Protocol):
    def form(self) -> SetupForm: ...

    def apply(self, edit: SetupEdit) -> None:
        """It says nothing, since the moderator may be in the middle of a line."""


class Host:
    """It does nothing at a table that has no phones."""

    def __init__(self, devices: Devices, preferences: Preferences) -> None:
        self._devices, self._preferences = devices, preferences
        self._editor: SetupEditor | None = None
        self._open: Prompt | None = None  # This is the prompt that was last opened, without its id.
        self._prompts_opened = 0
        self._is_in_game = False

    @property
    def is_present(self) -> bool:
        return self._devices.phones is not None and self._devices.phones.has_host()

    def follow_game(self, is_in_game: bool) -> None:
        self._is_in_game = is_in_game
        self._update()

    @contextmanager
    def editing(self, editor: SetupEditor | None) -> Iterator[None]:
        """Inside this, the host's changes go to that editor. With None, he can make none."""
        before, self._editor = self._editor, editor
        self._update()
        try:
            yield
        finally:
            self._editor = before
            self._update()

    def change(self, wanted: SetupEdit | VolumeSet) -> None:
        if isinstance(wanted, VolumeSet):
            self._preferences.keep(volume=wanted.volume)
        elif self._editor:
            self._editor.apply(wanted)
        self._update()

    def ask(self, asked: HostPrompt | None) -> None:
        """Each prompt gets an id of its own, so that a late tap cannot answer the next one."""
        if not (phones := self._devices.phones):
            return
        if (prompt := asked.prompt if asked else None) != self._open:
            self._open = prompt
            self._prompts_opened += 1
        if asked:
            asked = replace(asked, prompt=replace(asked.prompt, id=str(self._prompts_opened)))
        phones.ask_host(asked)

    def answers_open_prompt(self, event: Event | None) -> bool:
        is_open = self._open is not None
        is_answer = isinstance(event, HostAnswered) and event.prompt == str(self._prompts_opened)
        return is_open and is_answer

    @contextmanager
    def offering_skip(self, text: str, label: str) -> Iterator[None]:
        """For a wait that is no question. `is_skip` tells whether the host has ended it."""
        self.ask(HostPrompt(Prompt(_SKIP, text, (Option(_SKIP, label),))))
        try:
            yield
        finally:
            self.ask(None)

    def is_skip(self, event: Event | None) -> bool:
        is_skip = isinstance(event, HostAnswered) and event.answer == _SKIP
        return is_skip and self.answers_open_prompt(event)

    def _update(self) -> None:
        if phones := self._devices.phones:
            form = self._editor.form() if self._editor else None
            phones.update_host(HostView(self._preferences.config.volume, self._is_in_game, form))
