"""The public side: what the table's page, the host's and every seat are shown alike."""

import time
from collections import deque
from dataclasses import dataclass, replace

from narrator.devices.phones.messages import frame
from narrator.devices.phones.page import Page, send_all
from narrator.script.lines import PublicLine
from narrator.table.page_views import GameRecord
from narrator.table.ports import TableView

KEPT_CAPTIONS = 300


@dataclass(frozen=True)
class _Caption:
    text: str
    aside: bool  # It says how to answer, and must not take the question's place.


class PublicChannel:
    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self._captions: deque[_Caption] = deque(maxlen=KEPT_CAPTIONS)
        self.view = TableView()
        self._updated_at = 0.0
        self._record = frame("record", **vars(GameRecord()))
        self._joined = frame("joined", seats=[])
        self._turn_ends_at: float | None = None

    @property
    def seats(self) -> list[int]:
        return [each.seat for each in self.view.seats]

    def admit(self, page: Page) -> None:
        self.pages.add(page)
        page.send(self._captions_frame(), self._record, self._joined)
        if self.view != TableView():
            page.send(frame("view", **vars(self._with_time_left(self.view))))
        ends_at = self._turn_ends_at
        left = None if ends_at is None else max(0, round(ends_at - time.monotonic()))
        page.send(frame("countdown", seconds=left))

    def caption(self, line: PublicLine) -> None:
        text = line.without_keys or "\n".join(line.rows)
        self._captions.append(caption := _Caption(text, line.is_hint))
        send_all(self.pages, frame("caption", **vars(caption)))

    def forget_captions(self) -> None:
        self._captions.clear()
        send_all(self.pages, self._captions_frame())

    def update(self, view: TableView) -> None:
        view = replace(view, keys=(), legend=())  # These are the terminal's.
        # A view with a timer is sent even if it is unchanged, since the timer has restarted.
        if view != self.view or view.timer_seconds is not None:
            self.view, self._updated_at = view, time.monotonic()
            send_all(self.pages, frame("view", **vars(view)))

    def show_record(self, record: GameRecord) -> None:
        if (worded := frame("record", **vars(record))) != self._record:
            self._record = worded
            send_all(self.pages, worded)

    def show_joined(self, seats: frozenset[int]) -> None:
        """These seats have a phone. Whether it is awake is left out, since that can be a secret."""
        if (worded := frame("joined", seats=sorted(seats))) != self._joined:
            self._joined = worded
            send_all(self.pages, worded)

    def count_down(self, seconds: int | None) -> None:
        self._turn_ends_at = None if seconds is None else time.monotonic() + seconds
        send_all(self.pages, frame("countdown", seconds=seconds))

    def _captions_frame(self) -> str:
        return frame("captions", lines=list(self._captions))

    def _with_time_left(self, view: TableView) -> TableView:
        """Deduct the time gone by, so that a page that joins late shows the same timer."""
        if view.timer_seconds is None:
            return view
        gone_seconds = int(time.monotonic() - self._updated_at)
        return replace(view, timer_seconds=max(0, view.timer_seconds - gone_seconds))
