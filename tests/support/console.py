"""The real program, as a child process in a pseudo-terminal."""

import os
import re
import subprocess
import sys
import termios
import threading
from contextlib import suppress

from tests.support.lines import pattern
from tests.support.soundcard import wait_until

ROWS, COLUMNS = 30, 250  # no caption wraps
PAGE = re.compile(r"\x1b\[\?1049h.*?(?:\x1b\[\?1049l|\Z)", re.DOTALL)  # the alternate screen
CONTROL = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|\x1b[=>]")
# As a shell does it: the terminal becomes the program's own, so that Ctrl-C is a signal.
LAUNCHER = """
import fcntl, signal, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGINT, signal.default_int_handler)
from narrator.table.night import station
from narrator.table.room import announcer
station.READ_SECONDS = {read_seconds}
announcer.reading_seconds = lambda line: 0
from narrator.cli import main
main()
"""


class TerminalSession:
    """`read_seconds` shortens the time for which a secret stays on screen. Nobody reads aloud."""

    def __init__(self, *arguments, env=os.environ, read_seconds=0.1, **settings):
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._slave, (ROWS, COLUMNS))
        self._modes = termios.tcgetattr(self._master)
        self._received, self._read_to = bytearray(), 0
        self.process = subprocess.Popen(
            [sys.executable, "-c", LAUNCHER.format(read_seconds=read_seconds), *arguments]
            + [f"--set={key}={value}" for key, value in settings.items()],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**env, "TERM": "xterm", "PYTHONUTF8": "1"},
            start_new_session=True,
        )
        os.close(self._slave)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.kill()
        os.close(self._master)
        if failure:
            print(*filter(re.compile("[a-z][.?!]").search, self.text.splitlines()), sep="\n")

    def _read(self):
        with suppress(OSError):  # the program has ended
            while block := os.read(self._master, 65536):
                self._received += block

    @property
    def raw(self):
        return self._received.decode(errors="ignore")

    @property
    def text(self):
        """All that has been written, secrets too."""
        return CONTROL.sub("\n", self.raw)

    @property
    def scrollback(self):
        """All that was written outside the page of secrets."""
        return re.sub(r"[\r\n]+", "\n", CONTROL.sub("", PAGE.sub("\n", self.raw)))

    @property
    def is_restored(self):
        on_page = self.raw.rfind("\x1b[?1049h") > self.raw.rfind("\x1b[?1049l")
        return termios.tcgetattr(self._master) == self._modes and not on_page

    def times_said(self, line):
        return len(pattern(line).findall(self.scrollback))

    def upcoming(self, *lines, table="public"):
        """Read on to the first of these lines, if one has come: its id and its text."""
        text = self.text
        matches = {line: pattern(line, table).search(text, self._read_to) for line in lines}
        found = {line: match for line, match in matches.items() if match}
        if not found:
            return None
        line = min(found, key=lambda line: found[line].start())
        self._read_to = found[line].end()
        return line, found[line][0]

    def expect(self, line, table="public"):
        return wait_until(lambda: self.upcoming(line, table=table), line)[1]

    def secret(self, line):
        return self.expect(line, "private")

    def type(self, keys):
        os.write(self._master, keys.encode())

    def answer(self, line, keys=""):
        text = self.expect(line)
        self.type(f"{keys}\r")
        return text

    def take_roles(self, names=()):
        """The deal, by default for six: each seat's role, as its screen showed it."""
        roles = {}
        for seat in range(1, (len(names) or 6) + 1):
            call = f"{names[seat - 1]}, seat {seat}." if names else f"Player {seat}."
            wait_until(lambda c=call: f"\n{c}" in self.text[self._read_to :], call)
            self._read_to = self.text.rindex(f"\n{call}")  # The last role may have been redrawn.
            self.type(f"{seat}\r")
            roles[seat] = re.search("Werewolf|Villager|Seer", self.secret("role"))[0].lower()
        return roles

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        status = self.process.wait(60)
        self._reader.join()
        return status
