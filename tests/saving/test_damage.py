"""What a power cut or an editor does to a journal, and going on from real damage in a copy."""

import codecs
import errno
import os
import shutil
from contextlib import closing

import pytest

from narrator.saving.folder import latest_game, saved_games
from narrator.saving.journal import Journal
from tests.support.command import narrator, play, resume
from tests.support.saved_games import ANSWERS, damage_line, finished_game, line_of_answer


@pytest.fixture
def asks(tmp_path):
    return play("--journal", tmp_path / "whole.jsonl", typed=ANSWERS).of_type("ask")


@pytest.fixture
def saved():
    play(typed=ANSWERS[:-1])
    return latest_game()


@pytest.mark.parametrize(
    "mishap",
    [
        lambda raw: raw + b'{"record": "answer", "pla\n',
        lambda raw: raw + b'{"rec\r\n\r\n',
        lambda raw: raw + b'{"record": "ans' + bytes(500) + b"\n",
        lambda raw: raw + b'{"record": "ans\n' + bytes(500),
        lambda raw: raw + bytes(4096) + b"\n",
        lambda raw: raw + b"\0\n\0\n \n",
        lambda raw: raw[:-1] + bytes(4096),
        lambda raw: raw[:-1] + bytes(4096) + b"\n",
        lambda raw: raw.replace(b"\n", b"\n\n"),
        lambda raw: raw.replace(b"\n", b" \r\n\t\r\n"),
        lambda raw: raw.replace(b"\n", b"\r"),
        lambda raw: codecs.BOM_UTF8 + b"\r\n" + raw,
    ],
)
def test_what_loses_no_record_needs_no_copy(saved, asks, mishap):
    saved.write_bytes(mishap(saved.read_bytes()))
    ran = resume(saved, ANSWERS[-1:])
    assert (ran.of_type("ask"), ran.err) == (asks[-2:], "")
    assert resume(saved).lines[-1] == asks[-1]
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize(
    "mishap",
    [
        lambda raw: raw[:-30] + b'"' + raw[-29:].replace(b"}", b"}}"),
        lambda raw: raw[:-400] + bytes(370) + raw[-30:],
        lambda raw: raw[:-2] + b",}\n",
        lambda raw: raw[: raw.rindex(b', "sum"')] + b"}\n",
        lambda raw: raw + b"a shopping list\n",
        lambda raw: raw + raw.splitlines(keepends=True)[-1],
    ],
)
def test_a_last_line_that_was_not_merely_torn_is_never_cut_off(saved, mishap):
    saved.write_bytes(damaged := mishap(saved.read_bytes()))
    assert "is damaged" in resume(saved, ["3"]).complaint
    assert saved.read_bytes() == damaged


def test_blank_lines_count_towards_the_line_that_is_named(saved):
    damage_line(saved, 5)
    saved.write_bytes(b"\n\n" + saved.read_bytes())
    assert "line 7 is damaged" in resume(saved).complaint


def test_the_error_names_the_flag_that_goes_on_in_a_private_copy(saved, asks):
    damaged = damage_line(saved, line_of_answer(saved, 5))
    assert "`narrator resume --recover`" in narrator("resume", "--json").complaint
    ran = narrator("resume", "--json", "--recover", typed=ANSWERS[5:7])
    assert ran.of_type("ask") == asks[5:8]
    copy = latest_game()
    assert saved_games() == [copy] != [saved] and str(copy) in ran.err
    assert copy.stat().st_mode & 0o077 == 0 and saved.read_bytes() == damaged
    for way in ([], [1], ["--recover"], ["--journal", saved], ["--journal", saved, "--recover"]):
        assert narrator("resume", "--json", *way).lines[-1] == asks[7]
    saved.unlink()
    assert narrator("resume", "--json").lines[-1] == asks[7]


def test_a_copy_that_is_damaged_in_its_turn_is_recovered_too(saved, asks):
    for answers in (7, 3):
        damage_line(latest_game(), line_of_answer(latest_game(), answers))
        assert narrator("resume", "--json", "--recover").lines[-1] == asks[answers]
    assert resume(saved).lines[-1] == asks[3] and len(saved_games()) == 1


def test_a_later_game_of_the_same_name_is_not_taken_for_the_recovered_one(tmp_path):
    play("--journal", journal := tmp_path / "mine.jsonl", typed=ANSWERS)
    damage_line(journal, 9)
    assert narrator("resume", "--json", "--recover", "--journal", journal).status == 0
    journal.unlink()
    play("--journal", journal, typed=ANSWERS[:6])
    damage_line(journal, 9)
    assert f"--journal {journal} --recover" in resume(journal).complaint


def test_a_recovered_game_is_scored_once_and_recapped():
    damaged = finished_game()
    damaged.write_bytes(damaged.read_bytes() + b"rubbish\n")
    narrator("resume", "--json", "--recover")
    for which in ([], ["--all"], damaged.parent.iterdir()):
        ran = narrator("scores", *which)
        assert ran.out.startswith("After one game") and not ran.err
    assert narrator("recap", damaged).out == narrator("recap").out != ""


@pytest.mark.parametrize(("change", "later"), [({"version": 2}, []), ({}, [{"record": "spell"}])])
@pytest.mark.parametrize("tail", [b"", b"a line of a later kind\n"])
def test_a_newer_narrators_game_is_not_recovered(saved, change, later, tail):
    first = Journal.peek(saved)[0] | change
    saved.unlink()
    with closing(Journal.create(saved, first)) as journal:
        journal.write(*later)
    saved.write_bytes(saved.read_bytes() + tail)
    complaint = narrator("resume", "--json", "--recover").complaint
    assert "upgrade" in complaint and "is damaged" not in complaint
    assert list(saved.parent.iterdir()) == [saved]


def test_no_copy_is_offered_when_not_even_the_first_line_is_good(saved):
    damage_line(saved, 1)
    assert "--recover" not in narrator("resume", "--json").complaint
    assert "line 1 is damaged" in narrator("resume", "--json", "--recover").complaint


def test_a_copy_that_cannot_be_written_gets_one_line_and_leaves_nothing(saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    damage_line(saved, 9)
    long = shutil.copy(saved, saved.parent.parent / ("x" * 250))
    assert "too long" in narrator("resume", "--json", "--recover", "--journal", long).complaint
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in narrator("resume", "--json", "--recover").complaint
    assert list(saved.parent.iterdir()) == [saved]
