import pytest

from narrator.devices.hearing.model import SpeechModel
from narrator.script.listening import grammar_for
from narrator.script.pack import load_script
from narrator.script.sample_questions import sample_questions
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


@pytest.fixture(scope="session")
def script():
    return load_script("en")


@pytest.fixture(scope="session")
def question(script):
    """Gives the grammar of a question, by the name that `narrator hear` takes."""
    return lambda name, players=12: grammar_for(script, sample_questions(players)[name])
