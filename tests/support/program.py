"""The real program in a child process, with no sound, and with its keys on a pipe."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.phone_client import wait_until

NO_SOUND = ("--set", "speaker=none", "--set", "microphone=none")


class Program:
    def __init__(self, output, *arguments):
        self._output, self._read_to = output, 0
        with output.open("wb") as file:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "narrator", *arguments, *NO_SOUND],
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=subprocess.STDOUT,
            )

    @property
    def text(self):
        return self._output.read_text("utf-8", "replace")

    def says(self, pattern):
        """Wait for these words, after the last that were waited for."""
        search = re.compile(pattern).search
        with suppress(AssertionError):
            wait_until(lambda: search(self.text, self._read_to))
        found = search(self.text, self._read_to)
        assert found, f"no {pattern!r} in:\n{self.text}"
        self._read_to = found.end()
        return found

    def answer(self, question, keys=""):
        self.says(question)
        self.process.stdin.write(f"{keys}\n".encode())
        self.process.stdin.flush()

    def listening_ports(self):
        sockets = set()
        for descriptor in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                sockets.add(str(descriptor.readlink()))
        tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
        rows = [line.split() for table in tables for line in table.splitlines()[1:]]
        return [int(row[1][-4:], 16) for row in rows if f"socket:[{row[9]}]" in sockets]

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
