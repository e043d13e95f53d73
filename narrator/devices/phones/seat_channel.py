"""One seat's private side. It knows of no other seat, so it can leak none."""

from dataclasses import replace

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import new_token
from narrator.devices.phones.messages import ACCEPTED, AnswerRequest, frame, refused
from narrator.devices.phones.page import Page, send_all
from narrator.script.lines import PrivateLine
from narrator.table.events import Drafted, Post, Tapped
from narrator.table.page_views import OwnSecrets, Prompt

KEPT_REMARKS = 20


def allows(prompt: Prompt, answer: str) -> bool:
    if any(option.answer == answer for option in prompt.options):
        return True
    if not prompt.seats:
        return False
    if not prompt.extras:
        return _is_pick(prompt, answer.split(" ") if answer else [])
    words = answer.split(" ")
    extras = {extra.answer for extra in prompt.extras}
    return any(
        " ".join(words[count:]) in extras and _is_pick(prompt, words[:count])
        for count in range(min(len(words), prompt.most + 1))
    )


def _is_pick(prompt: Prompt, words: list[str]) -> bool:
    return (
        prompt.fewest <= len(words) <= prompt.most
        and len(set(words)) == len(words)
        and set(words).issubset(map(str, prompt.seats))
    )


class SeatChannel:
    """One seat's prompt, remarks and secrets. They are sent again only when they change."""

    def __init__(self, seat: int, post: Post) -> None:
        self.seat = seat
        # A seat can have several pages, since one phone may have several tabs.
        self.pages: list[Page] = []
        self._post = post
        self._prompt: Prompt | None = None
        self._token = ""
        self._remarks: list[PrivateLine] = []
        self._secrets = OwnSecrets()
        self._eyes_are_open = True

    def admit(self, page: Page) -> None:
        self.pages.append(page)
        for stale in self.pages[: -limits.PAGES_PER_SEAT]:
            stale.dropped.set()
        page.send(self._secrets_frame(), self._remarks_frame())
        page.send(self._eyes_frame(), self._prompt_frame())

    def ask(self, prompt: Prompt | None) -> None:
        if prompt != (old := self._prompt):
            # A tap that is on its way must not be refused because the last one has been noted.
            if not (prompt and old and prompt == replace(old, chosen=prompt.chosen)):
                self._token = new_token()
            self._prompt = prompt
            send_all(self.pages, self._prompt_frame())

    def answer(self, page: Page, tap: AnswerRequest) -> None:
        if self._prompt is None or tap.token != self._token:
            if tap.type == "answer":
                page.send(refused("too_late"))
        elif tap.type == "draft":
            answer = tap.answer if allows(self._prompt, tap.answer) else ""
            self._post(Drafted(self.seat, self._prompt.id, answer))
        elif not allows(self._prompt, tap.answer):
            page.send(refused("not_a_choice"))
        else:
            self._post(Tapped(self.seat, self._prompt.id, tap.answer))
            if not self._prompt.stays_open:
                self._prompt = None
                send_all(self.pages, ACCEPTED)

    def show(self, line: PrivateLine) -> None:
        kept = [old for old in self._remarks if not (line.passing and old.id == line.id)]
        self._set_remarks([*kept, line][-KEPT_REMARKS:])

    def clear(self) -> None:
        self._set_remarks([])

    def remember(self, secrets: OwnSecrets) -> None:
        if secrets != self._secrets:
            self._secrets = secrets
            send_all(self.pages, self._secrets_frame())

    def set_eyes(self, are_open: bool) -> None:
        if are_open != self._eyes_are_open:
            self._eyes_are_open = are_open
            send_all(self.pages, self._eyes_frame())

    def forget_game(self) -> None:
        self.ask(None)
        self.clear()
        self.remember(OwnSecrets())
        self.set_eyes(True)

    def _set_remarks(self, remarks: list[PrivateLine]) -> None:
        if remarks != self._remarks:
            self._remarks = remarks
            send_all(self.pages, self._remarks_frame())

    def _prompt_frame(self) -> str:
        if self._prompt is None:
            return frame("prompt", prompt=None)
        return frame("prompt", prompt=self._prompt, token=self._token)

    def _remarks_frame(self) -> str:
        return frame("remarks", lines=[line.text for line in self._remarks])

    def _secrets_frame(self) -> str:
        return frame("secrets", **vars(self._secrets))

    def _eyes_frame(self) -> str:
        return frame("eyes", open=self._eyes_are_open)
