"""Which private outputs a deck needs, going by the kinds of secret that its roles declare."""

from enum import IntEnum, auto

from narrator.game.cues import Seats, Secret, SecretKind
from narrator.game.role import Registry
from narrator.game.rules import Rules
from narrator.game.turns import Turn
from narrator.game.waves import turns_ever_called
from narrator.table.devices import Devices

# A motor has no signs for cards. It could pulse a list of seats, but the room can hear it, so each
# player would have to sit through the longest list possible, at over five seconds a seat.
_ONLY_IN_WORDS = (SecretKind.WORDS, SecretKind.OWN_ROLE, SecretKind.CARDS, SecretKind.SEATS)


class Carrier(IntEnum):
    """A way to tell a secret. Each can carry all that the ones before it can."""

    COIN = auto()  # It answers one yes-or-no question, for a player who is awake.
    MOTOR = auto()  # It pulses a mark or a seat, for anybody who holds it.
    WORDS = auto()  # This is an earpiece, a screen or a phone.


def least_carrier(secret: Secret, *, seat_by_seat: bool) -> Carrier:
    """A coin can tell a seat by confirming a guess, and a group that is awake can see itself."""
    if secret.kind in _ONLY_IN_WORDS:
        return Carrier.WORDS
    return Carrier.MOTOR if seat_by_seat else Carrier.COIN


def carrier_for_deck(registry: Registry, cards: tuple[str, ...], rules: Rules) -> Carrier:
    """The least that can tell every secret of this deck's nights, under these rules."""
    turns = turns_ever_called(registry, cards, rules)
    return max(map(carrier_for_turn, turns), default=Carrier.COIN)


def carrier_for_turn(turn: Turn) -> Carrier:
    needed = [least_carrier(q.tells, seat_by_seat=False) for q in turn.questions if q.tells]
    if turn.news:
        needed.append(least_carrier(turn.news.secret, seat_by_seat=True))
    return max(needed, default=Carrier.COIN)


def can_tell(devices: Devices, needed: Carrier, seats: Seats) -> bool:
    """Whether these seats can be told such a secret by a device, and so without a coin."""
    shared = devices.shows_words if needed is Carrier.WORDS else devices.has_working_output
    return shared or devices.with_phone() >= set(seats)
