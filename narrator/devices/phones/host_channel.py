"""The host's side. The host plays too, so this class is given no way to any seat's secrets."""

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import new_token
from narrator.devices.phones.messages import (
    ACCEPTED,
    AnswerRequest,
    EditRequest,
    PauseRequest,
    Request,
    VolumeRequest,
    frame,
    refused,
)
from narrator.devices.phones.page import Page, send_all
from narrator.devices.phones.public_channel import PublicChannel
from narrator.devices.phones.seat_channel import allows
from narrator.devices.phones.setup_edits import checked_edit
from narrator.table.events import HostAnswered, PauseWanted, Post, VolumeSet
from narrator.table.page_views import HostPrompt, HostView

LOWEST_VOLUME = 0.1  # A silent box could not tell the table what is wrong.


class HostChannel:
    def __init__(self, post: Post, public_channel: PublicChannel) -> None:
        self.pages: list[Page] = []
        self._post = post
        self._public_channel = public_channel
        self._view = HostView()
        self._prompt: HostPrompt | None = None
        self._token = ""
        self._away = frame("host_away", seats=None)

    def admit(self, page: Page) -> None:
        self.pages.append(page)
        for stale in self.pages[: -limits.PAGES_PER_SEAT]:
            stale.dropped.set()
        page.send(self._away, self._view_frame(), self._prompt_frame())

    def update(self, view: HostView) -> None:
        if view != self._view:
            self._view = view
            send_all(self.pages, self._view_frame())

    def ask(self, prompt: HostPrompt | None) -> None:
        if prompt != self._prompt:
            self._prompt, self._token = prompt, new_token()
            send_all(self.pages, self._prompt_frame())

    def tell(self, text: str) -> None:
        send_all(self.pages, frame("host_notice", text=text))

    def show_away(self, seats: frozenset[int] | None) -> None:
        """These seats' phones are not connected. None means that it is not to be known now."""
        worded = frame("host_away", seats=None if seats is None else sorted(seats))
        if worded != self._away:
            self._away = worded
            send_all(self.pages, worded)

    def handle(self, page: Page, request: Request) -> None:
        match request:
            case AnswerRequest(type="answer"):
                self._answer(page, request)
            case PauseRequest() if self._view.can_pause:
                self._post(PauseWanted())
            case VolumeRequest(volume=volume) if LOWEST_VOLUME <= volume <= 1:
                self._post(VolumeSet(volume))
            case VolumeRequest():
                page.send(refused("not_a_choice"))
            case _ if isinstance(request, EditRequest) and self._view.form:
                if isinstance(edit := checked_edit(request, self._view.form), str):
                    page.send(refused(edit))
                else:
                    self._post(edit)
            case _:
                page.send(refused("host_not_now"))

    def _answer(self, page: Page, tap: AnswerRequest) -> None:
        if (asked := self._prompt) is None or tap.token != self._token:
            page.send(refused("too_late"))
        elif not (allows(asked.prompt, tap.answer) or tap.answer in self._commands(asked)):
            page.send(refused("not_a_choice"))
        else:
            self._prompt = None
            self._post(HostAnswered(asked.prompt.id, tap.answer))
            send_all(self.pages, ACCEPTED)

    def _commands(self, asked: HostPrompt) -> list[str]:
        """Every whole command that may interrupt the question."""
        commands = [command for command in asked.commands if command != "remove"]
        if "remove" in asked.commands:
            seats = self._public_channel.view.seats
            commands += [f"remove {each.seat}" for each in seats if each.alive]
        return commands

    def _view_frame(self) -> str:
        return frame("host_view", **vars(self._view))

    def _prompt_frame(self) -> str:
        if self._prompt is None:
            return frame("host_prompt", prompt=None, commands=[])
        return frame("host_prompt", **vars(self._prompt), token=self._token)
