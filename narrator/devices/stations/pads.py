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
from narrator.devices.stations.hardware_driver import HardwareDriver
from narrator.devices.stations.held_keys import HeldKeys
from narrator.table.events import Fault, Key, Mended, Post

INPUT_FOLDER = Path("/dev/input")
SCAN_SECONDS = 0.5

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
_RELEASED, _PRESSED = 0, 1  # These are evdev's key values. Auto-repeat, which is 2, is ignored.


class _PadId(NamedTuple):
    model: str
    socket: str


@dataclass(eq=False)
class _DeviceFile:
    """One device file. A pad may have several."""

    device: Any
    pad_id: _PadId
    down: set[int] = field(default_factory=set)


class NumberPads(HardwareDriver):
    part = "number_pad"

    def __init__(self, post: Post, held: HeldKeys) -> None:
        super().__init__(post)
        self._held = held
        self._files: dict[int, _DeviceFile] = {}  # The key is the file descriptor.
        # A device is known by its path and inode, since paths are reused.
        self._seen: set[tuple[str, int]] = set()
        self._stations: dict[_PadId, str] = {}
        self._unplugged: list[_PadId] = []
        self._next_scan = 0.0

    @property
    def count(self) -> int:
        return len({file.pad_id for file in self._files.copy().values()})

    @property
    def plugged(self) -> set[str]:
        """The station names of the pads that are there now."""
        pads = {file.pad_id for file in self._files.copy().values()}
        return {station for pad, station in self._stations.copy().items() if pad in pads}

    def _connect(self) -> None:
        import evdev

        if any(INPUT_FOLDER.glob("event*")) and not evdev.list_devices(str(INPUT_FOLDER)):
            raise PermissionError(f"no permission to read {INPUT_FOLDER}")
        self._scan()

    def _serve(self) -> None:
        ready, _, _ = select.select(list(self._files), [], [], SCAN_SECONDS / 2)
        for file in [self._files[descriptor] for descriptor in ready]:
            self._read(file)
        for file in self._files.values():
            self._held.report(file, file.down)
        if time.monotonic() >= self._next_scan:
            self._scan()

    def _disconnect(self) -> None:
        self._seen.clear()
        for file in list(self._files.values()):
            self._drop(file)

    def _scan(self) -> None:
        import evdev

        self._next_scan = time.monotonic() + SCAN_SECONDS
        seen = set()
        for path in sorted(INPUT_FOLDER.glob("event*")):
            # A device that was just plugged in may not be readable yet. The next scan tries again.
            with suppress(OSError):
                identity = (str(path), path.stat().st_ino)
                if identity not in self._seen:
                    self._grab_if_pad(evdev.InputDevice(str(path)))
                seen.add(identity)
        self._seen = seen

    def _grab_if_pad(self, device: Any) -> None:
        if not _may_be_taken(device):
            device.close()
            return
        # Take the pad exclusively, or secret night digits would also reach the login prompt.
        device.grab()
        file = _DeviceFile(device, _pad_id(device), set(device.active_keys()) & _keys().keys())
        back = self._name_station(file.pad_id)
        self._files[device.fd] = file
        self._held.report(file, file.down)
        if back:
            self._post(Mended(self.part))

    def _name_station(self, pad_id: _PadId) -> bool:
        """Give the pad a station name, and return whether it is an unplugged pad come back."""
        if pad_id in self._unplugged:
            self._unplugged.remove(pad_id)
            return True
        if pad_id in self._stations:
            return False
        alike = [old for old in self._unplugged if old.model == pad_id.model]
        # If just one pad of this model is missing, assume that it has moved to this socket.
        if len(alike) == 1:
            self._unplugged.remove(alike[0])
            self._stations[pad_id] = self._stations.pop(alike[0])
            return True
        station = f"pad:{pad_id.model}@{pad_id.socket}"
        # A pad that moved away from this socket keeps its name, so the new one needs another.
        while station in self._stations.values():
            station += "+"
        self._stations[pad_id] = station
        return False

    def _read(self, file: _DeviceFile) -> None:
        from evdev.ecodes import EV_KEY

        try:
            events = [event for event in file.device.read() if event.type == EV_KEY]
        except BlockingIOError:
            return
        except OSError:
            self._lose(file)
            return
        for event in events:
            if event.code in _letters() and not _CALLED_A_PAD.search(file.device.name):
                self._drop(file)
                return
            if event.value == _RELEASED:
                file.down.discard(event.code)
            elif event.value == _PRESSED and event.code in _keys():
                file.down.add(event.code)
                self._post(Key(self._stations[file.pad_id], _keys()[event.code]))

    def _lose(self, file: _DeviceFile) -> None:
        self._drop(file)
        if all(other.pad_id != file.pad_id for other in self._files.values()):
            self._unplugged.append(file.pad_id)
            self._post(Fault(self.part, "a number pad was unplugged"))

    def _drop(self, file: _DeviceFile) -> None:
        del self._files[file.device.fd]
        self._held.report(file, ())
        with suppress(OSError):
            file.device.ungrab()
        file.device.close()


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


def _pad_id(device: Any) -> _PadId:
    """Cheap pads share a serial number, so the socket is what tells two of them apart."""
    serial = "".join(filter(str.isalnum, device.uniq))
    model = f"{device.info.vendor:04x}:{device.info.product:04x}:{serial}".rstrip(":")
    return _PadId(model, re.sub(r"/input\d+", "", device.phys))
