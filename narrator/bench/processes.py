"""What a process and all its descendants use, read from Linux's /proc."""

import os
import re
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

PROC = Path("/proc")
SAMPLE_SECONDS = 0.02

# Captures a mapping's identity (offset, device and inode), its resident kB and its anonymous kB.
_MAPPING = re.compile(
    r"^\w+-\w+ \S+ (\w+ \S+ \d+).*?^Rss: +(\d+).*?^Anonymous: +(\d+)", re.MULTILINE | re.DOTALL
)
_ANONYMOUS = re.compile(r"^RssAnon:\s+(\d+)", re.MULTILINE)


def process_tree(pid: int, proc: Path = PROC) -> list[Path]:
    children: dict[int, list[int]] = {}
    for folder in proc.glob("[0-9]*"):
        if fields := _status(folder):
            children.setdefault(int(fields[1]), []).append(int(folder.name))
    found = [pid]
    for member in found:
        found += children.get(member, [])
    return [proc / str(member) for member in found]


def processor_seconds(members: list[Path]) -> float:
    """Return the processes' total processor time, including that of children that have ended."""
    ticks = sum(int(count) for member in members for count in _status(member)[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def own_bytes(members: list[Path]) -> int:
    """Resident pages that no file backs."""
    return 1024 * sum(int(kb) for m in members for kb in _ANONYMOUS.findall(_read(m / "status")))


def file_bytes(members: list[Path]) -> int:
    """Resident pages of files, each mapping once. Unlike PSS, it ignores other programs."""
    largest: dict[str, int] = {}
    for member in members:
        for mapping, resident, anonymous in _MAPPING.findall(_read(member / "smaps")):
            largest[mapping] = max(largest.get(mapping, 0), int(resident) - int(anonymous))
    return 1024 * sum(largest.values())


def core_share(seconds: float) -> float:
    """The share of one core that this process and its descendants use in the next seconds."""
    members = process_tree(os.getpid())
    before, began = processor_seconds(members), time.monotonic()
    time.sleep(seconds)
    return (processor_seconds(members) - before) / (time.monotonic() - began)


class MemoryWatch:
    """Samples the bytes of this process and its descendants for as long as it is entered."""

    def __init__(self) -> None:
        self.samples: list[int] = []
        self._left = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._left.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._left.is_set():
            members = process_tree(os.getpid())
            # This is slow to read and changes little, so it is read only once a second.
            files = file_bytes(members)
            for _ in range(round(1 / SAMPLE_SECONDS)):
                self.samples.append(files + own_bytes(members))
                self._left.wait(SAMPLE_SECONDS)


def _status(folder: Path) -> list[str]:
    """The fields after the process's name."""
    return _read(folder / "stat").rpartition(")")[2].split()


def _read(file: Path) -> str:
    with suppress(OSError):  # The file is gone if the process has ended.
        return file.read_text(errors="replace")
    return ""
