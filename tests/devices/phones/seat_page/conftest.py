import pytest

from narrator.table.events import Seated
from tests.support.browser import PHONE, BrowserDevice, chromium

# A page on plain HTTP has no Wake Lock, except on loopback.
AS_ON_A_PHONE = """
    delete Navigator.prototype.wakeLock;
    window.vibrations = [];
    navigator.vibrate = (pattern) => vibrations.push(pattern);
    window.timesNeeded = 0;
    document.addEventListener("seat-needed", () => timesNeeded++);
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def handset(browser):
    """Shared, since opening one takes longer than most of these tests."""
    handset = BrowserDevice(browser)
    handset.page.add_init_script(AS_ON_A_PHONE)
    return handset


@pytest.fixture
def phone(handset, box):
    """It is in seat 3."""
    handset.page.set_viewport_size(PHONE)
    handset.join(box.phones.address, box.phones.room_code, 3)
    assert box.next_event() == Seated(3)
    yield handset
    assert handset.reset() == []
