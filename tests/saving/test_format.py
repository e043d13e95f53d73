"""Journals that the first release wrote. They hold the saved names still, whatever Python's are."""

import json
import shutil
from contextlib import closing
from dataclasses import fields

import pytest

from narrator.bots.player import Bot
from narrator.game import facts
from narrator.game.state import Fact
from narrator.game.step_functions import step_functions
from narrator.roles import REGISTRY
from narrator.saving import records
from narrator.saving.journal import Journal
from narrator.saving.session import Session, peek
from tests.support.command import narrator, resume
from tests.support.needs import ROOT

JOURNALS = sorted((ROOT / "tests/fixtures").glob("journals-v*/*.jsonl"))
each_journal = pytest.mark.parametrize("path", JOURNALS, ids=lambda path: path.stem)


def steps_in(path):
    return [record for record in Journal.peek(path) if record["record"] == "step"]


def test_the_fixtures_cover_every_step():
    saved = {record["step"][0] for path in JOURNALS for record in steps_in(path)}
    assert saved == set(step_functions(REGISTRY))


def test_the_fixtures_cover_every_fact():
    saved = {fact["fact"] for path in JOURNALS for step in steps_in(path) for fact in step["facts"]}
    assert saved == {name for name, _ in records.SAVED_FACTS.values()}


def test_every_fact_has_saved_names():
    kinds = [kind for kind in vars(facts).values() if hasattr(kind, "__dataclass_fields__")]
    declared = {kind: len(fields(kind)) for kind in kinds if issubclass(kind, Fact)}
    assert declared == {kind: len(names) for kind, (_, names) in records.SAVED_FACTS.items()}


@each_journal
def test_what_is_read_is_written_back_the_same(path):
    saved, written = peek(path), Journal.peek(path)
    again = [records.opening_record(saved.setup), *map(records.step_record, saved.history)]
    assert json.loads(json.dumps(again)) == [written[0], *steps_in(path)]


@each_journal
def test_a_finished_game_is_recapped_with_its_winner(path):
    won = next(fact for step in steps_in(path) for fact in step["facts"] if fact["fact"] == "Won")
    assert peek(path).game().state.winner == won["winner"]
    ran = narrator("recap", path)
    assert ran.status == 0 and ran.out.splitlines()[-1].startswith("The game is over.")


@each_journal
def test_a_game_cut_after_any_record_asks_the_question_that_came_next(path, tmp_path):
    written = Journal.peek(path)
    for end in range(1, len(written)):
        game = records.saved_from(path, written[:end]).game()
        while game.next() is not None and not game.ask:
            pass
        coming = [record["ask"] for record in written[end:] if record["record"] == "answer"]
        assert (game.ask and game.ask.id) == next(iter(coming), None)


@each_journal
def test_a_game_cut_in_the_middle_can_be_played_to_an_end(path, tmp_path):
    lines = path.read_bytes().splitlines(keepends=True)
    (cut := tmp_path / "cut.jsonl").write_bytes(b"".join(lines[: len(lines) // 2]))
    with closing(Session.resume(cut)) as session:
        bot = Bot(1)
        while session.next() is not None:
            if session.game.ask:
                session.answer(bot.answer(session.game))
    assert peek(cut).is_over


@pytest.mark.parametrize(
    "fact",
    [
        {"fact": "Flew"},
        {"fact": "Died", "seat": 1, "causes": ["old_age"]},
        {"fact": "Wounded", "seat": 1, "cause": "old_age"},
        {"fact": "NightEnded", "doomed": [[1, ["old_age"]]]},
        {"fact": "Acted", "kind": "fly", "actor": 1, "named": [2], "landed": [2], "gift": ""},
        {"fact": "Planned", "steps": [["fly", 0, ""]]},
        {"fact": "Planned", "steps": [["turn", 0, "dragon"]]},
    ],
)
def test_a_name_from_a_later_narrator_is_refused_with_its_record(fact, tmp_path):
    first = Journal.peek(shutil.copy(JOURNALS[0], tmp_path / "copy.jsonl"))[0]
    with closing(Journal.create(tmp_path / "later.jsonl", first)) as journal:
        journal.write(steps_in(JOURNALS[0])[0] | {"facts": [fact]})
    assert "record 2 is unknown" in resume(tmp_path / "later.jsonl").complaint
