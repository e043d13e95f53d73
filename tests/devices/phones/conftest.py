from contextlib import closing

import pytest

from narrator.devices.phones import limits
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
