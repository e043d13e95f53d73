"""What a spoken game and the JSON protocol share: question lines, typed answers and repeats."""

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask, Say, say
from narrator.script.expected import Expected
from narrator.script.lines import PublicLine
from narrator.script.phrases import MAX_ANSWER_CHARACTERS
from narrator.script.wording import Script

_PASSAGE_LINES = 6


def question(ask: Ask) -> Say:
    """The line that puts a public question."""
    return say(f"ask.{ask.id}", seat=ask.about or next(iter(ask.to), None))


def read(script: Script, typed: str, expected: Expected) -> tuple[Answer, bool]:
    """The answer, and whether it is sure rather than a guess. Raises `Refused`."""
    if len(typed) > MAX_ANSWER_CHARACTERS:
        raise Refused("too_long")
    parsed = script.parser(expected).typed(typed)
    if parsed.answer is None:
        raise Refused("not_understood")
    return parsed.answer, parsed.sure


def read_surely(script: Script, typed: str, expected: Expected) -> Answer:
    """Where a guess cannot be checked with the player, it is refused."""
    answer, sure = read(script, typed, expected)
    if not sure:
        raise Refused("not_understood")
    return answer


class Transcript:
    """The game's public lines, in passages that each end at an answer."""

    def __init__(self) -> None:
        self._passages: list[list[PublicLine]] = [[]]
        self._back = 0

    def add(self, line: PublicLine) -> None:
        self._passages[-1].append(line)
        self._back = 0

    def answered(self) -> None:
        if self._passages[-1]:
            self._passages.append([])

    def recall(self, earlier: bool) -> list[PublicLine]:
        """The latest passage, or one further back each time."""
        passages = [
            lines[max(0, end - _PASSAGE_LINES) : end]
            for lines in reversed(self._passages)
            for end in range(len(lines), 0, -_PASSAGE_LINES)
        ] or [[]]
        self._back = min(self._back + 1, len(passages) - 1) if earlier else 0
        return passages[self._back]
