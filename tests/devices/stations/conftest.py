import pytest

from narrator.devices.stations import hardware_driver
from narrator.devices.stations.hardware import open_hardware
from narrator.table.events import Key
from tests.support.pins import wait_until


class HardwareUnderTest:
    """The hardware, and all that it has posted."""

    def __init__(self):
        self.events, self.hardware = [], None

    def open(self, settings):
        self.hardware = open_hardware(self.events.append, settings)
        return self.hardware

    def keys(self, count):
        def pressed():
            return [event.key for event in self.events if isinstance(event, Key)]

        wait_until(lambda: len(pressed()) >= count)
        return pressed()

    def news(self, count):
        """Faults and mendings, as ("Fault", "motor")."""

        def posted():
            return [(type(e).__name__, e.part) for e in self.events if not isinstance(e, Key)]

        wait_until(lambda: len(posted()) >= count)
        return posted()


@pytest.fixture
def box(monkeypatch):
    monkeypatch.setattr(hardware_driver, "RETRY_SECONDS", 0.02)
    box = HardwareUnderTest()
    yield box
    if box.hardware:
        box.hardware.close()
