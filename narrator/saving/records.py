"""A game as a journal's records, and back. No narration is stored, so wording is free to change.

Every saved name is written out, here or in `game.steps`, so renaming Python code changes no file.
"""

import json
from collections.abc import Container, Iterable
from dataclasses import asdict, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from narrator.common.errors import UserError
from narrator.game import facts
from narrator.game.cues import Answer
from narrator.game.engine import Answers, FinishedStep, Game, Setup, rewind
from narrator.game.night import waking_order
from narrator.game.role import Registry
from narrator.game.rules import Rules
from narrator.game.state import Fact
from narrator.game.step_functions import step_functions
from narrator.game.steps import Step, StepName
from narrator.roles import registry_for
from narrator.roles.written.reading import from_json
from narrator.saving.checksums import Record

JOURNAL_VERSION = 1
UNDO: Record = {"record": "undo"}
# The first release knows none of these rules, so they are saved only where a table changed them.
_LATER_RULES = (
    *("discussion", "campaign_order", "duel_in_election", "invisible_wolf", "ghost_rider_reflects"),
    *("pack_may_name", "dawn_shot_last_words", "election_resumes_at", "poisoned_blast"),
    *("spared_idiot", "wolf_king_status", "gargoyle_repeats", "thief_must_take_wolf"),
    *("first_night_kill", "everyone_dead", "draw_after"),
)
# For the same reason, these fields of a fact are saved only when they are not empty.
_LATER_FIELDS = ("manner",)

# Each fact has a saved name, and saved names for its fields in the order of their declaration.
SAVED_FACTS: dict[type[Fact], tuple[str, tuple[str, ...]]] = {
    facts.Planned: ("Planned", ("steps",)),
    facts.Dropped: ("Dropped", ("names",)),
    facts.Dealt: ("Dealt", ("roles",)),
    facts.CardTaken: ("CardTaken", ("seat", "role")),
    facts.Told: ("Told", ("whisper",)),
    facts.NightFell: ("NightFell", ()),
    facts.Acted: ("Acted", ("kind", "actor", "named", "landed", "gift", "manner")),
    facts.NightEnded: ("NightEnded", ("doomed",)),
    facts.DawnBroke: ("DawnBroke", ("dead",)),
    facts.Wounded: ("Wounded", ("seat", "cause")),
    facts.LifeLost: ("LifeLost", ("seat",)),
    facts.Died: ("Died", ("seat", "causes")),
    facts.Turned: ("Turned", ("seat",)),
    facts.Revealed: ("Revealed", ("seat",)),
    facts.ElectionOpened: ("ElectionOpened", ()),
    facts.CandidatesListed: ("Stood", ("seats",)),
    facts.ElectionStopped: ("ElectionStopped", ("counts",)),
    facts.BadgeGiven: ("BadgeGiven", ("seat",)),
    facts.PollOpened: ("PollOpened", ("id", "candidates", "voters")),
    facts.Voted: ("Voted", ("voter", "target")),
    facts.Exiled: ("Exiled", ("seat", "round", "reads", "voters")),
    facts.Spared: ("Spared", ("seat",)),
    facts.Warned: ("Warned", ("seat",)),
    facts.Won: ("Won", ("winner", "reason")),
}
_FACTS_BY_NAME = {name: kind for kind, (name, _) in SAVED_FACTS.items()}


def opening_record(setup: Setup) -> Record:
    rules, usual = asdict(setup.rules), asdict(Rules())  # The keys are the rules' public names.
    return {
        "record": "narrator",
        "version": JOURNAL_VERSION,
        "roles": setup.roles,
        "rules": {k: v for k, v in rules.items() if k not in _LATER_RULES or v != usual[k]},
        "seed": setup.seed,
        "own_cards": setup.own_cards,
        **({"spare": setup.spare} if setup.spare else {}),
        **({"definitions": [*map(json.loads, setup.definitions)]} if setup.definitions else {}),
    }


def answer_record(place: int, ask: str, answer: Answer) -> Record:
    return {"record": "answer", "place": place, "ask": ask, "answer": str(answer)}


def step_record(finished: FinishedStep) -> Record:
    return {
        "record": "step",
        "step": finished.step,
        "answers": len(finished.answers),
        "undoable": finished.undoable,
        "facts": [_written(fact) for fact in finished.facts],
    }


def notes_record(notes: dict[str, Any]) -> Record:
    return {"record": "notes", "notes": notes}


@dataclass
class Saved:
    path: Path
    setup: Setup
    history: list[FinishedStep] = field(default_factory=list)
    answers: Answers = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)  # The table keeps its own notes here.

    def game(self) -> Game:
        return Game(registry_for(self.setup), self.setup, self.history, self.answers)

    @property
    def is_over(self) -> bool:
        return self.game().state.winner is not None

    def _take(self, record: Record) -> None:
        match record["record"]:
            case "answer":
                self.answers[record["place"] :] = [(record["ask"], Answer.of(record["answer"]))]
            case "step":
                step, registry = Step(*record["step"]), registry_for(self.setup)
                recorded = [_read(fact, registry) for fact in record["facts"]]
                _check_step(step, registry)
                answers, self.answers = self.answers[: record["answers"]], []
                self.history.append(FinishedStep(step, answers, recorded, record["undoable"]))
            case "undo":
                self.answers = rewind(self.history, self.answers)
            case "notes":
                self.notes |= record["notes"]
            case other:
                raise KeyError(other)


def saved_from(path: Path, records: list[Record]) -> Saved:
    first, number = records[0], 1
    if first.get("record") == "narrator" and first.get("version") != JOURNAL_VERSION:
        raise UserError(f"{path}: line 1 says that a newer narrator saved it; upgrade to open it")
    try:
        rules = Rules(**first["rules"])
        roles, spare = tuple(first["roles"]), tuple(first.get("spare", ()))
        written = tuple(from_json(json.dumps(d)).as_json() for d in first.get("definitions", ()))
        saved = Saved(path, Setup(roles, rules, first["seed"], first["own_cards"], spare, written))
        _check_known(saved.setup.cards, registry_for(saved.setup).roles)
        for record in records[1:]:
            number += 1
            saved._take(record)
    except (LookupError, TypeError, ValueError):
        # Its checksum is right, so this is no damage, and nothing may be cut off.
        raise UserError(
            f"{path}: record {number} is unknown to this narrator, so a newer one may have saved "
            "it; upgrade to open it"
        ) from None
    return saved


@cache
def _field_names(kind: Any) -> dict[str, str]:
    """The Python name of each field of a fact, by its saved name."""
    return dict(zip(SAVED_FACTS[kind][1], (each.name for each in fields(kind)), strict=True))


def _written(fact: Fact) -> Record:
    values = {saved: getattr(fact, name) for saved, name in _field_names(type(fact)).items()}
    values = {key: value for key, value in values.items() if value or key not in _LATER_FIELDS}
    return {"fact": SAVED_FACTS[type(fact)][0], **values}


def _read(written: Record, registry: Registry) -> Fact:
    kind = _FACTS_BY_NAME[written["fact"]]
    written = dict.fromkeys(_LATER_FIELDS, "") | written
    values = {name: written[saved] for saved, name in _field_names(kind).items()}
    fact = _validator(kind).validate_python(values)
    _check_ids(fact, registry)
    return fact


@cache
def _validator(kind: Any) -> TypeAdapter[Fact]:
    return TypeAdapter(kind)


def _check_ids(fact: Fact, registry: Registry) -> None:
    """A later narrator may save ids that this one has never heard of."""
    match fact:
        case facts.Planned(steps):
            for step in steps:
                _check_step(step, registry)
        case facts.Acted(action):
            _check_known([action], registry.actions)
        case facts.CardTaken(_, role):
            _check_known([role], registry.roles)
        case facts.Wounded(_, cause):
            _check_known([cause], registry.causes)
        case facts.Died(_, causes):
            _check_known(causes, registry.causes)
        case facts.NightEnded(doomed):
            _check_known([cause for _, causes in doomed for cause in causes], registry.causes)


def _check_step(step: Step, registry: Registry) -> None:
    _check_known([step.name], step_functions(registry))
    if step.name == StepName.NIGHT_TURN:
        _check_known([step.word], waking_order(registry))


def _check_known(names: Iterable[str], known: Container[str]) -> None:
    for name in names:
        if name not in known:
            raise KeyError(name)
