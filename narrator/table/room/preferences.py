"""The settings and the script that are in force, and passing a change on to the devices."""

from collections.abc import Mapping

from narrator.game.rules import Value
from narrator.script.names import Names
from narrator.script.wording import Script
from narrator.settings.language import script_for
from narrator.settings.layers import changed, remember
from narrator.settings.schema import Config
from narrator.table.devices import Devices

_MOST_LEAD = 3  # A table that changes its way of answering is noticed after a few answers.


class Preferences:
    def __init__(self, devices: Devices, config: Config, script: Script) -> None:
        self._devices, self.config, self.script = devices, config, script
        self._hints_given: set[str] = set()
        self._borrowed: set[str] = set()  # These settings came with the deck, and go with it.
        self._aloud_lead = 0  # This many more answers were spoken than keyed.
        self.adjust_sound()
        devices.names = lambda: self.script.names

    def change(self, **settings: object) -> None:
        """Change settings for this evening only."""
        self.config = changed(self.config, **settings)
        self._borrowed -= {*settings, *(self.config.house if "house" in settings else ())}
        if "names" in settings:
            self.script = self.script.with_names(Names.read(self.config.names))
        if settings.keys() & {"language", "pack"}:
            self.replace(self.config, script_for(self.config))

    def borrow_rules(self, rule_set: str | None, house: Mapping[str, Value]) -> None:
        """Take on the rules that come with a deck, wherever the host has named none."""
        settings = {key: value for key, value in house.items() if key not in self.config.house}
        if rule_set and not self.config.rules:
            settings["rules"] = rule_set
        self.change(**settings)
        self._borrowed |= settings.keys()

    def without_borrowed_rules(self) -> Config:
        house = {k: v for k, v in self.config.house.items() if k not in self._borrowed}
        rules = None if "rules" in self._borrowed else self.config.rules
        return changed(self.config, house=house, rules=rules)

    def return_rules(self) -> None:
        self.config, self._borrowed = self.without_borrowed_rules(), set()

    def keep(self, **settings: object) -> None:
        """Change settings now, and for the next evening too."""
        self.change(**settings)
        self.adjust_sound()
        remember(self.config, **settings)
        if "verbosity" in settings:
            self._hints_given.clear()

    def replace(self, config: Config, script: Script) -> None:
        """Take on other settings, and with them perhaps another language."""
        new_language = script.language != self.script.language
        self.config, self.script = config, script
        if new_language:
            self._devices.change_language(script.language)
            self.adjust_sound()
            self._hints_given.clear()
        self.label_phones()

    def label_phones(self) -> None:
        if phones := self._devices.phones:
            phones.relabel(self.script.language, self.script.source.tables["page"])

    def take_hint(self, hint: str) -> bool:
        """Whether a hint is due, which for beginners is once. It then counts as given."""
        due = self.config.verbosity == "beginner" and hint not in self._hints_given
        if due:
            self._hints_given.add(hint)
        return due

    @property
    def answers_aloud(self) -> bool:
        return self._aloud_lead >= 0

    def note_answer(self, spoken: bool) -> None:
        lead = self._aloud_lead + (1 if spoken else -1)
        self._aloud_lead = max(-_MOST_LEAD, min(_MOST_LEAD, lead))

    def adjust_sound(self) -> None:
        self._devices.loudspeaker.adjust(self.config.volume, self.config.rate)
        if earpiece := self._devices.earpiece:
            earpiece.adjust(self.config.volume, self.config.earpiece_rate)
