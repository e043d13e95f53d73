from contextlib import closing

import pytest

from narrator.devices.phones import limits
from tests.support.phone_client import Box


@pytest.fixture
def keys(tmp_path):
    return tmp_path / "phones.json"


@pytest.fixture
def box(keys):
    with closing(Box(keys)) as box:
        yield box


@pytest.fixture
def bare_box(keys, monkeypatch):
    """For the real moderator. A simulated evening passes in a second, which looks like a flood."""
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(100_000, 1))
    with closing(Box(keys, players=0)) as box:
        yield box
