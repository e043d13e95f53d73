"""A role as data. Journals save it as JSON, so its keys and values never change their meaning."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from narrator.game.role import Side

DEFINITION_VERSION = 1
ANY_LANGUAGE = "any"  # These words serve a language that has none of its own.

CHOOSING_EFFECTS = ("protect", "kill", "check", "exact_check", "block", "mute", "add_vote")
CHOICES: dict[str, tuple[str, ...]] = {
    "side": ("villager", "god", "wolf", "third"),
    "effect": (*CHOOSING_EFFECTS, "see_pack", "none"),
    "told": ("nothing", "pack", "victim", "each_other"),
    "nights": ("every", "first", "later", "odd", "even"),
    "wakes": ("first", "before_wolves", "after_wolves", "last"),
    "may_name": ("others", "anyone"),
    "same_player": ("allowed", "not_twice_running", "never"),
    "stops": ("wolves", "any_attack"),
    "reads": ("good", "wolf"),
    "wins_with": ("village", "wolves", "survivors"),
}
HIGHEST = {"times": 9, "most": 20}

Words = Mapping[str, str]


class Definition(NamedTuple):
    """Every default has been filled in, but those of the words. `times` is 0 for no limit."""

    id: str
    side: Side
    effect: str
    told: str
    nights: str
    wakes: str
    may_name: str
    same_player: str
    stops: str
    reads: str
    wins_with: str
    times: int
    most: int
    in_pack: bool
    words: Mapping[str, Words]  # These are by language.

    @property
    def chooses(self) -> bool:
        return self.effect in CHOOSING_EFFECTS

    @property
    def has_turn(self) -> bool:
        return self.chooses or self.told != "nothing"

    @property
    def is_lone_wolf(self) -> bool:
        return self.side == "wolf" and not self.in_pack

    def words_in(self, language: str) -> Words:
        """A language that has its own name for the role borrows no words from another."""
        own = self.words.get(language, {})
        if "name" in own:
            return own
        named = {code: words for code, words in self.words.items() if "name" in words}
        return {**(named.get(ANY_LANGUAGE) or named.get("en") or named[min(named)]), **own}

    def part(self, name: str) -> str:
        """The id of a question, an action or a line. No built-in action has a dot in its id."""
        return f"{self.id}.{name}"

    def as_json(self) -> str:
        saved = {"version": DEFINITION_VERSION, **self._asdict()}
        return json.dumps(saved, ensure_ascii=False, sort_keys=True)
