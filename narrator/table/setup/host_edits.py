"""Changes to the table and the deck that come from the host's page."""

from narrator.common.errors import UserError
from narrator.game.cues import Say, say
from narrator.game.rules import FEWEST_PLAYERS, spelt
from narrator.script.names import MAX_NAME_CHARACTERS, BadName, Names
from narrator.settings.dealer import cards_for
from narrator.settings.layers import changed
from narrator.table.events import (
    DeckSet,
    NameSet,
    PlayersSet,
    SeatFreed,
    SeatMoved,
    SeatRemoved,
    SettingSet,
    SetupEdit,
)
from narrator.table.page_views import SetupForm
from narrator.table.room import Room
from narrator.table.setup import choices, deck, host_form
from narrator.table.setup.seating import Seating
from narrator.table.setup.suggesting import suggestion_for, take_suggestion

# The table is told of changes once the host has made none for this long.
_QUIET_SECONDS = 2


class HostEdits:
    """The page has checked each edit against its form, which may have changed since."""

    def __init__(self, room: Room, seating: Seating) -> None:
        self._room, self._seating = room, seating
        self._changed_at: float | None = None

    def form(self) -> SetupForm:
        return host_form.setup_form(self._room)

    def is_due(self) -> bool:
        """Whether the table should now be told of a change."""
        at = self._changed_at
        return at is not None and self._room.now() >= at + _QUIET_SECONDS

    def note_told(self) -> None:
        """The table is about to be told of every change so far."""
        self._changed_at = None

    def apply(self, edit: SetupEdit) -> None:
        room, seats = self._room, list(range(1, self._room.players + 1))
        match edit:
            case NameSet(seat, name) if seat in seats:
                self._name(seat, name)
                return
            case SeatFreed(seat) if phones := room.devices.phones:
                phones.reseat({kept: kept for kept in seats if seat not in (None, kept)})
                return
            case PlayersSet(count):
                self._resize(count)
            case SeatMoved(seat, to) if seat in seats and to in seats:
                seats.insert(to - 1, seats.pop(seat - 1))
                self._reorder(seats)
            case SeatRemoved(seat) if seat in seats:
                self._remove(seats, seat)
            case DeckSet(cards):
                self._take_deck(cards)
            case SettingSet("board", board):
                self._take_board(board)
            case SettingSet(key, value):
                self._set(key, value)
        self._changed_at = room.now()
        if in_deck := deck.cards_if_legal(room):
            room.screens.players = deck.seats_of(room, in_deck)
        room.screens.update()

    def _refuse(self, why: Say) -> None:
        if phones := self._room.devices.phones:
            phones.tell_host(self._room.script.line(why).text)

    def _name(self, seat: int, name: str) -> None:
        roster = self._room.roster
        try:
            roster.use(roster.names.with_entry(seat, name.strip() or str(seat)))
        except BadName as bad:
            self._refuse(say(f"refused.{bad.fault}", count=MAX_NAME_CHARACTERS))

    def _resize(self, players: int) -> None:
        try:
            deck.resize(self._room, players)
        except UserError:  # The box's menu has led to a deck that the rules do not allow.
            deck.drop_deck(self._room, players=players)

    def _remove(self, seats: list[int], seat: int) -> None:
        if len(seats) == FEWEST_PLAYERS:
            self._refuse(say("refused.players"))
            return
        seats.remove(seat)
        self._resize(len(seats))
        self._seating.seated -= seat <= self._seating.seated
        self._reorder(seats)

    def _reorder(self, old_seats: list[int]) -> None:
        """Each player takes his name, his phone and his pad to his new seat."""
        room, new_seats = self._room, {old: new for new, old in enumerate(old_seats, 1)}
        names = room.roster.names.for_players(room.players).listed
        room.screens.players = len(old_seats)
        room.roster.use(Names(tuple(names[old - 1] for old in old_seats)))
        pads = room.authority.pad_seats.items()
        room.authority.pad_seats = {pad: new_seats[old] for pad, old in pads if old in new_seats}
        if phones := room.devices.phones:
            phones.reseat(new_seats)
        self._seating.order_has_changed = True

    def _take_deck(self, specials: tuple[str, ...]) -> None:
        room = self._room
        if not room.players:
            self._refuse(say("host.players_first"))
        elif fault := deck.fault_in(room, specials, room.players):
            self._refuse(fault)
        else:
            deck.take_cards(room, specials, room.players)

    def _take_board(self, name: str) -> None:
        room = self._room
        if name == host_form.USUAL_DEAL:
            deck.drop_deck(room, players=room.players or None)
        elif room.players and (level := host_form.SUGGESTED.get(name)):
            take_suggestion(room, suggestion_for(room, level))
        elif board := host_form.boards_that_fit(room).get(name):
            deck.drop_deck(room, board=name, players=room.players or board.sizes[0])

    def _set(self, key: str, spelling: str) -> None:
        room = self._room
        if key == "speeches":
            choices.set_speech_length(room, int(spelling) if spelling.isdecimal() else None)
            return
        values = choices.CHOICES.get(key) or host_form.values_of_rule(key)
        if spelling not in (by_spelling := {spelt(value): value for value in values}):
            return  # The form also shows a value that only a flag or a file can choose.
        setting = {key: by_spelling[spelling]}
        try:
            cards_for(changed(room.config, **setting))
        except UserError:
            self._refuse(say("deck.too_many_wolves"))
        else:
            choices.set_choice(room, key, by_spelling[spelling])
