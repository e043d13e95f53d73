"""USB and wireless number pads, read through evdev.

Many pads describe themselves as full keyboards. One that might be either is left alone if
somebody may be typing on this machine, and otherwise is let go as soon as it types a letter.
"""

import os
import re
import select
import string
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from narrator.common.keys import CLEAR, OK
from narrator.devices.stations.driver import Driver
from narrator.devices.stations.held import HeldKeys
from narrator.table.events import Fault, Key, Mended, Post

INPUT_FOLDER = Path("/dev/input")
LOOK_SECONDS = 0.5

_WITHOUT_NUMLOCK = (
    "INSERT",
    "END",
    "DOWN",
    "PAGEDOWN",
    "LEFT",
    "KP5",
    "RIGHT",
    "HOME",
    "UP",
    "PAGEUP",
)
_KEYS = {
    **{prefix + digit: digit for prefix in ("", "KP") for digit in string.digits},
    **dict(zip(_WITHOUT_NUMLOCK, string.digits, strict=True)),
    **dict.fromkeys(["KPENTER", "ENTER"], OK),
    **dict.fromkeys(["BACKSPACE", "KPASTERISK", "KPDOT", "DELETE"], CLEAR),
}
_CALLED_A_PAD = re.compile(r"(key|num|number|ten)[ -]?pad|numeric|ten[ -]?key\b", re.IGNORECASE)
_RELEASED, _PRESSED = 0, 1  # 2 is auto-repeat


class _Place(NamedTuple):
    model: str
    socket: str


@dataclass(eq=False)
class _Node:
    """One device file. A pad may have several."""

    device: Any
    place: _Place
    down: set[int] = field(default_factory=set)


class NumberPads(Driver):
    part = "number_pad"

    def __init__(self, post: Post, held: HeldKeys) -> None:
        super().__init__(post)
        self._held = held
        self._nodes: dict[int, _Node] = {}  # by file descriptor
        self._judged: set[tuple[str, int]] = set()  # path and inode: paths are used again
        self._stations: dict[_Place, str] = {}
        self._unplugged: list[_Place] = []
        self._next_look = 0.0

    @property
    def count(self) -> int:
        return len({node.place for node in self._nodes.copy().values()})

    def _connect(self) -> None:
        import evdev

        if any(INPUT_FOLDER.glob("event*")) and not evdev.list_devices(str(INPUT_FOLDER)):
            raise PermissionError(f"no permission to read {INPUT_FOLDER}")
        self._look()

    def _serve(self) -> None:
        ready, _, _ = select.select(list(self._nodes), [], [], LOOK_SECONDS / 2)
        for node in [self._nodes[descriptor] for descriptor in ready]:
            self._read(node)
        for node in self._nodes.values():
            self._held.report(node, node.down)
        if time.monotonic() >= self._next_look:
            self._look()

    def _disconnect(self) -> None:
        self._judged.clear()
        for node in list(self._nodes.values()):
            self._drop(node)

    def _look(self) -> None:
        import evdev

        self._next_look = time.monotonic() + LOOK_SECONDS
        judged = set()
        for path in sorted(INPUT_FOLDER.glob("event*")):
            # Just plugged in, it may not be readable yet: the next look tries again.
            with suppress(OSError):
                identity = (str(path), path.stat().st_ino)
                if identity not in self._judged:
                    self._consider(evdev.InputDevice(str(path)))
                judged.add(identity)
        self._judged = judged

    def _consider(self, device: Any) -> None:
        if not _may_be_taken(device):
            device.close()
            return
        device.grab()  # or a night's digits would also be typed at the login prompt
        node = _Node(device, _place(device), set(device.active_keys()) & _keys().keys())
        back = self._name_station(node.place)
        self._nodes[device.fd] = node
        self._held.report(node, node.down)
        if back:
            self._post(Mended(self.part))

    def _name_station(self, place: _Place) -> bool:
        """Returns whether this is a pad that had been unplugged."""
        if place in self._unplugged:
            self._unplugged.remove(place)
            return True
        if place in self._stations:
            return False
        alike = [old for old in self._unplugged if old.model == place.model]
        if len(alike) == 1:  # it can only be that one, in another socket
            self._unplugged.remove(alike[0])
            self._stations[place] = self._stations.pop(alike[0])
            return True
        station = f"pad:{place.model}@{place.socket}"
        while station in self._stations.values():  # a pad that has moved took this name along
            station += "+"
        self._stations[place] = station
        return False

    def _read(self, node: _Node) -> None:
        from evdev.ecodes import EV_KEY

        try:
            events = [event for event in node.device.read() if event.type == EV_KEY]
        except BlockingIOError:
            return
        except OSError:
            self._lose(node)
            return
        for event in events:
            if event.code in _letters() and not _CALLED_A_PAD.search(node.device.name):
                self._drop(node)
                return
            if event.value == _RELEASED:
                node.down.discard(event.code)
            elif event.value == _PRESSED and event.code in _keys():
                node.down.add(event.code)
                self._post(Key(self._stations[node.place], _keys()[event.code]))

    def _lose(self, node: _Node) -> None:
        self._drop(node)
        if all(other.place != node.place for other in self._nodes.values()):
            self._unplugged.append(node.place)
            self._post(Fault(self.part, "a number pad was unplugged"))

    def _drop(self, node: _Node) -> None:
        del self._nodes[node.device.fd]
        self._held.report(node, ())
        with suppress(OSError):
            node.device.ungrab()
        node.device.close()


def _code(name: str) -> int:
    from evdev.ecodes import ecodes

    return int(ecodes[f"KEY_{name}"])


@cache
def _keys() -> dict[int, str]:
    return {_code(name): key for name, key in _KEYS.items()}


@cache
def _letters() -> frozenset[int]:
    return frozenset(map(_code, string.ascii_uppercase))


def _may_be_taken(device: Any) -> bool:
    from evdev.ecodes import BUS_BLUETOOTH, BUS_USB, EV_KEY

    codes = set(device.capabilities().get(EV_KEY, ()))
    has_digits = any({_code(row + n) for n in string.digits} <= codes for row in ("", "KP"))
    if not has_digits or device.info.bustype not in (BUS_USB, BUS_BLUETOOTH):
        return False
    surely_a_pad = not _letters() <= codes or (
        _CALLED_A_PAD.search(device.name) and "keyboard" not in device.name.casefold()
    )
    return bool(surely_a_pad) or not _somebody_may_type_here()


def _somebody_may_type_here() -> bool:
    on_a_desktop = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    at_a_terminal = any(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return (on_a_desktop or at_a_terminal) and "SSH_CONNECTION" not in os.environ


def _place(device: Any) -> _Place:
    """Cheap pads share a serial number, so the socket is what tells two of them apart."""
    serial = "".join(filter(str.isalnum, device.uniq))
    model = f"{device.info.vendor:04x}:{device.info.product:04x}:{serial}".rstrip(":")
    return _Place(model, re.sub(r"/input\d+", "", device.phys))
