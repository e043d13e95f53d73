"""What the host said on the command line, kept so that it can be laid over a saved game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from narrator.common.errors import UserError
from narrator.script.wording import Script
from narrator.settings.dealer import with_names_counted
from narrator.settings.language import script_for
from narrator.settings.layers import Layer, load_config
from narrator.settings.own_roles import Definitions
from narrator.settings.schema import Config


class SavedGameSettings(NamedTuple):
    config: Config
    script: Script
    pack_is_lost: bool  # The game's script pack could not be loaded, so it goes on without.


@dataclass(frozen=True)
class SettingSources:
    flags: Layer = field(default_factory=dict)
    file: Path | None = None

    def for_new_game(self) -> Config:
        """Names say how many play, unless something else does."""
        config = load_config(self.flags, self.file)
        return with_names_counted(config) if config.names else config

    def for_saved_game(
        self, saved: Mapping[str, object], roles: Definitions = ()
    ) -> SavedGameSettings:
        """A pack that has moved or broken must not cost the table its game.

        The saved language is given up too if only that pack knew it. The game's own `roles` take
        the place of whatever the files now say of them.
        """
        if "pack" not in saved:
            return self._load(saved, roles, left_out=())
        with suppress(UserError):
            return self._load(saved, roles, left_out=())
        with suppress(UserError):
            return self._load(saved, roles, left_out=("pack",))
        return self._load(saved, roles, left_out=("pack", "language"))

    def _load(
        self, saved: Mapping[str, object], roles: Definitions, left_out: tuple[str, ...]
    ) -> SavedGameSettings:
        kept = {key: value for key, value in saved.items() if key not in left_out}
        kept.setdefault("names", ())  # The file's names may be other people's than this game's.
        config = load_config(self.flags, self.file, kept, roles)
        return SavedGameSettings(config, script_for(config), pack_is_lost=bool(left_out))
