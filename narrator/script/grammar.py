"""What the recogniser listens for while one question is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from narrator.script.parser import Parser


@dataclass(frozen=True)
class Grammar:
    """What may be said now. Phrases are lower-case words with spaces; values are answers."""

    # Each of these phrases counts only when it is said by itself.
    answers: Mapping[str, str] = field(default_factory=dict)
    # These start with the moderator's name, as in "moderator done", and may come after other
    # speech.
    addressed: Mapping[str, str] = field(default_factory=dict)
    # These are not answers, such as other numbers and common words. They give the recogniser
    # something else to hear.
    decoys: tuple[str, ...] = ()
    impossible: tuple[str, ...] = ()  # These are all the ways to say a seat that cannot be chosen.
    # It reads whole sentences. Without it, only the phrases above are heard.
    parser: "Parser | None" = None
    has_names: bool = False  # Players' names are among the answers.
