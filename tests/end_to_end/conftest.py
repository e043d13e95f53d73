import pytest

from tests.support.soundcard import SoundCard


@pytest.fixture
def card():
    with SoundCard(echo=True) as card:
        yield card


@pytest.fixture
def box(monkeypatch, tmp_path, card):
    from tests.support.box import Box  # it needs the box's own libraries

    box = Box(monkeypatch, tmp_path, card)
    yield box
    box.close()
