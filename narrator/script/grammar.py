"""What the recogniser listens for while one question is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Grammar:
    """What may be said now. Phrases are lower-case words with spaces; values are answers."""

    answers: Mapping[str, str] = field(default_factory=dict)  # each must be said by itself
    addressed: Mapping[str, str] = field(default_factory=dict)  # "moderator done": may end a speech
    decoys: tuple[str, ...] = ()  # phrases that are no answer: other numbers, common words
    impossible: tuple[str, ...] = ()  # every way to say a seat that cannot be chosen
