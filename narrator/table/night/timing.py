"""How long a private window lasts. Only public facts go in, so a decoy lasts as long as a turn."""

from typing import NamedTuple

from narrator.game.cues import PrivateWindow, SecretKind
from narrator.game.view import PublicView
from narrator.roles import ROLES
from narrator.settings.schema import Config
from narrator.table.devices import Devices
from narrator.table.night.station import SharedStation

SETTLING_SECONDS = 0.5  # This hides the time that saving a last-moment answer takes.
_SEATS_IN_A_SENTENCE = 4


class Timing(NamedTuple):
    """The seconds that one holder of the shared station has."""

    telling: float
    choosing: float


def timing(
    window: PrivateWindow,
    view: PublicView,
    config: Config,
    station: SharedStation,
    *,
    passed_round: bool,
    pulsed_answers: int,
) -> Timing:
    if passed_round:
        one_pick = config.hold_seconds
    else:
        one_pick = (
            config.first_turn_seconds if view.night < 2 or window.ask else config.turn_seconds
        )
    choosing = one_pick * (window.picks + 1) / 2 * config.pace if window.picks else 0
    if not window.tells or (station.uses_coin and window.picks):
        return Timing(0, choosing)
    # A group that also chooses is the pack, whose list of seats can be long.
    is_pack = window.tells.kind is SecretKind.GROUP and window.picks > 0
    seats = sum(ROLES[card].side == "wolf" for card in view.cards) if is_pack else 1
    sentences = max(1, seats / _SEATS_IN_A_SENTENCE)
    return Timing(station.telling_seconds(sentences, pulsed_answers), choosing)


def group_pulses(window: PrivateWindow, devices: Devices, passed_round: bool) -> int:
    """How many seats a motor pulses to each holder, so that a group learns its members.

    Players who wake together see each other, and words can list them. Only a motor that is passed
    round has to do it, and then it gives everybody as many answers as the deck allows for.
    """
    return window.strangers if passed_round and not devices.shows_words else 0
