from contextlib import closing

import pytest

from narrator.devices.phones import limits
from narrator.table.events import Seated
from tests.support.browser import PHONE, chromium
from tests.support.phone_client import PhoneServer


@pytest.fixture
def credentials_file(tmp_path):
    return tmp_path / "phones.json"


@pytest.fixture
def box(credentials_file):
    with closing(PhoneServer(credentials_file)) as box:
        yield box


@pytest.fixture
def bare_box(credentials_file, monkeypatch):
    """For the real moderator. A simulated evening passes in a second, which looks like a flood."""
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(100_000, 1))
    with closing(PhoneServer(credentials_file, players=0)) as box:
        yield box


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(handset, box):
    """The test module's `handset`, in seat 3."""
    handset.page.set_viewport_size(PHONE)
    handset.join(box.phones.address, box.phones.room_code, 3)
    assert box.next_event() == Seated(3)
    yield handset
    assert handset.reset() == []
