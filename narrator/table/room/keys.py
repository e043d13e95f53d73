"""From key presses to answers. Each station has its own entry, so two players never mix digits."""

from dataclasses import dataclass, field

from narrator.common.keys import CLEAR, OK
from narrator.common.text import plain
from narrator.script.phrases import MAX_ANSWER_CHARACTERS
from narrator.script.wording import Script
from narrator.table.events import Key

TERMINAL = "terminal"
PAUSE_DIGITS = "99"  # No secret choice ends like this.
LETTER_KEYS = {"a": "repeat", "b": "help", "c": "status", "d": "undo"}  # A 4x4 keypad has these.


@dataclass
class KeyEntries:
    _entries: dict[str, str] = field(default_factory=dict)

    def entry(self, station: str) -> str:
        return self._entries.get(station, "")

    def press(self, key: Key, is_text: bool = False) -> str | None:
        """What was keyed, once it is complete. With nothing to clear, CLEAR asks for the menu.

        In a text, CLEAR takes back only the last character.
        """
        entry = self._entries.pop(key.station, "")
        if key.key == OK:
            return entry
        if key.key == CLEAR:
            if is_text and entry[:-1]:
                self._entries[key.station] = entry[:-1]
            return None if entry else "menu"
        if key.station != TERMINAL and key.key in LETTER_KEYS:
            return LETTER_KEYS[key.key]
        self._entries[key.station] = (entry + key.key)[: MAX_ANSWER_CHARACTERS + 1]
        return None

    def unfinished(self) -> list[str]:
        return list(self._entries)

    def clear(self) -> None:
        self._entries.clear()


class PauseKeys:
    """Watches each station for the keys that ask for a pause, whatever was keyed before them."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}

    def end_with(self, key: Key) -> bool:
        latest = self._latest.pop(key.station, "")
        if key.key not in (OK, CLEAR):
            self._latest[key.station] = (latest + plain(key.key))[-len(PAUSE_DIGITS) :]
        return key.key == OK and latest == PAUSE_DIGITS


def with_seats_apart(keyed: str, several: bool) -> str:
    """A keypad has no space bar, so where several seats are wanted each takes two digits."""
    digits = plain(keyed)
    if several and digits.isdecimal() and len(digits) % 2 == 0:
        return " ".join(digits[start : start + 2] for start in range(0, len(digits), 2))
    return keyed


def keyed_number(script: Script, keyed: str) -> int | None:
    answer = script.phrases.read(keyed) if len(keyed) <= MAX_ANSWER_CHARACTERS else None
    return answer.seat if answer else None
