"""Number pads as named pipes. evdev really reads them; only its ioctls are faked.

pads = Pads(monkeypatch, tmp_path)   # before open_hardware
pad = pads.plug(socket=1); pad.wait_until_taken(); pad.press("07#"); pad.unplug()
"""

import errno
import os
import string
import struct
from pathlib import Path

from evdev import _input, ecodes

from narrator.devices.stations import pads as real_pads
from tests.support.pins import wait_until

NAMES = {"#": "KPENTER", "*": "KPASTERISK", **{digit: f"KP{digit}" for digit in string.digits}}
PAD_KEYS = (*NAMES.values(), "BACKSPACE", "KPDOT", "NUMLOCK")
KEYBOARD_KEYS = (*PAD_KEYS, *string.ascii_uppercase, *string.digits, "ENTER")


def code(name):
    return ecodes.ecodes[f"KEY_{name}"]


class Pad:
    def __init__(self, path, info, keys, down):
        self.path, self.info, self.keys, self.down = path, info, keys, down
        self.grabbed, self.plugged = False, True

    def wait_until_taken(self):
        wait_until(lambda: self.grabbed)

    def press(self, keys):
        for key in keys:
            self.tap(NAMES[key])

    def tap(self, name):
        self.send(name, 1)
        self.send(name, 0)

    def send(self, name, value):
        """1 is down, 2 is auto-repeat and 0 is up."""
        self._write(
            (ecodes.EV_MSC, ecodes.MSC_SCAN, 1), (ecodes.EV_KEY, code(name), value), (0, 0, 0)
        )

    def unplug(self):
        self.plugged = False
        # Renamed, not removed: the kernel gives each new device a new inode, and so must this.
        self.path = self.path.rename(self.path.with_name(f"gone{self.path.stat().st_ino}"))
        self._write((0, 0, 0))

    def _write(self, *events):
        descriptor = os.open(self.path, os.O_RDWR | os.O_NONBLOCK)
        os.write(descriptor, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))
        os.close(descriptor)


class Pads:
    def __init__(self, monkeypatch, tmp_path):
        self._folder = Path(tmp_path) / "input"
        self._folder.mkdir()
        self._by_inode = {}
        self._read_many = _input.device_read_many
        monkeypatch.setattr(real_pads, "INPUT_FOLDER", self._folder)
        monkeypatch.setattr(real_pads, "SCAN_SECONDS", 0.04)
        monkeypatch.setattr("evdev.util.is_device", lambda path, **_: True)
        for name, fake in {
            "ioctl_devinfo": lambda fd: self._pad(fd).info,
            "ioctl_capabilities": lambda fd: {ecodes.EV_KEY: [*map(code, self._pad(fd).keys)]},
            "ioctl_EVIOCG_bits": lambda fd, kind: [*map(code, self._pad(fd).down)],
            "ioctl_EVIOCGVERSION": lambda fd: 0x10001,
            "ioctl_EVIOCGEFFECTS": lambda fd: 0,
            "ioctl_EVIOCGRAB": lambda fd, on: setattr(self._pad(fd), "grabbed", bool(on)),
            "device_read_many": self._read,
        }.items():
            monkeypatch.setattr(_input, name, fake)

    def plug(
        self, socket=1, *, name="USB Device", keys=PAD_KEYS, bus=ecodes.BUS_USB, node=0, down=()
    ):
        """All pads are of one model, with no serial number."""
        draft = self._folder / "new"
        os.mkfifo(draft)
        path = next(p for n in range(99) if not (p := self._folder / f"event{n}").exists())
        info = (bus, 0x04D9, 0x1203, 1, name, f"usb-xhci-hcd.0-{socket}/input{node}", "")
        pad = self._by_inode[draft.stat().st_ino] = Pad(path, info, keys, down)
        draft.rename(path)
        return pad

    def _pad(self, descriptor):
        pad = self._by_inode[os.fstat(descriptor).st_ino]
        if not pad.plugged:
            raise OSError(errno.ENODEV, "No such device")
        return pad

    def _read(self, descriptor):
        self._pad(descriptor)
        return self._read_many(descriptor)
