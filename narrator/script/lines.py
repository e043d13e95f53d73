"""Worded lines. The two kinds share no base class, so neither can stand in for the other."""

from dataclasses import dataclass, field
from typing import Literal, final

BEAT = "…"
"""In a line, this marks a steady beat between words, as in "One… two… three!"."""

Mark = Literal["wolf", "good", "yes", "no", "nobody", "refused"]


@final
@dataclass(frozen=True)
class PublicLine:
    """What the whole room may hear."""

    id: str
    text: str
    # A screen shows a menu as this heading over a list of numbers and labels, in place of the text.
    heading: str = ""
    items: tuple[tuple[int, str], ...] = ()
    # A browser page has no keys. It shows this wording instead, if the line has one.
    without_keys: str = field(default="", compare=False)
    is_key_hint: bool = field(default=False, compare=False)  # It says only how to answer.
    spoken: str = field(default="", compare=False)  # A voice reads this instead, if there is one.

    @property
    def is_hint(self) -> bool:
        """A hint may tell a rule as well as the keys."""
        return self.is_key_hint or self.id.startswith("hint.")

    @property
    def rows(self) -> list[str]:
        listed = [f"{number}. {label}" for number, label in self.items]
        return [self.heading, *listed] if listed else [self.text]


@dataclass(frozen=True)
class Sign:
    """A secret at its shortest, for outputs with no room for a sentence. It may be empty."""

    mark: Mark | None = None
    seats: tuple[int, ...] = ()
    word: str = ""  # This is a role's or a gift's name, or the digits keyed so far.


@final
@dataclass(frozen=True)
class PrivateLine:
    """What only the player at a station may learn."""

    id: str
    text: str
    sign: Sign = Sign()
    # A passing line is an echo, a tally or a refusal. It replaces the last line with the same id.
    passing: bool = False


def public(line: PublicLine) -> PublicLine:
    """Check at run time that a line is public. Every public output calls this."""
    if type(line) is not PublicLine:
        raise TypeError("only a PublicLine may be made public")
    return line
