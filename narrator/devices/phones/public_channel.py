"""The public side: what the table's page and every seat are shown alike."""

import time
from collections import deque
from dataclasses import replace

from narrator.devices.phones.messages import frame
from narrator.devices.phones.page import Page, send_all
from narrator.script.lines import PublicLine
from narrator.table.ports import TableView

KEPT_CAPTIONS = 6


class PublicChannel:
    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self._captions: deque[str] = deque(maxlen=KEPT_CAPTIONS)
        self.view = TableView()
        self._updated_at = 0.0

    @property
    def seats(self) -> list[int]:
        return [each.seat for each in self.view.seats]

    def admit(self, page: Page) -> None:
        self.pages.add(page)
        page.send(frame("captions", lines=list(self._captions)))
        if self.view != TableView():
            page.send(frame("view", **vars(self._with_time_left(self.view))))

    def caption(self, line: PublicLine) -> None:
        self._captions.append(text := "\n".join(line.rows))
        send_all(self.pages, frame("caption", text=text))

    def update(self, view: TableView) -> None:
        view = replace(view, keys=(), legend=())  # These are the terminal's.
        # A view with a timer is sent even if it is unchanged, since the timer has restarted.
        if view != self.view or view.timer_seconds is not None:
            self.view, self._updated_at = view, time.monotonic()
            send_all(self.pages, frame("view", **vars(view)))

    def _with_time_left(self, view: TableView) -> TableView:
        """Deduct the time gone by, so that a page that joins late shows the same timer."""
        if view.timer_seconds is None:
            return view
        gone_seconds = int(time.monotonic() - self._updated_at)
        return replace(view, timer_seconds=max(0, view.timer_seconds - gone_seconds))
