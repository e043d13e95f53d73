"""What the host is told on leaving a game, when the disk has room and when it has none."""

import os
import shlex
from pathlib import Path

import pytest

from narrator import launch
from narrator.saving import leaving
from narrator.saving.folder import latest_game
from narrator.saving.resuming import resume_game
from narrator.saving.session import peek
from tests.support.command import narrator, play, resume
from tests.support.saved_games import SIX, Disk, interrupted_game
from tests.support.table import Table, scripted


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture(autouse=True)
def spare(tmp_path, monkeypatch):
    (folder := tmp_path / "spare").mkdir()
    monkeypatch.setattr(leaving, "spare_folders", lambda: [tmp_path / "missing", folder])
    return folder


@pytest.fixture
def host(monkeypatch, capsys):
    """Runs the evening as the command does, and returns what is printed at the end."""

    def run(table, **options):
        def evening(*arguments):
            table.room, table.evening = arguments[0], type(table.evening)(*arguments)
            return table.evening

        monkeypatch.setattr(launch, "open_devices", lambda *_: table.devices)
        monkeypatch.setattr(launch, "Evening", evening)
        launch.host_evening(table.sources, table.room.config, table.room.script, **options)
        return capsys.readouterr().out

    return run


def ctrl_c():
    raise KeyboardInterrupt


def table_that_stops_by_day(**settings):
    return Table(scripted(), deal=SIX, **settings).on("ask.speech", ctrl_c)


def test_a_saved_game_names_the_command_that_goes_on(host, tmp_path):
    assert host(table_that_stops_by_day()) == "The game is saved. To go on, run: narrator resume\n"
    first = latest_game()
    interrupted_game()
    table = table_that_stops_by_day()
    assert host(table, resumed=resume_game(first, table.sources)).endswith("narrator resume 1\n")
    told = host(table_that_stops_by_day(), journal=tmp_path / "a b\x1b[2J")
    assert told.endswith(f"--journal '{tmp_path}/a b [2J'\n")


@pytest.mark.parametrize(
    ("language", "stage", "untrue"), [("en", "night 1", "is saved"), ("zh", "第一夜", "已保存")]
)
def test_a_full_disk_is_owned_up_to_and_the_game_rescued(
    host, disk, spare, language, stage, untrue
):
    told = host(table_that_stops_by_day(language=language).on("wolves.wake", disk.fill))
    why, partly, rescued = told.splitlines()
    assert "No space left on device" in why and untrue not in told
    assert stage in partly and peek(latest_game()).game().state.dark
    disk.empty()
    copy = Path(shlex.split(rescued)[-1])
    assert list(spare.iterdir()) == [copy] and copy.stat().st_mode & 0o077 == 0
    assert resume(copy).lines[-1]["id"] == "speech"


def test_room_that_was_made_at_the_last_moment_is_used(host, disk, spare):
    def make_room_and_stop():
        disk.empty()
        ctrl_c()

    table = Table(scripted(), deal=SIX).on("wolves.wake", disk.fill)
    assert host(table.on("ask.speech", make_room_and_stop)).startswith("The game is saved.")
    assert resume(latest_game()).lines[-1]["id"] == "speech" and not list(spare.iterdir())


def test_a_game_whose_first_record_was_never_written_promises_nothing(host, disk, spare):
    disk.fill()
    spare.rmdir()
    told = host(table_that_stops_by_day())
    assert told.endswith("None of the game can be resumed from that file.\n")
    assert "no saved game" in narrator("resume").complaint


def test_a_rescue_that_fails_leaves_no_half_of_a_file(host, disk, spare, monkeypatch):
    def fill_every_disk():
        disk.fill()
        monkeypatch.setattr(os, "fsync", lambda descriptor: disk.write(descriptor, b'{"record"'))

    told = host(table_that_stops_by_day().on("wolves.wake", fill_every_disk))
    assert "whole game" not in told and not list(spare.iterdir())


@pytest.mark.parametrize("has_room_later", [False, True])
def test_a_game_that_ended_on_a_full_disk_is_not_forgotten(host, disk, spare, has_room_later):
    table = Table(scripted(wolves_kill=4, exile_vote=5), deal=SIX).on("wolves.wake", disk.fill)
    if has_room_later:
        table.on("setup.after", lambda: (disk.empty(), ctrl_c()))
    told = host(table)
    assert ("could not be saved" in told) is not has_room_later
    assert "To go on, run" not in told
    assert peek(next(spare.iterdir(), latest_game())).is_over


def test_a_file_that_was_deleted_meanwhile_is_not_called_saved(host, spare):
    told = host(table_that_stops_by_day().on("wolves.wake", lambda: latest_game().unlink()))
    assert "moved or deleted" in told
    assert resume(next(spare.iterdir())).lines[-1]["id"] == "speech"


def test_a_practice_night_is_not_called_saved(host):
    table = Table(scripted(), deal=SIX).on("setup.ready", "0#").on("menu.list", "1#")
    assert host(table.on("practice.offer", "1#").on("wolves.wake", ctrl_c)) == ""
    assert "practice.begins" in table.said


def test_a_program_is_told_on_standard_error(disk, spare):
    disk.fill()
    ran = play(typed=["6", "quit"])
    assert ran.status == 0 and ran.of_type("refused")
    assert "could not be saved" in ran.err and "None of the game" in ran.err
    assert resume(next(spare.iterdir())).lines[-1] == ran.lines[-1]
