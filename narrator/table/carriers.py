"""Which private outputs a deck needs, going by the kinds of secret that its roles declare."""

from enum import IntEnum, auto

from narrator.game.cues import Seats, Secret, SecretKind
from narrator.game.night import turns_of_deck
from narrator.roles import REGISTRY
from narrator.table.devices import Devices


class Carrier(IntEnum):
    """A way to tell a secret. Each can carry all that the ones before it can."""

    COIN = auto()  # It answers one yes-or-no question, for a player who is awake.
    MOTOR = auto()  # It pulses a mark or a seat, for anybody who holds it.
    WORDS = auto()  # This is an earpiece, a screen or a phone.


def least_carrier(secret: Secret, *, seat_by_seat: bool) -> Carrier:
    """A coin can tell a seat by confirming a guess, and a group that is awake can see itself."""
    if secret.kind in (SecretKind.WORDS, SecretKind.OWN_ROLE):
        return Carrier.WORDS
    return Carrier.MOTOR if seat_by_seat else Carrier.COIN


def carrier_for_deck(cards: tuple[str, ...]) -> Carrier:
    """The least that can tell every secret of this deck's nights."""
    needed = [Carrier.COIN]
    for _, turn in turns_of_deck(REGISTRY, cards):
        needed += [least_carrier(q.tells, seat_by_seat=False) for q in turn.questions if q.tells]
        if turn.news:
            needed.append(least_carrier(turn.news.secret, seat_by_seat=True))
    return max(needed)


def can_tell(devices: Devices, needed: Carrier, seats: Seats) -> bool:
    """Whether these seats can be told such a secret by a device, and so without a coin."""
    shared = devices.shows_words if needed is Carrier.WORDS else devices.has_working_output
    return shared or devices.with_phone() >= set(seats)
