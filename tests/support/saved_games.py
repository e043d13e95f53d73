"""Saved games in the states that tests need: finished, interrupted and damaged."""

import errno
import os

from narrator.saving.folder import latest_game
from tests.support.table import Table, scripted

# These answer the first questions of the game that `tests.support.command.play` starts.
ANSWERS = ("6", "no", "pass", "1", "done", "3 7", "done", "done", "pass", "3", "3", "7")
SIX = "werewolf,werewolf,seer,villager,villager,villager"
NAMES = "Anna,Boris,Cleo,David,Emily,Farid"
TEXT_ONLY = {"speaker": "none", "microphone": "none"}


class Disk:
    """Journals are written with `os.write`, and rescued games are not."""

    def __init__(self, monkeypatch):
        self.is_full, self._write = False, os.write
        monkeypatch.setattr(os, "write", self.write)

    def write(self, descriptor, content):
        if self.is_full and b'{"record"' in content:
            raise OSError(errno.ENOSPC, "No space left on device")
        return self._write(descriptor, content)

    def fill(self):
        self.is_full = True

    def empty(self):
        self.is_full = False


def finished_game(**settings):
    Table(scripted(wolves_kill=4, exile_vote=5), deal=SIX, **settings).play()
    return latest_game()


def interrupted_game(at="ask.speech", **settings):
    deck = {} if "players" in settings else {"deal": SIX}
    Table(scripted(), **deck, **settings).until(at).play()
    return latest_game()


def line_of_answer(path, answers_before):
    lines = enumerate(path.read_bytes().splitlines(), 1)
    return [number for number, line in lines if b'"record": "answer"' in line][answers_before]


def damage_line(path, number):
    """Returns what the file then holds."""
    lines = path.read_bytes().splitlines(keepends=True)
    lines[number - 1] = lines[number - 1].replace(b"record", b"recorb")
    path.write_bytes(damaged := b"".join(lines))
    return damaged
