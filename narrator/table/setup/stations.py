"""Readying the stations: number pads, phones, and how this table's secrets can be told."""

from urllib.parse import urlsplit

from narrator.common.errors import UserError
from narrator.game.cues import NO, Phase, Seats, say
from narrator.game.night import turns_of_deck
from narrator.game.waves import turns_ever_called
from narrator.settings.dealer import rules_for
from narrator.table.carriers import Carrier, can_tell, carrier_for_turn
from narrator.table.dialogue.conversation import Conversation
from narrator.table.events import Key
from narrator.table.night.coin import explain_coin
from narrator.table.night.length import night_seconds
from narrator.table.setup.deck import seats_of

_BINDING_SECONDS = 8
_HTTP_PORT = 80
# Phones are offered for a longer night than this, or to more players than this at one keyboard.
_LONG_NIGHT_SECONDS, _MOST_SHARING_KEYS = 180, 10


class Stations:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._room = conversation, conversation.room
        self._devices = conversation.room.devices
        self._phones_were_offered = False
        self.coin = False
        self.own_cards = False

    def night_seconds(self, cards: tuple[str, ...]) -> float:
        coin = not (self._devices.has_working_output or self._devices.phones)
        return night_seconds(self._room, cards, coin)

    def fit(self, cards: tuple[str, ...]) -> bool:
        """Whether these cards can be played here. It says how, if that is not the usual way."""
        room, seats = self._room, tuple(range(1, seats_of(self._room, cards) + 1))
        claimed = self._devices.phone_owners()
        if claimed >= set(seats):  # A phone that is asleep gets its secrets when it wakes.
            self.coin = self.own_cards = False
            return True
        if claimed and not (self._devices.has_working_output or room.authority.has_shared_keys()):
            room.say("phones.not_all", seats=tuple(sorted(set(seats) - claimed)))
            return False
        if untold := self._cannot_tell(cards, seats):
            room.say("setup.cannot_tell", roles=untold)
            room.say("setup.needs_output")
            return False
        self.coin = not can_tell(self._devices, Carrier.MOTOR, seats)
        self.own_cards = not can_tell(self._devices, Carrier.WORDS, seats)
        if self.own_cards and room.config.deal != "cards":
            room.say("setup.use_cards")
        if self.coin:
            explain_coin(room, cards)
        elif self.own_cards:
            room.say("setup.motor")
        return True

    def _cannot_tell(self, cards: tuple[str, ...], seats: Seats) -> tuple[str, ...]:
        """The roles that have a secret which neither a coin nor any device here can carry."""
        config = self._room.config
        beyond = {
            turn.id
            for turn in turns_ever_called(config.registry, cards, rules_for(config))
            if (need := carrier_for_turn(turn)) is not Carrier.COIN
            and not can_tell(self._devices, need, seats)
        }
        turns = turns_of_deck(config.registry, cards)
        return tuple(dict.fromkeys(role.id for role, turn in turns if turn.id in beyond))

    # Phones

    @property
    def can_start_phones(self) -> bool:
        return bool(self._devices.start_phones) and not self._devices.phones

    def offer_phones(self, cards: tuple[str, ...]) -> None:
        """They are offered once in an evening, and only where they would save time."""
        is_crowded = seats_of(self._room, cards) - self._devices.pad_count() > _MOST_SHARING_KEYS
        would_help = is_crowded or self.night_seconds(cards) > _LONG_NIGHT_SECONDS
        if would_help and self.can_start_phones and not self._phones_were_offered:
            self._phones_were_offered = True
            if self._conversation.confirm(say("setup.offer_phones"), on_ok=NO):
                self.start_phones()

    def start_phones(self) -> None:
        if self.serve_phones():
            self._room.screens.show_again()
            self.seat_phones_anew()

    def serve_phones(self) -> bool:
        """Returns False, having said why, if they cannot be served."""
        room = self._room
        assert self._devices.start_phones
        try:
            self._devices.start_phones(room.config.host, room.config.port)
        except UserError as error:
            room.say("phones.cannot_start", cause=str(error))
            return False
        room.preferences.change(phones=True)
        room.preferences.label_phones()
        return True

    def phone_settings(self) -> dict[str, object]:
        """Those that bring the phones back after a restart, on the port that they know."""
        if not (phones := self._devices.phones):
            return {}
        port = urlsplit(phones.address).port or _HTTP_PORT
        return {"phones": True, "host": self._room.config.host, "port": port}

    def seat_phones_anew(self) -> None:
        if phones := self._devices.phones:
            phones.forget_seats()
            self.invite_phones()

    def invite_phones(self) -> None:
        self._say_address("phones.join")

    def invite_host(self) -> None:
        """A box with no screen has no other way to show where its pages are."""
        if not (self._devices.console or self._room.host.is_present):
            self._say_address("phones.host_at")

    def _say_address(self, line: str) -> None:
        if phones := self._devices.phones:
            place = urlsplit(phones.address)
            port = str(place.port or _HTTP_PORT)
            self._room.say(line, host=place.hostname, port=port, code=phones.room_code)

    def offer_night_together(self) -> None:
        """It is offered once, and not to a host who has chosen a kind of night."""
        room = self._room
        all_have_phones = len(self._devices.phone_owners()) == room.players
        if all_have_phones and "night" not in room.config.model_fields_set:
            together = self._conversation.confirm(say("setup.together"))
            room.preferences.change(night="together" if together else "called")

    # Number pads

    def bind_pads(self) -> None:
        room = self._room
        room.authority.pad_seats.clear()
        room.say("setup.pads")
        for seat in range(1, room.players + 1):
            if len(room.authority.pad_seats) == self._devices.pad_count():
                break
            # A public key press would only skip the call, and this one has to be kept.
            room.privacy.enter(Phase.SECRET_BY_DAY)
            room.say("setup.pad_call", seat=seat)
            room.privacy.enter(Phase.DAY)
            until = room.now() + _BINDING_SECONDS * room.config.pace
            while event := room.inputs.next(until):
                if isinstance(event, Key) and event.station not in room.authority.pad_seats:
                    if event.station.startswith("pad:"):
                        room.authority.pad_seats[event.station] = seat
                        self._devices.loudspeaker.sound("accepted")
                    break
        room.privacy.start_afresh()
