"""The script that the settings choose."""

from narrator.script.names import Names
from narrator.script.pack import load_script
from narrator.script.wording import Script
from narrator.settings.schema import Config


def script_for(config: Config) -> Script:
    script = load_script(chosen_language(config), config.pack, config.definitions)
    return script.with_names(Names.read(config.names))


def chosen_language(config: Config) -> str | None:
    """None if nobody named one, so that a pack may bring its own."""
    return config.language if "language" in config.model_fields_set else None
