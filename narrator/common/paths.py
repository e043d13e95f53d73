"""Where shipped data, downloads and the user's own files live."""

import os
from pathlib import Path

from narrator.common.errors import UserError
from narrator.common.files import check_folder

_PACKAGE = Path(__file__).parents[1]
_IN_WHEEL = (_PACKAGE / "data").is_dir()


def shipped(folder: str) -> Path:
    """`scripts`, `voices` or `models`, from the checkout or from inside the wheel."""
    return (_PACKAGE / "data" if _IN_WHEEL else _PACKAGE.parent) / folder


def home() -> Path:
    """The user's data folder: saved games, remembered settings and the speech cache."""
    if chosen := os.environ.get("NARRATOR_HOME"):
        return expanded(chosen)
    import platformdirs

    return platformdirs.user_data_path("narrator", appauthor=False)


def check_home(inner: str = "") -> None:
    """Raises UserError if the data folder, or the folder named `inner` in it, cannot be read."""
    try:
        check_folder(home())
        check_folder(home() / inner)
    except UserError as error:
        raise UserError(f"{error}; mend it, or set NARRATOR_HOME to another data folder") from None


def expanded(path: str | Path) -> Path:
    """As a shell does it. `Path.expanduser` raises an error for an unknown user's "~name"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def downloads() -> Path:
    """Where models are kept."""
    return home() / "models" if _IN_WHEEL else shipped("models")
