import pytest

from narrator.devices.hearing.model import SpeechModel
from narrator.script.pack import load_script
from tests.support.models import vosk_model


@pytest.fixture(scope="session")
def hearing_home(tmp_path_factory):
    return tmp_path_factory.mktemp("hearing")


@pytest.fixture(autouse=True)
def one_home(own_home, hearing_home, monkeypatch):
    """So that the model is tried once, and not in every test."""
    monkeypatch.setenv("NARRATOR_HOME", str(hearing_home))


@pytest.fixture(scope="session")
def model(hearing_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NARRATOR_HOME", str(hearing_home))
        return SpeechModel(vosk_model())


@pytest.fixture(scope="session")
def phrases():
    return load_script("en").phrases
