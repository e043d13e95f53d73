"""The game as the public side of the table may know it and act on it."""

from collections.abc import Iterator

from narrator.game.cues import Answer, Ask, Happened, Say
from narrator.game.record import PublicRecord, public_record
from narrator.game.view import PublicView, public_view
from narrator.saving.session import Session
from narrator.script import narration

_BALLOTS_NOTE = "ballots"  # Journals save notes under this name, followed by a night and a vote.


class PublicGame:
    """It gives no way to the state, so the code that is handed it cannot leak a secret."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def view(self) -> PublicView:
        return self._session.view

    @property
    def record(self) -> PublicRecord:
        return public_record(self._session.game)

    def fit(self, answer: Answer) -> Answer:
        """The answer as the rules would take it. Raises `Refused`."""
        return self._session.game.fit(answer)

    def undo(self) -> None:
        self._session.undo()

    def coming_lines(self, answer: Answer | None = None) -> Iterator[Say]:
        """What will be said after this answer, up to the next question. The game is untouched."""
        copy = self._session.game.copy(answer)
        while isinstance(cue := copy.next(), Say | Happened):
            if isinstance(cue, Say):
                yield cue
        if isinstance(cue, Ask) and not cue.secret:
            yield narration.question(cue)

    def can_take_back(self, answer: Answer) -> bool:
        """Whether undo would still reach this answer when the next question is put.

        That depends only on what the room is about to be told, so it gives nothing away.
        """
        copy = self._session.game.copy(answer)
        while isinstance(cue := copy.next(), Say | Happened):
            pass
        return isinstance(cue, Ask) and public_view(copy).can_undo

    def held_ballots(self, vote: str) -> dict[int, Answer]:
        """Those of today's vote that came from players' own stations. They outlast a power cut."""
        held = self._session.notes.get(self._note_for(vote), {})
        return {int(seat): Answer.of(ballot) for seat, ballot in held.items()}

    def hold_ballot(self, vote: str, seat: int, ballot: Answer) -> None:
        note = self._note_for(vote)
        self._session.note(**{note: self._session.notes.get(note, {}) | {str(seat): str(ballot)}})

    def drop_held_ballots(self) -> None:
        notes = [note for note in self._session.notes if note.startswith(_BALLOTS_NOTE)]
        self._session.note(**{note: {} for note in notes})

    def _note_for(self, vote: str) -> str:
        return f"{_BALLOTS_NOTE} {self.view.night} {vote}"
