from contextlib import closing

import pytest

from tests.support.phone_client import Box


@pytest.fixture
def keys(tmp_path):
    return tmp_path / "phones.json"


@pytest.fixture
def box(keys):
    with closing(Box(keys)) as box:
        yield box
