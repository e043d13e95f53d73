"""Where shipped data, downloads and the user's own files live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IN_WHEEL = (_PACKAGE / "data").is_dir()


def shipped(folder: str) -> Path:
    """`scripts`, `voices` or `models`, from the checkout or from inside the wheel."""
    return (_PACKAGE / "data" if _IN_WHEEL else _PACKAGE.parent) / folder


def home() -> Path:
    """The user's data folder: saved games, remembered settings and the speech cache."""
    if chosen := os.environ.get("NARRATOR_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("narrator", appauthor=False)


def downloads() -> Path:
    """Where models are kept."""
    return home() / "models" if _IN_WHEEL else shipped("models")
