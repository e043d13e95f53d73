import os

import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the developer's settings or saved games."""
    for name in [n for n in os.environ if n.startswith("NARRATOR_") and "VOSK_MODEL" not in n]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NARRATOR_HOME", str(tmp_path / "home"))
