"""A game as a journal's records, and back. No narration is stored, so wording is free to change."""

from dataclasses import asdict, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from narrator.common.errors import UserError
from narrator.game.cues import Answer
from narrator.game.engine import STEPS, Answers, Chapter, Game, Setup, rewind
from narrator.game.facts import FACTS, Fact
from narrator.game.rules import Rules
from narrator.game.state import Step
from narrator.roles import ROLES
from narrator.saving.journal import Damaged, Record

JOURNAL_VERSION = 1
UNDO: Record = {"record": "undo"}


def opening_record(setup: Setup) -> Record:
    return {"record": "narrator", "version": JOURNAL_VERSION, **asdict(setup)}


def answer_record(place: int, ask: str, answer: Answer) -> Record:
    return {"record": "answer", "place": place, "ask": ask, "answer": str(answer)}


def chapter_record(chapter: Chapter) -> Record:
    facts = [
        {"fact": type(fact).__name__} | {f.name: getattr(fact, f.name) for f in fields(fact)}
        for fact in chapter.facts
    ]
    return {
        "record": "step",
        "step": chapter.step,
        "answers": len(chapter.answers),
        "undoable": chapter.undoable,
        "facts": facts,
    }


def notes_record(notes: dict[str, Any]) -> Record:
    return {"record": "notes", "notes": notes}


@dataclass
class Saved:
    setup: Setup
    chapters: list[Chapter] = field(default_factory=list)
    answers: Answers = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)  # the table's: its settings and its pads

    def game(self) -> Game:
        return Game(self.setup, self.chapters, self.answers)

    def _take(self, record: Record) -> None:
        match record["record"]:
            case "answer":
                self.answers[record["place"] :] = [(record["ask"], Answer.of(record["answer"]))]
            case "step":
                step, facts = Step(*record["step"]), list(map(_fact, record["facts"]))
                if step.name not in STEPS:
                    raise KeyError(step.name)
                answers, self.answers = self.answers[: record["answers"]], []
                self.chapters.append(Chapter(step, answers, facts, record["undoable"]))
            case "undo":
                self.answers = rewind(self.chapters, self.answers)
            case "notes":
                self.notes |= record["notes"]
            case other:
                raise KeyError(other)


def saved_from(path: Path, records: list[Record]) -> Saved:
    first, line = records[0], 1
    if first.get("record") == "narrator" and first.get("version") != JOURNAL_VERSION:
        raise UserError(f"{path}: line 1 says that a newer narrator saved it; upgrade to open it")
    try:
        rules = Rules(**first["rules"])
        saved = Saved(Setup(tuple(first["roles"]), rules, first["seed"], first["own_cards"]))
        if not ROLES.keys() >= set(saved.setup.roles):
            raise KeyError("roles")
        for record in records[1:]:
            line += 1
            saved._take(record)
    except (LookupError, TypeError, ValueError):
        raise Damaged(path, line, "this narrator does not know such a record") from None
    return saved


def _fact(written: Record) -> Fact:
    return _reader(written["fact"]).validate_python(written)


@cache
def _reader(name: str) -> TypeAdapter[Fact]:
    return TypeAdapter(FACTS[name])
