"""What has been announced so far, and showing it on public screens."""

from narrator.game.view import PublicView
from narrator.table.devices import Devices
from narrator.table.ports import SeatView, TableView
from narrator.table.room.preferences import Preferences


class Screens:
    def __init__(self, devices: Devices, preferences: Preferences) -> None:
        self._devices, self._preferences = devices, preferences
        self.view: PublicView | None = None  # It is None until a game starts.
        self.players = 0
        self.ballots: tuple[tuple[int, int | None], ...] = ()
        self.story: tuple[str, ...] = ()
        self._shown = TableView()

    def follow(self, view: PublicView) -> None:
        self.view, self.players = view, view.players

    def forget_game(self) -> None:
        self.view, self.ballots, self.story = None, (), ()

    def update(self, speaker: int | None = None, timer_seconds: int | None = None) -> None:
        view = self.view if self.view and self.view.night else None
        shown = TableView(
            self._title(view),
            night=bool(view and view.dark),
            seats=tuple(self._seat(view, seat, speaker) for seat in range(1, self.players + 1)),
            timer_seconds=timer_seconds,
            ballots=self.ballots,
            story=self.story,
        )
        if shown != self._shown:
            self._shown = shown
            for screen in self._devices.screens:
                screen.update(shown)

    def _title(self, view: PublicView | None) -> str:
        term = self._preferences.script.term
        if not view:
            return term("title.setup")
        if view.over:
            return term("title.over", number=view.night)
        return term("title.night" if view.dark else "title.day", number=view.night)

    def _seat(self, view: PublicView | None, seat: int, speaker: int | None) -> SeatView:
        if not view:
            return SeatView(seat)
        role = view.roles.get(seat)
        return SeatView(
            seat,
            alive=seat in view.alive,
            badge=seat == view.sheriff,
            speaking=seat == speaker,
            role=self._preferences.script.term(f"role.{role}") if role else "",
        )
