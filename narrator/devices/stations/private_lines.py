"""The private lines of one turn, as a screen keeps them."""

from dataclasses import dataclass, replace

from narrator.script.lines import PrivateLine, Sign


@dataclass(frozen=True)
class PrivateLines:
    lines: tuple[PrivateLine, ...] = ()

    def with_line(self, line: PrivateLine) -> "PrivateLines":
        replaced = [old for old in self.lines if line.passing and old.passing and old.id == line.id]
        return PrivateLines((*(old for old in self.lines if old not in replaced), line))

    @property
    def secret(self) -> Sign:
        """The newest lasting sign. If a role's name is followed by seats, both are shown."""
        *_, before, newest = Sign(), Sign(), *self._signs(passing=False)
        if newest == Sign(seats=newest.seats) and before == Sign(word=before.word):
            return replace(newest, word=before.word)
        return newest

    @property
    def entry(self) -> Sign:
        """The newest passing sign: the digits keyed so far, a tally or a refusal."""
        return (Sign(), *self._signs(passing=True))[-1]

    def _signs(self, *, passing: bool) -> list[Sign]:
        return [line.sign for line in self.lines if line.passing == passing and line.sign != Sign()]
