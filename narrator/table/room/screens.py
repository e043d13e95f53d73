"""What has been announced so far, and showing it on public screens."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from narrator.game.view import PublicView
from narrator.table.devices import Devices
from narrator.table.page_views import GameRecord
from narrator.table.ports import SeatView, Standing, TableView
from narrator.table.room.host import Host
from narrator.table.room.preferences import Preferences


class Screens:
    def __init__(self, devices: Devices, preferences: Preferences, host: Host) -> None:
        self._devices, self._preferences, self._host = devices, preferences, host
        self.view: PublicView | None = None  # It is None until a game starts.
        self.players = 0
        self.record = GameRecord()
        self.scores: tuple[tuple[str, ...], ...] = ()
        self._waiting_for: tuple[int, ...] = ()
        self.takes_names = False
        # These decide the key bar. The first is the hint of the open question.
        self.hint, self.keys_are_secret = "", False
        self._shown = TableView()

    def follow(self, view: PublicView) -> None:
        self.view, self.players = view, view.players

    def forget_game(self) -> None:
        """Only its winner stays on show, until the next game starts."""
        self.view = None
        self.show_record(GameRecord(winner=self.record.winner))
        if phones := self._devices.phones:
            phones.forget_game()

    def show_record(self, record: GameRecord) -> None:
        self.record = record
        if phones := self._devices.phones:
            phones.show_record(record)

    def update(self, speaker: int | None = None, timer_seconds: int | None = None) -> None:
        view = self.view if self.view and self.view.night else None
        labels = self._preferences.script.source.tables["page"]
        shown = TableView(
            self._title(view),
            night=bool(view and view.dark),
            stage="setup" if not self.view else "over" if self.view.over else "play",
            seats=tuple(self._seat(view, seat, speaker) for seat in range(1, self.players + 1)),
            timer_seconds=timer_seconds,
            waiting_for=self._waiting_for,
            scores=self.scores,
            takes_names=self.takes_names,
            keys=self._keys(),
            legend=tuple((standing, labels[standing]) for standing in get_args(Standing)),
        )
        if shown != self._shown:
            self._shown = shown
            for screen in self._devices.screens:
                screen.update(shown)
        self._host.follow_game(shown.stage == "play")

    @contextmanager
    def showing_wait(self) -> Iterator[None]:
        """Screens stop showing whom the table is waiting for at the end of this."""
        try:
            yield
        finally:
            self.show_waiting_for(())

    def show_waiting_for(self, seats: tuple[int, ...]) -> None:
        if seats != self._waiting_for:
            self._waiting_for = seats
            self.update()

    def show_again(self) -> None:
        """A screen has been added, which has been shown nothing yet."""
        self._shown = TableView()
        self.update()

    def _keys(self) -> tuple[tuple[str, str], ...]:
        """A key bar is written as `Enter: done | 0: back`."""
        script, is_night = self._preferences.script, self.view and self.view.dark
        bar = f"keys.{self.hint}"
        if not script.has("terms", bar):
            bar = (
                "keys.night" if is_night else "keys.secret" if self.keys_are_secret else "keys.idle"
            )
        pairs = (re.split("[:：]", entry, maxsplit=1) for entry in script.term(bar).split("|"))
        return tuple((key.strip(), "".join(meaning).strip()) for key, *meaning in pairs)

    def _title(self, view: PublicView | None) -> str:
        term = self._preferences.script.term
        if not view:
            return term("title.setup")
        if view.over:
            return term("title.over", number=view.night)
        return term("title.night" if view.dark else "title.day", number=view.night)

    def _seat(self, view: PublicView | None, seat: int, speaker: int | None) -> SeatView:
        name = self._preferences.script.names.of(seat)
        if not view:
            return SeatView(seat, name=name)
        role = view.roles.get(seat)
        return SeatView(
            seat,
            alive=seat in view.alive,
            badge=seat == view.sheriff,
            speaking=seat == speaker,
            role=self._preferences.script.term(f"role.{role}") if role else "",
            name=name,
            role_id=role or "",
        )
