"""How long a brisk turn lasts when nobody has a choice to make in it.

Its time is drawn from those that live turns have taken in this game, so it is as quick or as slow
as these players are. Both the times and the draws outlast a resume.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from narrator.game.cues import PrivateWindow
from narrator.saving.session import Session
from narrator.table.night.secret_sizes import is_pack

T = TypeVar("T")

_NOTE = "turn_time"  # Journals save notes under this name, followed by a night and a question.
_GUESSED_SECONDS = (1.5, 2.5, 3.5, 5, 8)  # These stand in until any turn has been timed.
_GUESSED_RATIOS = (0.6, 0.8, 1, 1.25, 1.6)


class _Timed(NamedTuple):
    question: str
    turn: str
    by_pack: bool
    seconds: float | None  # It is None if no answer came.


class DecoyTimes:
    def __init__(self, session: Session, window: PrivateWindow, turn: str) -> None:
        self._session, self._window, self._turn = session, window, turn
        self._name = f"{_NOTE} {session.view.night} {window.id}"

    def record(self, is_live: bool, seconds: float | None) -> None:
        """A decoy writes a note as well, so that the disk is as busy after either kind."""
        rounded = seconds and round(seconds, 2)
        timed = _Timed(self._window.id, self._turn, is_pack(self._window), rounded)
        earlier = self._session.notes.get(self._name)
        self._session.note(**{self._name: list(timed) if is_live else earlier})

    def draw(self, pace: float) -> float | None:
        """When the decoy's answer comes, or None if it runs out as a live turn once did."""
        notes = self._session.notes.items()
        timed = [_Timed(*note) for name, note in notes if note and name.split()[0] == _NOTE]
        likeness: tuple[Callable[[_Timed], bool], ...] = (
            lambda each: each.question == self._window.id,
            lambda each: each.turn == self._turn,
            lambda each: each.by_pack == is_pack(self._window),
        )
        pools = ([each.seconds for each in timed if is_alike(each)] for is_alike in likeness)
        guessed: list[float | None] = [seconds * pace for seconds in _GUESSED_SECONDS]
        seconds = self._pick("time", next(filter(None, pools), guessed))
        # An exact copy of an earlier turn would stand out, so it varies as these players do.
        return seconds and seconds * math.sqrt(self._pick("ratio", _ratios(timed)))

    def _pick(self, purpose: str, among: Sequence[T]) -> T:
        return among[self._session.game.draw_lot(f"{self._name} {purpose}", len(among))]


def _ratios(timed: Sequence[_Timed]) -> Sequence[float]:
    """How one player's times for the same question have differed."""
    ratios = [
        one.seconds / other.seconds
        for one in timed
        for other in timed
        if one is not other and one.question == other.question and one.seconds and other.seconds
    ]
    return ratios or _GUESSED_RATIOS
