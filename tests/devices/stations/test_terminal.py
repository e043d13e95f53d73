import os
import re
import select
import shlex
import shutil
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from tests.support.pins import wait_until

FAKE_MODERATOR = [sys.executable, str(Path(__file__).with_name("fake_moderator.py"))]
ENVIRONMENT = {"PYTHONUTF8": "1", "TERM": "xterm", "PATH": os.environ["PATH"]}
MODES = {"full": ([], "xterm"), "plain": (["plain"], "xterm"), "dumb": ([], "dumb")}
OPEN_PAGE, CLOSE_PAGE = "\x1b[?1049h", "\x1b[?1049l"


class Pty:
    def __init__(self, mode):
        arguments, term = MODES[mode]
        self.master, self.slave = os.openpty()
        self.original = termios.tcgetattr(self.slave)
        self._received = b""
        self.process = subprocess.Popen(
            [*FAKE_MODERATOR, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            env=ENVIRONMENT | {"TERM": term},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def output(self):
        while select.select([self.master], [], [], 0)[0]:
            self._received += os.read(self.master, 65536)
        return self._received.decode(errors="ignore")

    def type(self, keys):
        wait_until(lambda: "Ready." in self.output())
        os.write(self.master, keys.encode())
        wait_until(lambda: f"Key {keys[-1]}." in self.output())

    def restored(self):
        output = self.output()
        wiped = output.rfind("SECRET") < output.rfind("\x1b[2K") < output.rfind(CLOSE_PAGE)
        return wiped and termios.tcgetattr(self.slave) == self.original


@pytest.fixture
def pty(request):
    pty = Pty(getattr(request, "param", "full"))
    yield pty
    pty.process.kill()
    pty.process.wait()
    os.close(pty.master)
    os.close(pty.slave)


@pytest.mark.parametrize("pty", MODES, indirect=True)
def test_only_the_moderator_echoes_and_text_is_never_obeyed(pty):
    pty.type("q三esd")
    output = pty.output()
    assert "seven" in output and "Key 三." in output
    assert not re.search(r"(?<!Key )q|\x1b]|\a|\x1b\[2J", output)


@pytest.mark.parametrize("pty", ["plain", "dumb"], indirect=True)
def test_plain_modes_print_whole_lines(pty):
    pty.type("nd")
    assert pty.output() == "Ready.\r\nKey n. ]0;title \r\nKey d. ]0;title \r\n"


def test_the_table_is_shown_by_day_and_the_timer_runs(pty):
    pty.type("d")
    assert all(seat in pty.output() for seat in ("1 ★", "† 2 (猎人)", "» 3", "Day 1", "1:30"))
    wait_until(lambda: "1:2" in pty.output())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, "Ctrl-D"])
def test_every_ending_wipes_the_secret_and_restores_the_terminal(pty, ending):
    pty.type("ns")
    assert not pty.restored()
    if ending == "Ctrl-D":
        os.write(pty.master, b"\x04")
    else:
        pty.process.send_signal(ending)
    wait_until(lambda: pty.output() and pty.process.poll() == 0)
    assert pty.restored()


def test_suspending_gives_the_terminal_back_and_wipes_the_secret(pty):
    pty.type("ns")
    pty.process.send_signal(signal.SIGTSTP)
    wait_until(pty.restored)
    os.waitpid(pty.process.pid, os.WUNTRACED)
    pty.process.send_signal(signal.SIGCONT)
    wait_until(lambda: "Back again." in pty.output())
    pty.type("7")
    assert "SECRET" not in pty.output().rpartition(CLOSE_PAGE)[2]
    assert pty.output().count(OPEN_PAGE) == 2


def test_pipes_work_line_by_line():
    done = subprocess.run(
        FAKE_MODERATOR,
        input="\ufeff９\r\ns".encode() + b"\xff",
        capture_output=True,
        env=ENVIRONMENT,
    )
    lines = [line.removesuffix(" ]0;title ") for line in done.stdout.decode().splitlines()]
    assert lines == [
        "Ready.",
        "Key 9.",
        "Key ok.",
        "SECRET  [2J7",
        "Key s.",
        "Key \ufffd.",
        "Key ok.",
    ]
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize("alternate_screen", ["on", "off"])
@pytest.mark.parametrize("mode", MODES)
def test_scrollback_has_every_caption_and_no_secret(tmp_path, mode, alternate_screen):
    def tmux(*words):
        words = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *words]
        options = {"cwd": tmp_path, "env": ENVIRONMENT, "capture_output": True, "check": True}
        return subprocess.run(words, **options).stdout.decode()

    def everything_after(keys, caption):
        tmux("send-keys", keys)
        return wait_until(lambda: caption in (seen := tmux("capture-pane", "-pS-")) and seen)

    arguments, term = MODES[mode]
    tmux(
        "new",
        "-d",
        "-x80",
        "-y24",
        shlex.join(["env", f"TERM={term}", *FAKE_MODERATOR, *arguments]),
    )
    try:
        tmux("set", "-w", "alternate-screen", alternate_screen)
        everything_after("", "Ready.")
        everything_after("ns", "Key s.")
        wait_until(lambda: "SECRET" in tmux("capture-pane", "-p"))
        seen = everything_after("md", "Key d.")
    finally:
        tmux("kill-server")
    assert "SECRET" not in seen and "█" not in seen
    assert re.findall(r"Line (\d+)", seen) == [str(number) for number in range(40)]
