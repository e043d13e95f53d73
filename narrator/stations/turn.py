"""The private lines of one turn, as a screen keeps them."""

from dataclasses import dataclass

from narrator.lines import PrivateLine, Sign


@dataclass(frozen=True)
class Turn:
    lines: tuple[PrivateLine, ...] = ()

    def with_line(self, line: PrivateLine) -> "Turn":
        replaced = [old for old in self.lines if line.passing and old.passing and old.id == line.id]
        return Turn((*(old for old in self.lines if old not in replaced), line))

    @property
    def secret(self) -> Sign:
        """The newest lasting sign."""
        return self._newest(passing=False)

    @property
    def entry(self) -> Sign:
        """The newest passing sign: the digits keyed so far, a tally or a refusal."""
        return self._newest(passing=True)

    def _newest(self, *, passing: bool) -> Sign:
        signs = (line.sign for line in reversed(self.lines) if line.passing == passing)
        return next((sign for sign in signs if sign != Sign()), Sign())
