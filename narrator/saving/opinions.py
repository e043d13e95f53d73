"""The answers to the night's look-alike questions. They change no ruling, so they are notes."""

from collections.abc import Mapping
from typing import Any

from narrator.game.story import Opinions

_NOTE = "opinion"  # Journals save notes under this name, with a night, a question and a seat.


def opinion_note(night: int, question: str, seat: int, target: int | None) -> dict[str, Any]:
    return {f"{_NOTE} {night} {question} {seat}": target}


def opinions_in(notes: Mapping[str, Any]) -> Opinions:
    found: dict[tuple[int, str], dict[int, int]] = {}
    for name, target in notes.items():
        match name.split():
            case [kind, night, question, seat] if kind == _NOTE and target:
                found.setdefault((int(night), question), {})[int(seat)] = target
    return found
