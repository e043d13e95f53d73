"""How long a secret turn may last. Only public facts go in, so these times give nothing away."""

from collections.abc import Iterable, Sequence

from narrator.game.abilities import Blocks, SpareCards, TakesPowers
from narrator.game.cues import PrivateWindow
from narrator.game.effects import Block
from narrator.game.role import Role
from narrator.saving.session import Session
from narrator.settings.schema import Config
from narrator.table.night.secret_sizes import is_pack, new_role_size, window_size
from narrator.table.night.station import READ_SECONDS, SharedStation
from narrator.table.night.turn_clock import TurnStyle
from narrator.table.room import Room

SETTLING_SECONDS = 0.5  # This hides the time that saving a last-moment answer takes.
# Where everybody answers, a brisk turn lasts at least this long for each question. A look-alike
# question needs no thought, so a very short turn would show who had one.
LEAST_SECONDS_A_QUESTION = 3
_CONFIRMATION_SENTENCES = 0.4
COUNTED_SENTENCES = 0.5  # Telling one seat that has counted takes this long.
_MOST_SEATS_CHOSEN = 3  # Only the holders of a real card key more, and they get no more time.


def turn_style(config: Config, deck: Sequence[Role], reveals_roles: bool) -> TurnStyle:
    """Turns are brisk by default only where the table knows anyway which roles can act."""
    if config.night_turns == "auto":
        return "brisk" if reveals_roles and not any(map(_hides_who_acts, deck)) else "fixed"
    return config.night_turns


def _hides_who_acts(role: Role) -> bool:
    """With this card in the deck, a role whose death was never announced may be a decoy."""
    blocks = any(action.has(Block) for action in role.actions)
    return blocks or any(role.get(kind) for kind in (SpareCards, Blocks, TakesPowers))


def effort(windows: Iterable[PrivateWindow]) -> int:
    """The hardest of these choices takes as long as this many plain ones."""
    return max(
        2 if window.cards else max(window.picks - 1, min(window.picks, 1)) for window in windows
    )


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


def pack_result_seconds(room: Room, windows: Iterable[PrivateWindow]) -> float:
    """The time to read the pack's victim on a phone. It is given whether or not a lot was drawn."""
    is_read = room.devices.phone_owners() and any(map(is_pack, windows)) and not room.config.quick
    return READ_SECONDS * room.config.pace if is_read else 0


def secret_seconds(
    window: PrivateWindow, session: Session, station: SharedStation, pulsed_answers: int = 1
) -> float:
    """The time to take in the window's secret."""
    if not window.tells or (station.tells_by_coin and window.picks):
        return 0
    sentences, seats = window_size(session, window)
    return station.telling_seconds(sentences, pulsed_answers, seats)


def new_role_seconds(
    room: Room, session: Session, station: SharedStation, windows: Sequence[PrivateWindow]
) -> float:
    """The time for a new card's brief, after the choice of it has been said back."""
    if not (sentences := new_role_size(room.script, session, windows).sentences):
        return 0
    return station.telling_seconds(COUNTED_SENTENCES + sentences, pulsed_answers=0, seats=0)
