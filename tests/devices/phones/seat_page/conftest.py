import pytest

from tests.support.browser import BrowserDevice

# A page on plain HTTP has no Wake Lock, except on loopback.
AS_ON_A_PHONE = """
    delete Navigator.prototype.wakeLock;
    window.vibrations = [];
    navigator.vibrate = (pattern) => vibrations.push(pattern);
    window.timesNeeded = 0;
    document.addEventListener("seat-needed", () => timesNeeded++);
"""


@pytest.fixture(scope="module")
def handset(browser):
    """Shared, since opening one takes longer than most of these tests."""
    handset = BrowserDevice(browser)
    handset.page.add_init_script(AS_ON_A_PHONE)
    return handset
