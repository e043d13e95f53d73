"""A game and its journal, kept in step: an answer is on disk before it takes effect."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from narrator.common.errors import UserError
from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Cue
from narrator.game.engine import Game, Setup
from narrator.game.night_preview import HeldAnswers, held_answer, held_name
from narrator.game.view import PublicView, public_view
from narrator.roles import registry_for
from narrator.saving import records
from narrator.saving.checksums import Record
from narrator.saving.folder import next_game
from narrator.saving.journal import Damaged, Journal
from narrator.saving.recovery import recovered_copy

_HELD_NOTE = "held"  # Journals save notes under this name, followed by a night.


class Session:
    def __init__(self, game: Game, journal: Journal, notes: dict[str, Any]) -> None:
        self.game, self.journal, self.notes = game, journal, notes
        # At a table, a refusal could tell the room that somebody answered. There the game goes
        # on, and the journal catches up when it can.
        self.outlasts_disk = False
        self._written = len(game.history)

    @classmethod
    def start(cls, setup: Setup, path: Path | None, notes: dict[str, Any]) -> "Session":
        game = Game(registry_for(setup), setup)
        session = cls(game, _new_journal(path, records.opening_record(setup)), {})
        session.note(**notes)
        return session

    @classmethod
    def resume(cls, path: Path) -> "Session":
        try:
            journal, written = Journal.reopen(path)
        except Damaged as damage:
            return cls.resume(recovered_copy(damage))
        try:
            saved = records.saved_from(path, written)
        except UserError:
            journal.close()
            raise
        return cls(saved.game(), journal, saved.notes)

    @property
    def view(self) -> PublicView:
        return public_view(self.game)

    @property
    def held(self) -> HeldAnswers:
        """The answers that were given tonight before the game got to their questions."""
        state = self.game.state
        return dict(self.notes.get(f"{_HELD_NOTE} {state.night}", {})) if state.dark else {}

    def hold(self, ask: Ask, answer: Answer) -> None:
        """However the game is resumed, it takes this answer and does not ask again."""
        held = {**self.held, held_name(ask): str(answer)}
        self.note(**{f"{_HELD_NOTE} {self.game.state.night}": held})

    def next(self) -> Cue | None:
        while isinstance(cue := self._take_cue(), Ask):
            if not (answer := held_answer(self.game, self.held, cue)):
                break
            self.answer(answer)
        return cue

    def _take_cue(self) -> Cue | None:
        dark = self.game.state.dark
        cue = self.game.next()
        if finished := self.game.history[self._written :]:
            self._written += len(finished)
            # Steps follow from the answers before them, so by day they can wait for the next sync.
            # At night each is synced: if a power cut sent the game back to the last answer, the
            # room would learn that the turns since then were decoys.
            self.journal.write(*map(records.step_record, finished), sync=dark or cue is None)
        return cue

    def answer(self, answer: Answer) -> None:
        """Raises `Refused`, and then nothing has changed."""
        game = self.game
        assert game.ask
        self._save(records.answer_record(len(game.answers), game.ask.id, game.fit(answer)))
        game.answer(answer)

    def undo(self) -> None:
        if self.game.state.undoable:
            self._save(records.UNDO)
        self.game.undo()
        self._written = len(self.game.history)

    def note(self, **notes: Any) -> None:
        self.notes |= notes
        self.journal.write(records.notes_record(notes))

    def save(self) -> bool:
        """Try again whatever the disk has refused. Returns whether the whole game is saved."""
        if not self.journal.is_closed:
            self.journal.write()
        return self.journal.is_saved

    def delete(self) -> None:
        """For a deal that the table has given up, in which nothing has been played."""
        self.journal.close()
        with suppress(OSError):
            self.journal.path.unlink()

    def close(self) -> None:
        """Closing again does nothing."""
        self.save()
        self.journal.close()

    def _save(self, record: Record) -> None:
        if not self.journal.write(record) and not self.outlasts_disk:
            self.journal.backlog.pop()
            raise Refused("disk")


def _new_journal(named: Path | None, first: Record) -> Journal:
    path = named or next_game()
    try:
        return Journal.create(path, first)
    except FileExistsError:
        if not named and path.exists():  # Another narrator took the number first.
            return _new_journal(None, first)
        raise UserError(
            f"{path}: already exists; continue it with `narrator resume`, or name another file"
        ) from None
    except OSError as error:
        raise UserError(f"{path}: the game cannot be saved there: {error.strerror}") from None


def peek(path: Path) -> records.Saved:
    try:
        return records.saved_from(path, Journal.peek(path))
    except Damaged as damage:
        return peek(recovered_copy(damage))
