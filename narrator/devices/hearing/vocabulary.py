"""A grammar in the model's own words."""

import logging
from collections.abc import Mapping
from itertools import pairwise

from narrator.devices.hearing.model import SpeechModel, Words
from narrator.script.grammar import Grammar

log = logging.getLogger(__name__)


class Vocabulary:
    """Drops phrases with a word that the model lacks: Vosk would skip it and match the rest."""

    def __init__(self, model: SpeechModel, grammar: Grammar) -> None:
        self.answers = _spelt(model, grammar.answers)
        self.has_player_names = grammar.has_names
        self.addressed = _spelt(model, grammar.addressed)
        first_words = {word for phrase in grammar.addressed for word in phrase.split()[:1]}
        self.names = sorted(filter(None, map(model.spell, first_words)))
        decoys = dict.fromkeys(map(model.spell, grammar.decoys))
        self.decoys = [words for words in decoys if words and words not in self.answers]
        impossible = [words for words in map(model.spell, grammar.impossible) if words]
        firsts = {words[0] for words in (*self.answers, *impossible)}
        # Near misses are weighted like answers, or the recogniser would hear them as answers.
        self.near_misses = dict.fromkeys([*impossible, *(d for d in self.decoys if d[0] in firsts)])
        self._known = known = {*self.answers, *self.addressed, *self.decoys, *self.near_misses}
        self._beginnings = {words[:n] for words in known for n in range(1, len(words))}
        self._neighbours = {pair for words in known for pair in pairwise(words)}

    def knows(self, words: Words) -> bool:
        return words in self._known

    def is_titled(self, words: Words) -> bool:
        """True for "player seven", and not for "twenty seven"."""
        return len(words) > 1 and words[:1] not in self._known

    def may_go_on(self, words: Words) -> bool:
        return words in self._beginnings

    def belong_together(self, word: str, next_word: str) -> bool:
        """True for neighbours in a known phrase, and for a near miss ("sixty") and any word."""
        return (word, next_word) in self._neighbours or (word,) in self.near_misses

    def name_at(self, words: Words) -> int | None:
        """The index at which the moderator's name last occurs in the words, if it does."""
        places = (i for i in range(len(words)) for n in self.names if words[i : i + len(n)] == n)
        return max(places, default=None)

    def call(self, words: Words) -> Words:
        """The longest known command that starts at the last occurrence of the moderator's name."""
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
