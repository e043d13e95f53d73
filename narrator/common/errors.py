"""Mistakes that a user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches

QUOTED_CHARACTERS = 40


class UserError(Exception):
    """Bad input. The command line prints the message as one line and exits 2."""


def quoted(text: object) -> str:
    """A user's text, made short and harmless for a message."""
    whole = str(text)
    return repr(whole if len(whole) <= QUOTED_CHARACTERS else whole[:QUOTED_CHARACTERS] + "…")


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """Say that a name is not known, and offer the nearest one that is."""
    names = list(valid)
    if nearest := get_close_matches(str(name)[:QUOTED_CHARACTERS].casefold(), names, 1, 0.5):
        return f"unknown {what} {quoted(name)}; did you mean {nearest[0]!r}?"
    return f"unknown {what} {quoted(name)}; choose from {', '.join(names)}"
