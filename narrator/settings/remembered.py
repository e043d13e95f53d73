"""What was changed from the menu, and whether the settings file has been changed since.

No date is compared, since a Pi's clock stands still while it is off. Instead, what the file said of
a setting is noted when the menu changes it. The notes have a file of their own, because earlier
releases discard a `remembered.json` that holds anything but settings.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from narrator.common import paths
from narrator.common.errors import UserError
from narrator.common.files import read_text, write_whole
from narrator.common.text import plain

_VALUES, _NOTES = "remembered.json", "remembered-over.json"
_OFFERS = "remembered-offers.json"


class SettingsFile(NamedTuple):
    path: Path | None
    values: Mapping[str, object]

    def note_on(self, key: str) -> dict[str, str | None]:
        return {
            "file": str(self.path.resolve()) if self.path else None,
            "said": plain(str(self.values[key])) if key in self.values else None,
        }


def remembered_values() -> dict[str, object]:
    """They have not been checked against the schema."""
    return _read(_VALUES)


def save_changes(
    earlier: Mapping[str, object], changes: Mapping[str, object], file: SettingsFile
) -> None:
    _write(_NOTES, _read(_NOTES) | {key: file.note_on(key) for key in changes})
    _write(_VALUES, {**earlier, **changes})


def still_in_force(values: Mapping[str, object], file: SettingsFile) -> dict[str, object]:
    """The remembered values, without those for which the file now says something new."""
    notes = {key: note for key, note in _read(_NOTES).items() if isinstance(note, dict)}
    now = {key: file.note_on(key) for key in values}
    if now.keys() - notes.keys():  # Earlier releases kept no notes, so theirs start today.
        _write(_NOTES, notes := now | notes)
    beaten = {key for key in values if now[key]["said"] not in (None, notes[key].get("said"))}
    # An edit ends the menu's value for good, or it would return if the edit were taken back.
    # Another file only sets it aside.
    if edited := {key for key in beaten if now[key]["file"] == notes[key].get("file")}:
        _write(_VALUES, {key: value for key, value in values.items() if key not in edited})
    return {key: value for key, value in values.items() if key not in beaten}


def club_answer() -> bool | None:
    """Whether the table took the club rules, or None if it has never been offered them."""
    answer = _read(_OFFERS).get("club")
    return answer if isinstance(answer, bool) else None


def remember_club_answer(is_wanted: bool) -> None:
    """It is no setting, since it must reach neither an earlier release nor a scripted game."""
    _write(_OFFERS, _read(_OFFERS) | {"club": is_wanted})


def _read(name: str) -> dict[str, Any]:
    """A damaged file is ignored, since nobody edits it by hand."""
    try:
        values = json.loads(read_text(paths.home() / name))
    except (UserError, ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}


def _write(name: str, values: Mapping[str, object]) -> None:
    """A full disk costs only the remembering."""
    with suppress(OSError):
        write_whole(paths.home() / name, json.dumps(values).encode())
