"""The game as the public side of the table may know it and act on it."""

from collections.abc import Iterator
from typing import Any

from narrator.game.cues import Answer, Ask, Happened, Say
from narrator.game.record import PastVote, PublicRecord, past_votes, public_record
from narrator.game.story import story
from narrator.game.tallies import Total, totals_at, vote_being_counted
from narrator.game.view import PublicView, public_view
from narrator.saving.opinions import opinions_in
from narrator.saving.session import Session
from narrator.script import narration

_BALLOTS_NOTE = "ballots"  # Journals save notes under this name, followed by a night and a vote.
_PROGRESS_NOTE = "progress"  # Journals save under this name how far the open question has got.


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

    @property
    def steps_finished(self) -> int:
        return len(self._session.game.history)

    def past_votes(self) -> dict[int, PastVote]:
        """Each comes with the number of steps that were finished before its count."""
        return past_votes(self._session.game.history)

    def vote_being_counted(self, cue: Say) -> PastVote | None:
        return vote_being_counted(self._session.game, cue)

    def totals_at(self, place: int) -> list[Total]:
        return totals_at(self._session.game, place)

    def story(self) -> Iterator[Say]:
        """It is empty until the game is over."""
        return story(self._session.game, opinions_in(self._session.notes))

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

    def progress(self, ask: Ask) -> dict[str, Any]:
        """What was kept of this question before an interruption or a restart, if anything."""
        kept = self._session.notes.get(_PROGRESS_NOTE, {})
        return dict(kept) if kept.get("question") == self._name_of(ask) else {}

    def keep_progress(self, ask: Ask, **progress: object) -> None:
        kept = {**self.progress(ask), **progress, "question": self._name_of(ask)}
        self._session.note(**{_PROGRESS_NOTE: kept})

    def drop_progress(self) -> None:
        """The question has been answered, so it starts afresh if it is ever put again."""
        if self._session.notes.get(_PROGRESS_NOTE):
            self._session.note(**{_PROGRESS_NOTE: {}})

    def _name_of(self, ask: Ask) -> str:
        """A question to many stays the same one when one of them is put out."""
        return f"{self.view.night} {ask.id} {ask.to[0] if len(ask.to) == 1 else 'all'}"

    def _note_for(self, vote: str) -> str:
        return f"{_BALLOTS_NOTE} {self.view.night} {vote}"
