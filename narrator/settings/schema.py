"""Every setting of a table, a box and a game, with its default and its meaning."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from narrator.common.errors import UserError
from narrator.common.text import name_of, plain
from narrator.game.role import Registry
from narrator.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from narrator.roles import registry_with
from narrator.script.names import Names, split_names
from narrator.script.pack import language_named
from narrator.settings.hardware import HardwareSettings
from narrator.settings.own_roles import role_id

SLOWEST_RATE, FASTEST_RATE = 0.5, 2.5
NO_DEVICE = "none"
BLIND_PACE = 2.0
_COUNTED = re.compile(r"(\d{1,4})\s*[x×*]?\s*(\D.*)")


def _cards(value: object, info: ValidationInfo) -> object:
    """A list of roles, where `3 werewolf` stands for three of them; or a table of counts.

    The context of the validation holds the definitions of the host's own roles.
    """
    if isinstance(value, dict):
        value = [f"{count} {role}" for role, count in value.items()]
    if isinstance(value, str):
        value = re.split("[,;、]", plain(value))
    if not isinstance(value, list | tuple):
        raise ValueError("give a list of roles, as in seer,witch,3 werewolf")
    cards: list[str] = []
    for item in filter(None, (plain(str(item)) for item in value[: 10 * MOST_PLAYERS])):
        counted = _COUNTED.fullmatch(item)
        try:
            role = role_id(counted[2] if counted else item, info.context or ())
        except UserError as error:
            raise ValueError(str(error)) from None
        cards += [role] * (int(counted[1]) if counted else 1)
    return tuple(cards)


def _deal(value: object, info: ValidationInfo) -> object:
    if isinstance(value, str) and not re.search("[,;、]", plain(value)):
        if name_of(value) not in ("box", "cards"):
            raise ValueError("give box, cards, or the roles in seat order with commas between")
        return name_of(value)
    return _cards(value, info)


def _names(value: object) -> object:
    entries = split_names(value) if isinstance(value, str) else value
    if not isinstance(entries, list | tuple) or not all(isinstance(e, str | int) for e in entries):
        raise ValueError("give a list of names in seat order, as in Anna,Ben,Cleo,Dan")
    if len(entries) > MOST_PLAYERS:
        raise ValueError(f"has {len(entries)} names, and at most {MOST_PLAYERS} can play")
    return Names.read(map(str, entries)).entries


def _name(value: object) -> object:
    return name_of(value) if isinstance(value, str) else value


Cards = Annotated[tuple[str, ...], BeforeValidator(_cards)]
Name = Annotated[str, BeforeValidator(_name)]
Players = Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)]
Rate = Annotated[float, Field(ge=SLOWEST_RATE, le=FASTEST_RATE)]
TurnSeconds = Annotated[float, Field(ge=1, le=600)]
SpeechSeconds = Annotated[int, Field(ge=1, le=3600)]


def _about(default: object, description: str) -> Any:
    return Field(default=default, description=description)


class OwnBoard(BaseModel):
    """A host's board. Villagers fill any seats that `roles` leaves."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    roles: Cards
    players: Players | None = None
    rules: Name | None = None
    house: dict[str, str | bool | int] = Field(default={})
    place: str = ""  # This says where the board was defined, for error messages.


class Config(HardwareSettings):
    players: Players | None = _about(None, "How many play, 4 to 40. Asked aloud if not set.")
    names: Annotated[tuple[str, ...], BeforeValidator(_names)] = _about(
        (),
        "The players in seat order, as in `Anna,Ben,Siobhan=shiv on`. After `=` comes the sound.",
    )
    board: Name | None = _about(None, "A named board, in place of the default deal.")
    roles: Cards = _about((), "Cards to shuffle, as in `3 werewolf,seer`. Villagers fill the rest.")
    deal: Annotated[Literal["box", "cards"] | tuple[str, ...], BeforeValidator(_deal)] = _about(
        "box", "`box` shuffles, `cards` uses your deck, and a list of roles fixes each seat."
    )
    spare: Cards = _about(
        (),
        "The cards that go to no seat, for a Thief or a Treasure Master. They come on top of `deal`"
        " or `roles`, or out of a board. By default they are drawn by lot.",
    )
    rules: Name | None = _about(
        None, "The rule set: `classic`, `extended`, `tournament` or `club`."
    )
    seed: int | None = _about(None, "Makes the deal and every lot repeatable.")
    house: dict[str, str | bool | int] = Field(default={})
    boards: dict[str, OwnBoard] = Field(default={})
    # This is no setting, but the settings file that was read.
    file: Path | None = Field(default=None, exclude=True)
    # Nor is this. It holds the host's own roles as JSON, from the file, the pack or a saved game.
    definitions: tuple[str, ...] = Field(default=(), exclude=True)

    language: Annotated[str, BeforeValidator(language_named)] = _about(
        "en", "`en`, `zh`, or a pack's."
    )
    pack: Path | None = _about(None, "A script pack: a folder, or the name of one that ships.")
    verbosity: Literal["beginner", "brief"] = _about(
        "beginner", "`brief` leaves out key hints and the story's scenes."
    )
    blind: bool = _about(False, "Roll-call votes, longer turns and key echo in the earpiece.")
    voting: Literal["point", "roll_call"] = _about("point", "How a vote is taken without phones.")
    station: Literal["centre", "round"] = _about(
        "centre", "The shared station lies in reach of all, or goes round the table."
    )
    night: Literal["called", "together"] = _about(
        "called", "`together` has everybody answer at once. It needs a phone for every seat."
    )
    dead_follow: bool = _about(
        False, "From the night after his death, a player's phone shows every role and every act."
    )
    night_turns: Literal["auto", "brisk", "fixed", "quick"] = _about(
        "auto",
        "`brisk` ends a turn soon after its answer, and `fixed` never does. `auto` is brisk if"
        " deaths reveal roles and no card can be spare or blocked."
        " `quick` is for practice, and gives roles away.",
    )
    turn_seconds: TurnSeconds = _about(10, "The time for one night choice in a fixed turn.")
    first_turn_seconds: TurnSeconds = _about(15, "The same, on night 1 and for a dying player.")
    hold_seconds: TurnSeconds = _about(7, "The same, for each holder of a station that goes round.")
    timers: bool = _about(True, "Speeches and open discussion are timed.")
    speech_seconds: SpeechSeconds = _about(90, "The time for a speech.")
    last_words_seconds: SpeechSeconds = _about(60, "The time for last words.")
    discussion_seconds: SpeechSeconds = _about(300, "The time for an open discussion.")

    voice: str | None = _about(
        None, "A voice from `narrator voices`. By default the best there is."
    )
    volume: Annotated[float, Field(ge=0.1, le=1)] = _about(0.8, "From 0.1 to 1.")
    rate: Rate = _about(1.0, "The loudspeaker's speech rate, from 0.5 to 2.5.")
    earpiece_rate: Rate = _about(1.2, "The earpiece's speech rate.")
    speaker: str | None = _about(
        None, "The loudspeaker's audio device, or `none`. A sound check can find it."
    )
    microphone: str | None = _about(None, "The microphone's audio device, or `none`.")
    earpiece: str | None = _about(
        None,
        "A second audio device, for secrets. Unless `speaker` is set too, you must confirm it.",
    )
    vosk_model: Path | None = _about(None, "A Vosk model's folder, in place of the download.")

    box: bool = _about(False, "No terminal. The keypad and number pads are on by default.")
    plain: bool = _about(False, "Whole lines and no redraws, for screen readers and braille.")
    phones: bool = _about(False, "Serve the phone pages on the local network.")
    host: str = _about("0.0.0.0", "The address that the phone pages listen on.")
    port: Annotated[int, Field(ge=0, le=65535)] = _about(8080, "Their port; 0 picks a free one.")

    @property
    def registry(self) -> Registry:
        """Every role that this table can deal."""
        return registry_with(self.definitions)

    @property
    def quick(self) -> bool:
        return self.night_turns == "quick"

    @property
    def pace(self) -> float:
        """How many times longer a turn lasts than usual."""
        return BLIND_PACE if self.blind else 1.0


NESTED = ("house", "boards")
KEYS = tuple(key for key in Config.model_fields if key not in (*NESTED, "file", "definitions"))
