"""Going on from the last good line of a damaged journal, in a copy beside it.

The copy is named after the original's content. So the original leads to its copy without being
touched, and another game that later takes the original's name does not.
"""

from contextlib import suppress
from pathlib import Path

from narrator.common.errors import UserError
from narrator.common.files import write_whole
from narrator.saving.checksums import encode
from narrator.saving.folder import RECOVERED
from narrator.saving.journal import Damaged, sync_folder
from narrator.saving.records import saved_from


def recovered_copy(damage: Damaged) -> Path:
    """The copy in which the game has gone on. Raises the damage again if there is none."""
    if damage.records:
        saved_from(damage.path, damage.records)  # A newer narrator's game is refused as that.
        with suppress(OSError):  # The copy's name may be too long to exist.
            if (copy := _copy_path(damage)).is_file():
                return copy
    raise damage


def recover(damage: Damaged) -> Path:
    copy = _copy_path(damage)
    try:
        write_whole(copy, encode(damage.records)[0])
    except OSError as error:
        raise UserError(f"{damage.path}: no copy can be made beside it: {error.strerror}") from None
    sync_folder(copy.parent)
    return copy


def _copy_path(damage: Damaged) -> Path:
    return damage.path.with_stem(f"{damage.path.stem}{RECOVERED}{damage.fingerprint:08x}")
