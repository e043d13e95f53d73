"""The one place that decides which station may speak for which seat.

A phone or a personal pad speaks only for its own seat. The shared station speaks for a seat that
has neither. It also passes on any answer that is given in public, since the table hears that, and
so does the host's page.

A station is named here by its owner's seat, and the shared one by None.
"""

from narrator.game.answers import Refused
from narrator.game.cues import Seats
from narrator.table.devices import Devices
from narrator.table.room.notices import Notices


class Authority:
    def __init__(self, devices: Devices, notices: Notices) -> None:
        self._devices, self._notices = devices, notices
        self.pad_seats: dict[str, int] = {}  # A personal pad belongs to one seat.
        self.stations_used: set[str] = set()

    def owner(self, station: str) -> int | None:
        return self.pad_seats.get(station)

    def with_pad(self) -> frozenset[int]:
        is_plugged = self._devices.pad_is_plugged
        return frozenset(seat for pad, seat in self.pad_seats.items() if is_plugged(pad))

    def with_own_station(self) -> frozenset[int]:
        return self.with_pad() | self._devices.with_phone()

    def check_public_answer(self, owner: int | None, seats: Seats) -> None:
        """The answer is for one of these seats to give, or for the table if there are none.

        Raises `Refused`. At a table that has only personal pads, they stand in for the shared keys.
        """
        if owner and owner not in seats and self.has_shared_keys():
            raise Refused("own_pad", seat=owner)

    def check_consent(self, owner: int | None, seat: int) -> None:
        """Only the player himself can agree to a claim in his name. Raises `Refused`."""
        if owner != seat and seat in self.with_own_station():
            raise Refused("own_station", seat=seat)
        self.check_public_answer(owner, (seat,))

    def check_own_card(self, owner: int | None, holders: Seats) -> None:
        """A pad may say who holds a real card only if its owner does. Raises `Refused`."""
        if owner and owner not in holders:
            raise Refused("own_pad", seat=owner)

    def may_answer_call(self, owner: int | None, seat: int) -> bool:
        """A phone does not count, since a player whose phone is there is not called."""
        return owner == seat or (owner is None and seat not in self.with_pad())

    def for_turn(self, awake: Seats) -> "TurnAccess":
        return TurnAccess(self, self._devices, awake)

    def for_holder(self, seat: int) -> "TurnAccess":
        """He has answered his call, so the shared station is his for now."""
        return TurnAccess(self, self._devices, (seat,), holder=seat)

    def has_shared_keys(self) -> bool:
        """A matrix keypad that was never wired cannot be detected, so it has to have been used."""
        is_used = bool(self.stations_used - self.pad_seats.keys())
        may_be_broken = bool(self._notices.broken & {"keypad", "number_pad"})
        return self._devices.console is not None or (is_used and not may_be_broken)


class TurnAccess:
    """The stations that serve the players of one secret turn.

    A player who loses his own station may use the shared one for the rest of the turn, even if his
    own comes back while he is keying.
    """

    def __init__(
        self, authority: Authority, devices: Devices, awake: Seats, holder: int | None = None
    ) -> None:
        self._authority, self._devices = authority, devices
        self._awake, self._holder = frozenset(awake), holder
        # While real cards are keyed in, the moderator does not know who is awake.
        self._is_for_anybody = not awake
        self._shared_keys = self._shared_outputs = self._is_for_anybody or holder is not None
        self.refresh()

    def refresh(self) -> None:
        self._shared_keys |= not self._awake <= self._authority.with_own_station()
        self._shared_outputs |= not self._awake <= self._devices.with_phone()

    @property
    def uses_shared_outputs(self) -> bool:
        return self._shared_outputs

    def allows(self, station: str) -> bool:
        if owner := self._authority.owner(station):
            return self._is_for_anybody or owner in self._awake
        return self._shared_keys

    def seat_at(self, station: str) -> int | None:
        """Whose keys these are, where that is known."""
        return self._authority.owner(station) or self._holder
