"""The loudspeaker of a game that has none."""

from collections.abc import Iterable

from narrator.script.lines import PublicLine
from narrator.table.events import Post, Spoken
from narrator.table.ports import Sound


class Silence:
    """In place of a loudspeaker, for a game in text."""

    working = False

    def __init__(self, post: Post) -> None:
        self._post = post

    def say(self, line: PublicLine) -> None:
        self._post(Spoken(line))

    def prepare(self, lines: Iterable[PublicLine]) -> None: ...

    def hush(self) -> None: ...

    def sound(self, sound: Sound) -> float:
        return 0.0

    def ambience(self, on: bool) -> None: ...

    def adjust(self, volume: float, rate: float) -> None: ...
