"""Turning the characters that a terminal sends into keys."""

import re
import unicodedata
from collections.abc import Iterator

from narrator.common.keys import CLEAR, OK

MAX_LINE_KEYS = 200  # The rest of a longer line is dropped, up to its Enter.
MAX_PASTE_KEYS = 1000  # The rest of a longer paste is dropped, up to the next pause.
END = "\x04"  # This is Ctrl-D, which ends the input.

_TYPED_AT_ONCE = 64  # More characters than this in one read count as a paste.
_UNFINISHED_LIMIT = 4096
_ESCAPE = r"\x1b(?:\[\[.|\[[0-?]*[ -/]*[@-~]|O[0-9]*[@-~]|[\]P_^][^\a\x1b\r\n]*(?:\a|\x1b\\))"
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]*[ -/]*|O[0-9]*|[\]P_^][^\a\x1b\r\n]*\x1b?)?\Z")
_TOKEN = re.compile(rf"{_ESCAPE}|\x1b[A-Za-z]|\r\n|.", re.DOTALL)
_KEYS = {
    **dict.fromkeys(["\r\n", "\r", "\n", "#", "\x1bOM"], OK),
    **dict.fromkeys(["\x7f", "\b", "*", "\x1bOj", "\x1bOn", "\x1b[3~"], CLEAR),
    **dict.fromkeys(["\t", "\u00a0"], " "),
    # These come from the number pad with NumLock off. Codes that it shares with the arrow keys are
    # ignored.
    **{f"\x1bO{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")},
    **dict.fromkeys(["\x1b[E", "\x1bOE", "\x1b[G"], "5"),
    END: END,
}


class Keyboard:
    def __init__(self, *, piped: bool) -> None:
        self._piped = piped
        self._unfinished = ""  # This holds the start of an escape sequence split between reads.
        self._after_return = False
        self._pasted_keys = 0
        self.line_keys = 0

    def keys(self, received: str) -> Iterator[str]:
        pasted = not self._piped and len(received) > _TYPED_AT_ONCE
        for key in self._decode(received):
            if self._pasted_keys >= MAX_PASTE_KEYS:
                return
            self.line_keys = 0 if key == OK else self.line_keys + 1
            if self.line_keys <= MAX_LINE_KEYS:
                if pasted:
                    self._pasted_keys += 1
                yield key

    def pause(self) -> None:
        """Call this when input stops for a moment. It ends a paste or an unfinished escape."""
        if not self._piped:
            self._unfinished, self._pasted_keys, self.line_keys = "", 0, 0
            self._after_return = False

    def _decode(self, received: str) -> Iterator[str]:
        whole = self._unfinished + (received.removeprefix("\n") if self._after_return else received)
        self._after_return = received.endswith("\r")
        unfinished = _UNFINISHED.search(whole)
        cut = unfinished.start() if unfinished else len(whole)
        self._unfinished = whole[cut:][:_UNFINISHED_LIMIT]
        for token in _TOKEN.findall(whole[:cut]):
            if len(token) == 1 and unicodedata.east_asian_width(token) == "F":
                token = unicodedata.normalize("NFKC", token)[0]
            if token in _KEYS:
                yield _KEYS[token]
            elif token.isprintable():
                yield token
