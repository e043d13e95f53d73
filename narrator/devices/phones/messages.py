"""What crosses the socket: one JSON object a frame, named by its `type`."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictInt, TypeAdapter

from narrator.script.names import NameFault

Refusal = Literal[
    "wrong_code", "slow_down", "no_such_seat", "move_pending", "too_late", "not_a_choice"
]
Unseating = Literal["unknown", "moved", "denied", "new_game"]


@dataclass
class EnterRequest:
    """Give the room code, to pick a seat or to watch the table."""

    type: Literal["enter", "watch"]
    code: str


@dataclass
class ClaimRequest:
    type: Literal["claim"]
    seat: StrictInt


@dataclass
class ResumeRequest:
    """Come back with the token that a claim gave."""

    type: Literal["resume"]
    token: str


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


Request = EnterRequest | ClaimRequest | ResumeRequest | AnswerRequest | NameRequest | PingRequest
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
