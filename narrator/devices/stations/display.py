"""A small I²C display as a private output."""

from contextlib import ExitStack

from narrator.devices.stations.hardware_driver import HardwareDriver
from narrator.devices.stations.private_lines import PrivateLines
from narrator.script.lines import PrivateLine
from narrator.settings.hardware import HardwareSettings
from narrator.table.events import Post
from narrator.table.ports import Medium

_CHECK_SECONDS = 0.25
_NO_OPERATION = 0xE3  # This command is the same on the SSD1306 and the SH1106.


class Display(HardwareDriver):
    part = "display"
    medium: Medium = "screen"

    def __init__(self, post: Post, settings: HardwareSettings) -> None:
        super().__init__(post)
        self._settings = settings
        self._opened = ExitStack()
        self._private_lines = PrivateLines()

    def show(self, line: PrivateLine) -> None:
        self._private_lines = self._private_lines.with_line(line)
        self._wake.set()

    def clear(self) -> None:
        self._private_lines = PrivateLines()
        self._wake.set()

    def _connect(self) -> None:
        from luma.core.interface.serial import i2c
        from luma.oled import device

        bus = i2c(port=self._settings.display_bus, address=self._settings.display_address)
        self._opened.callback(bus.cleanup)
        # Check that the display answers first, because luma never frees a device object.
        bus.command(_NO_OPERATION)
        self._device = getattr(device, self._settings.display)(bus)
        self._opened.callback(self._device.cleanup)
        self._draw()

    def _serve(self) -> None:
        self._wake.wait(_CHECK_SECONDS)
        self._wake.clear()
        if self._private_lines != self._drawn:
            self._draw()
        else:
            # Keep checking, so that a lost display is noticed as soon on a decoy turn as on a real
            # one. Otherwise the time of the fault would tell them apart.
            self._device.command(_NO_OPERATION)

    def _disconnect(self) -> None:
        self._opened.close()

    def _draw(self) -> None:
        from narrator.devices.stations.picture import picture

        self._drawn = self._private_lines
        self._device.display(picture(self._drawn))
