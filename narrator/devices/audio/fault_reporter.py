"""One Fault when a part breaks, and one Mended when it is back."""

from narrator.table.events import Fault, Mended, Part, Post


class FaultReporter:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._broken: Part | None = None

    @property
    def good(self) -> bool:
        return self._broken is None

    def fault(self, part: Part, detail: str) -> None:
        if part != self._broken:
            before, self._broken = self._broken, part
            if before:
                self._post(Mended(before))
            self._post(Fault(part, detail))

    def mend(self) -> None:
        before, self._broken = self._broken, None
        if before:
            self._post(Mended(before))
