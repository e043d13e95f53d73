"""A grammar in the model's own words."""

import logging
from collections.abc import Mapping, Sequence

from narrator.hearing.model import SpeechModel, Words
from narrator.ports import Grammar

log = logging.getLogger(__name__)


class Phrases:
    """Vosk skips a word that it lacks, so that a shorter phrase would match. Such phrases go."""

    def __init__(self, model: SpeechModel, grammar: Grammar) -> None:
        self.answers = _spelt(model, grammar.answers)
        self.addressed = _spelt(model, grammar.addressed)
        first_words = {word for phrase in grammar.addressed for word in phrase.split()[:1]}
        self.names = sorted(filter(None, map(model.spell, first_words)))
        decoys = dict.fromkeys(map(model.spell, grammar.decoys))
        self.decoys = [words for words in decoys if words and words not in self.answers]
        self._known = known = {*self.answers, *self.addressed, *self.decoys}
        self._beginnings = {words[:n] for words in known for n in range(1, len(words))}

    @property
    def near_misses(self) -> list[Words]:
        """Decoys that begin like a word of an answer, as "fifty" and "sixteen" do.

        They must be expected as much as the answers, or they would be forced onto them.
        """
        stems = tuple({word[:4] for words in self.answers for word in words if len(word) > 2})
        firsts = {words[0] for words in self.answers}
        return [d for d in self.decoys if d[0] in firsts or d[0].startswith(stems)]

    def may_go_on(self, words: Words) -> bool:
        return words in self._beginnings

    def around(self, words: Words, places: Sequence[int]) -> tuple[int, int]:
        """The bounds of the longest known phrase over these places, or else of all the words."""
        starts = range(min(places, default=0) + 1)
        ends = range(max(places, default=len(words) - 1) + 1, len(words) + 1)
        found = ((a, b) for a in starts for b in ends if words[a:b] in self._known)
        return max(found, key=lambda bounds: bounds[1] - bounds[0], default=(0, len(words)))

    def name_at(self, words: Words) -> int | None:
        """Where the moderator's name last comes."""
        places = (i for i in range(len(words)) for n in self.names if words[i : i + len(n)] == n)
        return max(places, default=None)

    def call(self, words: Words) -> Words:
        """The longest addressed phrase from the last name on."""
        at = self.name_at(words)
        beginnings = () if at is None else (words[at:n] for n in range(len(words), at, -1))
        return next((phrase for phrase in beginnings if phrase in self.addressed), ())


def _spelt(model: SpeechModel, meanings: Mapping[str, str]) -> dict[Words, str]:
    spelt = {}
    for phrase, meaning in meanings.items():
        if words := model.spell(phrase):
            spelt[words] = meaning
        else:
            log.info("the speech model lacks a word of %r, which cannot be heard", phrase)
    return spelt
