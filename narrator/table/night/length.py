"""About how long a night will take, going by the deck, the settings and the stations."""

from narrator.game.cues import PrivateWindow, SecretKind
from narrator.game.waves import Wave, waves_of_a_later_night
from narrator.roles.boards import seats_for
from narrator.script.pulses import PULSE_SECONDS
from narrator.settings.dealer import rules_for
from narrator.table.night.open_wave import picks_of, windows_of
from narrator.table.night.station import READ_SECONDS
from narrator.table.night.timing import choosing_seconds, turn_style
from narrator.table.room import Room

_LINE_SECONDS = 2.3  # A night's lines are short, and about this long in any language.
_ANSWER_SECONDS = 4.5  # A player thinks, keys, and is shown his choice, unless the time is fixed.
_HANDOVER_SECONDS = 3  # A seat is called, takes the station, and keys its number.


def night_seconds(room: Room, cards: tuple[str, ...], coin: bool) -> float:
    """For a night after the first, with everybody alive."""
    config, rules = room.config, rules_for(room.config)
    roles, waves = config.registry.roles, waves_of_a_later_night(config.registry, cards, rules)
    style = turn_style(config, [roles[card] for card in cards], rules.reveal_roles)
    estimate = _Estimate(room, style == "fixed", coin)
    if config.night == "together" and room.devices.phones:
        return sum(estimate.on_phones(wave) for wave in waves if wave.slots)
    holders = seats_for(cards, roles) - len(room.devices.with_phone())
    if config.station == "round" and not coin:
        return sum(_LINE_SECONDS + holders * estimate.for_one_holder(wave) for wave in waves)
    return 2 * _LINE_SECONDS + sum(estimate.called(wave, holders) for wave in waves)


class _Estimate:
    def __init__(self, room: Room, is_fixed: bool, coin: bool) -> None:
        self._config, self._is_fixed, self._coin = room.config, is_fixed, coin
        has_motor = any(output.medium == "pulses" for output in room.devices.outputs)
        self._telling_seconds = (PULSE_SECONDS if has_motor else READ_SECONDS) * room.config.pace

    def called(self, wave: Wave, holders: int) -> float:
        """News for a seat is taken to every player who has no phone."""
        news = len(wave.news) * holders * (_HANDOVER_SECONDS + self._telling_seconds)
        windows = dict.fromkeys(window for slot in wave.slots for window in slot.values())
        lines = 2 * sum(bool(turn.questions) for turn in wave.turns) + len(windows)
        return (
            news
            + lines * _LINE_SECONDS
            + sum(
                self._choosing(self._config.turn_seconds, window.picks) + self._telling(window)
                for window in windows
            )
        )

    def for_one_holder(self, wave: Wave) -> float:
        return _HANDOVER_SECONDS + sum(
            self._choosing(self._config.hold_seconds, picks_of(slot))
            + max(map(self._telling, windows_of(slot)))
            for slot in wave.slots
        )

    def on_phones(self, wave: Wave) -> float:
        """The table waits for its slowest player, who takes about twice as long as most."""
        choosing = self._choosing(self._config.turn_seconds, len(wave.slots))
        return _LINE_SECONDS + READ_SECONDS + choosing * (1 if self._is_fixed else 2)

    def _choosing(self, fixed_seconds: float, picks: int) -> float:
        if self._is_fixed:
            return choosing_seconds(self._config, fixed_seconds, picks)
        return _ANSWER_SECONDS if picks else 0

    def _telling(self, window: PrivateWindow) -> float:
        if not window.tells:
            return 0
        if not self._coin or window.tells.kind is SecretKind.GROUP:
            # In a brisk turn, a secret that comes before a choice is read while choosing.
            overlaps = window.tells.when == "before" and window.picks and not self._is_fixed
            return 0 if overlaps else self._telling_seconds * (1 + window.cards)
        flips = 2 if window.tells.kind is SecretKind.SEAT else 1  # A seat has to be guessed first.
        return flips * (self._config.turn_seconds * self._config.pace + 2 * _LINE_SECONDS)
