"""What crosses the socket: one JSON object a frame, named by its `type`."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictFloat, StrictInt, TypeAdapter

from narrator.script.names import NameFault

Refusal = Literal[
    "wrong_code",
    "slow_down",
    "no_such_seat",
    "move_pending",
    "too_late",
    "not_a_choice",
    "host_pending",
    "host_not_now",
    "host_bad_players",
    "host_deck_repeats",
    "host_deck_too_large",
]
Unseating = Literal["unknown", "moved", "denied", "new_game", "left", "cancelled"]


@dataclass
class EnterRequest:
    """Give the room code, to pick a seat, to watch the table or to ask to be the host."""

    type: Literal["enter", "watch", "host"]
    code: str


@dataclass
class ClaimRequest:
    type: Literal["claim"]
    seat: StrictInt


@dataclass
class ResumeRequest:
    """Come back with the token that a claim, or a request to be the host, gave."""

    type: Literal["resume"]
    token: str


@dataclass
class LeaveRequest:
    """Give up this page's seat, or the host's place."""

    type: Literal["leave"]


@dataclass
class CancelRequest:
    """Take back a request that the table has yet to allow."""

    type: Literal["cancel"]


@dataclass
class AnswerRequest:
    """Answer a prompt. It names no seat, so that a page can answer only for its own.

    A draft is an answer that has yet to be confirmed, and an empty one takes it back.
    """

    type: Literal["answer", "draft"]
    token: str  # This is the open prompt's token, which is good for one answer.
    answer: str


@dataclass
class NameRequest:
    """Give the name of the player in this page's seat."""

    type: Literal["name"]
    name: str


@dataclass
class PingRequest:
    """Browsers hide the protocol's own pings, so a page needs this to notice a dead link."""

    type: Literal["ping"]


# Only the host's page may send the requests below.


@dataclass
class PauseRequest:
    type: Literal["pause"]


@dataclass
class VolumeRequest:
    type: Literal["volume"]
    volume: StrictFloat


@dataclass
class PlayersRequest:
    type: Literal["set_players"]
    count: StrictInt


@dataclass
class SeatNameRequest:
    type: Literal["set_name"]
    seat: StrictInt
    name: str


@dataclass
class MoveSeatRequest:
    type: Literal["move_seat"]
    seat: StrictInt
    to: StrictInt


@dataclass
class RemoveSeatRequest:
    type: Literal["remove_seat"]
    seat: StrictInt


@dataclass
class FreeSeatRequest:
    type: Literal["free_seat"]
    seat: StrictInt | None  # None frees every seat.


@dataclass
class DeckRequest:
    """It gives a count for each role, since a list of 40 cards might not fit in a message."""

    type: Literal["set_deck"]
    counts: dict[str, StrictInt]


@dataclass
class SettingRequest:
    type: Literal["set_setting"]
    key: str
    value: str


EditRequest = (
    PlayersRequest
    | SeatNameRequest
    | MoveSeatRequest
    | RemoveSeatRequest
    | FreeSeatRequest
    | DeckRequest
    | SettingRequest
)
Request = (
    EnterRequest
    | ClaimRequest
    | ResumeRequest
    | LeaveRequest
    | CancelRequest
    | AnswerRequest
    | NameRequest
    | PingRequest
    | PauseRequest
    | VolumeRequest
    | EditRequest
)
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])

# Encoding dataclasses with `vars` is far quicker than with `asdict`.
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=vars)


def frame(kind: str, /, **fields: object) -> str:
    return _ENCODER.encode({"type": kind, **fields})


def refused(reason: Refusal | NameFault) -> str:
    return frame("refused", reason=reason)


def unseated(reason: Unseating) -> str:
    return frame("unseated", reason=reason)


ACCEPTED = frame("accepted")
PONG = frame("pong")
