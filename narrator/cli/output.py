"""Printing that a user's text cannot turn into orders to the terminal."""

import click

from narrator.common.text import printable

_MOST_WORD_CHARACTERS = 300
_MOST_MESSAGE_CHARACTERS = 1500


def show(*lines: str, err: bool = False, bold: bool | None = None, fg: str | None = None) -> None:
    for line in map(printable, lines):
        click.echo(click.style(line, bold=bold, fg=fg) if bold or fg else line, err=err)


def complain(message: str) -> None:
    """One line on standard error. An endless path or value loses its middle, and not the cause."""
    words = (_shortened(word, _MOST_WORD_CHARACTERS) for word in printable(message).split())
    show(f"narrator: {_shortened(' '.join(words), _MOST_MESSAGE_CHARACTERS)}", err=True)


def _shortened(text: str, most_characters: int) -> str:
    kept = most_characters // 6
    return text if len(text) <= most_characters else f"{text[:kept]}…{text[-kept:]}"
