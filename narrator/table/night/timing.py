"""How long a secret turn may last. Only public facts go in, so these times give nothing away."""

from collections.abc import Iterable

from narrator.game.cues import PrivateWindow, SecretKind
from narrator.game.role import Role
from narrator.game.view import PublicView
from narrator.roles import ROLES
from narrator.settings.schema import Config
from narrator.table.night.station import READ_SECONDS, SharedStation
from narrator.table.night.turn_clock import TurnStyle
from narrator.table.room import Room

SETTLING_SECONDS = 0.5  # This hides the time that saving a last-moment answer takes.
# Where everybody answers, a brisk turn lasts at least this long for each question. A look-alike
# question needs no thought, so a very short turn would show who had one.
LEAST_SECONDS_A_QUESTION = 3
_CONFIRMATION_SENTENCES = 0.4
COUNTED_SENTENCES = 0.5  # Telling one seat that has counted takes this long.
_MOST_SEATS_CHOSEN = 2  # Only the holders of a real card key more, and they get no more time.
_SEATS_IN_A_SENTENCE = 4
# A role takes this many sentences to tell. A wolf's may be shorter, but his pack is told after it.
_ROLE_SENTENCES, _PLAIN_WOLF_SENTENCES, _SENTENCES_A_WOLF = 2, 1.2, 0.35


def turn_style(config: Config, reveals_roles: bool) -> TurnStyle:
    if config.night_turns == "auto":
        return "brisk" if reveals_roles else "fixed"
    return config.night_turns


def choosing_seconds(config: Config, one_pick: float, picks: int) -> float:
    return one_pick * (picks + 1) / 2 * config.pace if picks else 0


def closing_seconds(
    station: SharedStation, style: TurnStyle, picks: int, result: float, ran_out: bool
) -> float:
    """The time after a choice, in which its player is told what has counted.

    A brisk turn has none to spare even if he answers, so its confirmation gets some.
    """
    if picks and ran_out:
        seats = min(picks, _MOST_SEATS_CHOSEN)
        return max(result, station.telling_seconds(COUNTED_SENTENCES * seats, 0, seats))
    if style == "brisk" and picks:
        return result + station.telling_seconds(_CONFIRMATION_SENTENCES, pulsed_answers=0)
    return max(result, SETTLING_SECONDS)


def is_pack(window: PrivateWindow) -> bool:
    """A group that also chooses is the pack."""
    return bool(window.tells and window.tells.kind is SecretKind.GROUP and window.picks)


def pack_result_seconds(room: Room, windows: Iterable[PrivateWindow]) -> float:
    """The time to read the pack's victim on a phone. It is given whether or not a lot was drawn."""
    is_read = room.devices.phone_owners() and any(map(is_pack, windows)) and not room.config.quick
    return READ_SECONDS * room.config.pace if is_read else 0


def wolves_among(cards: tuple[str, ...]) -> list[Role]:
    return [ROLES[card] for card in cards if ROLES[card].side == "wolf"]


def deal_sentences(cards: tuple[str, ...]) -> float:
    """Every seat is given as long as the longest telling in this deck needs."""
    wolves = wolves_among(cards)
    role = _PLAIN_WOLF_SENTENCES if all(wolf.many for wolf in wolves) else _ROLE_SENTENCES
    return max(_ROLE_SENTENCES, role + len(wolves) * _SENTENCES_A_WOLF)


def secret_seconds(
    window: PrivateWindow, view: PublicView, station: SharedStation, pulsed_answers: int = 1
) -> float:
    """The time to take in the window's secret. The pack's list of seats can be long."""
    if not window.tells or (station.tells_by_coin and window.picks):
        return 0
    seats = len(wolves_among(view.cards)) if is_pack(window) else 1
    return station.telling_seconds(max(1, seats / _SEATS_IN_A_SENTENCE), pulsed_answers, seats)
