"""A game and its journal, kept in step: an answer is on disk before it takes effect."""

from pathlib import Path
from typing import Any

from narrator.common import paths
from narrator.common.errors import UserError
from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Cue
from narrator.game.engine import Game, Setup
from narrator.game.night_preview import HeldAnswers, held_answer, held_name
from narrator.game.view import PublicView, public_view
from narrator.roles import REGISTRY
from narrator.saving import records
from narrator.saving.journal import Journal, Record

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
        session = cls(Game(REGISTRY, setup), _new_journal(path, records.opening_record(setup)), {})
        session.note(**notes)
        return session

    @classmethod
    def resume(cls, path: Path) -> "Session":
        journal, written = Journal.reopen(path)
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

    def close(self) -> None:
        self.journal.write()
        self.journal.close()

    def _save(self, record: Record) -> None:
        if not self.journal.write(record) and not self.outlasts_disk:
            self.journal.backlog.pop()
            raise Refused("disk")


def _new_journal(named: Path | None, first: Record) -> Journal:
    # Games are numbered and not dated, because a Pi's clock does not outlive a power cut.
    path = named or _numbered(max(_numbers(), default=0) + 1)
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


def _numbered(number: int) -> Path:
    return paths.home() / "games" / f"game-{number:04}.jsonl"


def _numbers() -> list[int]:
    names = (path.stem.removeprefix("game-") for path in _numbered(0).parent.glob("game-*.jsonl"))
    return sorted(int(name) for name in names if name.isdecimal())


def saved_games() -> list[Path]:
    """Those in the data folder, the oldest first."""
    return list(filter(_holds_a_game, map(_numbered, _numbers())))


def latest_game() -> Path | None:
    return next(filter(_holds_a_game, map(_numbered, reversed(_numbers()))), None)


def _holds_a_game(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def peek(path: Path) -> records.Saved:
    return records.saved_from(path, Journal.peek(path))
