"""The players' names as they stand, and passing a change on to the script and the screens."""

from narrator.script.names import BadName, Names
from narrator.settings.remembered_names import remember_names
from narrator.table.events import Named
from narrator.table.room.preferences import Preferences
from narrator.table.room.screens import Screens


class Roster:
    def __init__(self, preferences: Preferences, screens: Screens) -> None:
        self._preferences, self._screens = preferences, screens
        self._given_by_phone: set[tuple[int, str]] = set()  # Each is a seat and its name.

    @property
    def names(self) -> Names:
        return self._preferences.script.names

    def use(self, names: Names) -> None:
        """They hold for the next game, and for the next evening too."""
        names = names.for_players(self._screens.players)
        self._preferences.change(names=names.entries if names else ())
        remember_names(names)
        self._screens.update()

    def take_from_phone(self, named: Named) -> bool:
        """The page has checked the name, so it fails only if two phones give the same at once."""
        if not self._screens.takes_names or named.seat > self._screens.players:
            return False
        try:
            self.use(self.names.with_entry(named.seat, named.name))
        except BadName:
            return False
        self._given_by_phone.add((named.seat, self.names.of(named.seat)))
        return True

    def take_back_name(self, seat: int) -> None:
        """A player who leaves a wrong seat takes along the name that he gave it."""
        if self._screens.takes_names and (seat, self.names.of(seat)) in self._given_by_phone:
            self.use(self.names.with_entry(seat, str(seat)))
