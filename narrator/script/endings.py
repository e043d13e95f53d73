"""Whether a speaker's last words hand over the floor."""

from narrator.script.expected import SPEECH
from narrator.script.lexicon import Tokens, ends_with, unpunctuated
from narrator.script.phrases import MARKS
from narrator.script.sentences import Sentences


class Endings:
    def __init__(self, sentences: Sentences) -> None:
        self._tokens, self._listed = sentences.phrases.tokens, sentences.tokenised
        self._endings = set(map(self._tokens, sentences.of(SPEECH, "done")))

    def is_ending(self, text: str) -> bool:
        """Whether it is words that end a speech, with nothing before them."""
        split = self._split_at_ending(text)
        return split is not None and not split[0]

    def has_ending(self, text: str) -> bool:
        """Whether the last words are among those that can end a speech."""
        return self._split_at_ending(text) is not None

    def ends_speech(self, text: str) -> bool:
        """Whether they do end it, as in "so that's all" and not in "when I'm done"."""
        if (split := self._split_at_ending(text)) is None:
            return False
        before, ending = split
        if not before or before[-1] in MARKS or ends_with(before, self._listed("openers")):
            return True
        is_weak = ending in self._listed("weak_endings")
        return not (is_weak or ends_with(before, self._listed("clause_starters")))

    def _split_at_ending(self, text: str) -> tuple[Tokens, Tokens] | None:
        tokens = self._without_farewells(self._tokens(text))
        for start, first in enumerate(tokens):
            # A pause may fall inside the ending itself.
            ending = tuple(token for token in tokens[start:] if token not in MARKS)
            if first not in MARKS and ending in self._endings:
                return tokens[:start], ending
        return None

    def _without_farewells(self, tokens: Tokens) -> Tokens:
        tokens = unpunctuated(tokens)
        for farewell in self._listed("farewells"):
            if tokens not in self._endings and ends_with(tokens, [farewell]):
                return self._without_farewells(tokens[: -len(farewell)])
        return tokens
