import codecs
import errno
import os
import random
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from narrator.game.cues import Answer
from narrator.saving import records
from narrator.saving.journal import Journal
from narrator.saving.session import Session, peek
from tests.support.command import DEAL, narrator, next_ask, play, resume, start
from tests.support.random_games import snapshot, to_next_ask
from tests.support.saved_games import ANSWERS

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def saved(journal):
    play("--journal", journal, typed=ANSWERS)
    return journal


@pytest.fixture
def asks():
    """The open question after each number of answers."""
    ran = play(typed=ANSWERS)
    assert not ran.of_type("refused")
    return ran.of_type("ask")


def open_game(journal):
    session = Session.resume(journal)
    while session.next() and not session.game.ask:
        pass
    return closing(session)


def test_a_game_resumed_after_every_answer_asks_the_same_questions(journal, asks):
    play("--journal", journal)
    for number, answer in enumerate(ANSWERS):
        assert resume(journal, [answer]).of_type("ask") == asks[number : number + 2]


def test_kill_9_at_a_question_or_just_after_an_answer_loses_nothing(journal, asks):
    pauses, given = random.Random(1), 0
    arguments = ("play", "--deal", DEAL, "--seed", 1)
    for waits in (True, False, False, True, False):
        with start(*arguments, "--json", "--journal", journal) as process:
            given = asks.index(next_ask(process), given, given + 2)
            next_ask(process, ANSWERS[given])
            given += 1
            if not waits:
                print(ANSWERS[given], file=process.stdin, flush=True)
                time.sleep(pauses.uniform(0, 0.003))  # to land anywhere in the saving
            process.kill()
        assert (
            resume(shutil.copy(journal, journal.with_suffix(".copy"))).lines[-1]
            in (asks[given : given + (1 if waits else 2)])
        )
        arguments = ("resume",)


def test_a_file_cut_at_any_byte_of_its_last_records_goes_on_from_the_last_whole_answer(saved):
    whole = saved.read_bytes()
    answer_starts = whole.rindex(b'{"record": "answer"')
    answer_ends = whole.index(b"\n", answer_starts)
    finished = snapshot(to_next_ask(peek(saved).game()))
    for size in range(answer_starts, len(whole)):
        saved.write_bytes(whole[:size])
        with open_game(saved) as session:
            if size < answer_ends:
                session.answer(Answer.of(ANSWERS[-1]))
        assert snapshot(to_next_ask(peek(saved).game())) == finished


def test_zeros_left_at_the_end_by_a_power_cut_are_dropped(saved, asks):
    saved.write_bytes(saved.read_bytes() + bytes(4096))
    assert resume(saved, ["3"]).of_type("ask")[0] == asks[-1]
    assert b"\0" not in saved.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line.replace(b"record", b"recorb"),
        lambda line: line[:20] + b"\n",
        lambda line: b"\xff\xfe" + line,
        lambda line: b"[]\n",
        lambda line: b"[" * 100_000 + b"\n",
        lambda line: b"",
    ],
)
@pytest.mark.parametrize("number", [1, 9])
def test_damage_names_its_line_and_the_file_is_left_alone(saved, damage, number):
    lines = saved.read_bytes().splitlines(keepends=True)
    lines[number - 1] = damage(lines[number - 1])
    saved.write_bytes(damaged := b"".join(lines))
    assert f"{saved}: line {number} is damaged" in resume(saved, ["3"]).complaint
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize(
    ("change", "extra", "message"),
    [
        ({"version": 2}, [], "upgrade"),
        ({"roles": ["dragon"] * 6}, [], "record 1 is unknown"),
        ({}, [{"record": "spell"}], "record 2 is unknown"),
        ({}, [records.UNDO], "record 2 is unknown"),
    ],
)
def test_records_of_another_narrator_are_refused(saved, change, extra, message):
    other = saved.with_name("other.jsonl")
    with closing(Journal.create(other, Journal.peek(saved)[0] | change)) as written:
        written.write(*extra)
    assert message in resume(other).complaint


def test_a_new_game_never_overwrites_one(saved, tmp_path):
    before = saved.read_bytes()
    assert "already exists" in play("--journal", saved).complaint
    assert saved.read_bytes() == before
    play(typed=ANSWERS)
    play()
    first, second = sorted((tmp_path / "home" / "games").iterdir())
    assert first.read_bytes() == before != second.read_bytes()
    assert first.stat().st_mode & 0o077 == 0


def test_two_processes_cannot_play_one_game(saved, asks):
    with start("resume", "--json", "--journal", saved) as process:
        next_ask(process)
        assert "another narrator" in resume(saved).complaint
    assert resume(saved).lines[-1] == asks[-1]


def test_what_is_not_a_saved_game_gets_one_line(journal, tmp_path):
    assert "no saved game" in narrator("resume", "--json").complaint
    assert "cannot be opened" in resume(journal).complaint
    os.mkfifo(pipe := tmp_path / "pipe")
    for path in (tmp_path, pipe):
        assert "not a plain file" in resume(path).complaint
        assert "not a plain file" in play("--journal", path).complaint
    journal.write_text("a shopping list")
    assert "line 1" in resume(journal).complaint


def test_a_full_disk_refuses_the_answer_until_there_is_room(journal, monkeypatch, asks):
    write, failures = os.write, [errno.ENOSPC] * 2

    def filling(descriptor, content):
        if b'"answer": "no"' in content and failures:
            write(descriptor, content[:10])
            raise OSError(failures.pop(), "No space left on device")
        return write(descriptor, content)

    monkeypatch.setattr(os, "write", filling)
    ran = play("--journal", journal, typed=("6", "no", "no", *ANSWERS[1:]))
    assert ["disk" in line["text"] for line in ran.of_type("refused")] == [True, True]
    assert resume(journal).lines[-1] == asks[-1]


def test_an_answer_is_synced_before_it_takes_effect(saved, monkeypatch):
    with open_game(saved) as session:
        open_at_sync = []
        monkeypatch.setattr(os, "fsync", lambda _: open_at_sync.append(session.game.ask))
        ask = session.game.ask
        session.answer(Answer("pass"))
        assert open_at_sync == [ask]


def test_undo_reaches_back_across_a_resume_and_stays_undone(saved, asks):
    assert resume(saved, ["undo", "undo"]).lines[-1] == asks[-3]
    assert resume(saved, ["undo"]).of_type("ask") == [asks[-3], asks[-4]]
    assert resume(saved, ANSWERS[-3:]).lines[-1] == asks[-1]


def test_a_resume_buys_no_second_check(journal):
    play("--journal", journal, typed=ANSWERS[:4])
    lines = journal.read_bytes().splitlines(keepends=True)
    check = max(n for n, line in enumerate(lines) if b'"ask": "seer.check"' in line)
    journal.write_bytes(b"".join(lines[: check + 1]))
    ran = resume(journal, ["undo"])
    assert [line["value"] for line in ran.of_type("secret")] == ["wolf"]
    assert {line["id"] for line in ran.of_type("ask")} == {"last_words"}


def test_a_journal_that_passed_through_windows_goes_on(saved, asks):
    saved.write_bytes(codecs.BOM_UTF8 + saved.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert resume(saved, ["3", "undo"]).of_type("ask")[0] == asks[-1]
    assert resume(saved).lines[-1] == asks[-1]


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("finished", {"winner": "good"}),
        ("mid-step", {"id": "witch.poison"}),
        ("torn", {"id": "witch.save"}),
    ],
)
def test_journals_of_version_1_still_open(journal, name, last):
    shutil.copy(FIXTURES / f"journal-v1-{name}.jsonl", journal)
    assert resume(journal).lines[-1].items() >= last.items()


def test_only_a_finished_game_is_recapped():
    told = narrator("recap", FIXTURES / "journal-v1-finished.jsonl").out
    assert "Player 1 was a Werewolf." in told and "The Witch poisoned player 1." in told
    assert "not finished" in narrator("recap", FIXTURES / "journal-v1-mid-step.jsonl").complaint


def test_a_game_whose_pack_has_moved_is_resumed_and_recapped_with_a_warning(journal, tmp_path):
    pack = shutil.copytree(FIXTURES / "pack-v1-every-line", tmp_path / "mine")
    play("--journal", journal, "--pack", pack)
    pack.rename(moved := tmp_path / "elsewhere")
    ran = resume(journal)
    assert "cannot load the script pack" in ran.err and ran.lines[-1]["id"] == "wolves.kill"
    ran = narrator("resume", "--json", "--journal", journal, "--pack", moved)
    assert ran.err == "" and ran.of_type("say")[0]["text"] == "Old"
    assert "is not a folder" in narrator("resume", "--journal", journal, "--pack", pack).complaint
    with closing(
        Session.resume(shutil.copy(FIXTURES / "journal-v1-finished.jsonl", tmp_path / "over.jsonl"))
    ) as over:
        over.note(settings={"pack": str(pack)})
    ran = narrator("recap", tmp_path / "over.jsonl")
    assert "cannot load the script pack" in ran.err and "The game is over." in ran.out
