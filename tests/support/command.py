"""Running `narrator` as a user does, in this process or in its own."""

import io
import json
import subprocess
import sys
from dataclasses import dataclass
from unittest.mock import patch

from narrator.cli import main

DEAL = "werewolf,werewolf,seer,witch,hunter,villager,villager,villager,villager"


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def of_type(self, kind):
        return [line for line in self.lines if line["type"] == kind]

    @property
    def complaint(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


def narrator(*arguments, typed=()):
    raw = b"".join((t if isinstance(t, bytes) else t.encode()) + b"\n" for t in typed)
    stdin, out, err = (io.TextIOWrapper(io.BytesIO(b), "utf-8") for b in (raw, b"", b""))
    argv, status = ["narrator", *map(str, arguments)], 0
    with patch.multiple(sys, argv=argv, stdin=stdin, stdout=out, stderr=err):
        try:
            main()
        except SystemExit as ended:
            status = ended.code or 0
    out.flush()
    err.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def play(*arguments, typed=()):
    return narrator("play", "--json", "--deal", DEAL, "--seed", 1, *arguments, typed=typed)


def resume(journal, typed=()):
    return narrator("resume", "--json", "--journal", journal, typed=typed)


def start(*arguments, **options):
    command = [sys.executable, "-m", "narrator", *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", **options)


def next_ask(process, answer=None):
    if answer:
        process.stdin.write(answer + "\n")
        process.stdin.flush()
    return next(line for line in map(json.loads, process.stdout) if line["type"] == "ask")
