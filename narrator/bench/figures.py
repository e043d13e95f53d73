"""Figures, their targets, and how they are written out."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any


class LeftOutError(Exception):
    """A part cannot be measured on this machine. The message says why."""


@dataclass(frozen=True)
class Target:
    limit: float
    at_least: bool = False
    # If true, the limit applies to the ratio of our value to the baseline's.
    of_plain: bool = False


@dataclass(frozen=True)
class Figure:
    name: str
    unit: str
    ours: float
    plain: float | None = None  # This is the baseline's value, if it has one.
    target: Target | None = None

    @property
    def ratio(self) -> float | None:
        return self.ours / self.plain if self.plain else None

    @property
    def met(self) -> bool | None:
        if not self.target:
            return None
        value = self.ratio if self.target.of_plain else self.ours
        if value is None:
            return False
        return value >= self.target.limit if self.target.at_least else value <= self.target.limit

    def cells(self) -> tuple[str, ...]:
        goal = outcome = ""
        if target := self.target:
            goal = f"at {'least' if target.at_least else 'most'} "
            goal += f"{target.limit:g} ×" if target.of_plain else amount(target.limit, self.unit)
            outcome = "met" if self.met else "MISSED"
            if target.of_plain and self.ratio is not None:
                outcome += f" ({self.ratio:.2f} ×)"
        plain = "" if self.plain is None else amount(self.plain, self.unit)
        return self.name, amount(self.ours, self.unit), plain, goal, outcome


# Each part of the benchmark yields figures, and notes as strings.
Measurements = Iterator[Figure | str]


@dataclass
class PartResult:
    part: str
    figures: list[Figure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def amount(value: float, unit: str) -> str:
    digits = f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{digits}{unit}" if unit == "%" else f"{digits} {unit}".strip()


def table(results: list[PartResult]) -> Iterator[str]:
    head = ("", "narrator", "baseline", "target", "")
    rows = [head, *(figure.cells() for result in results for figure in result.figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def row(cells: tuple[str, ...]) -> str:
        return "  ".join(["", *map(str.ljust, cells, widths)]).rstrip()

    if len(rows) > 1:
        yield row(head)
    for result in results:
        yield result.part
        yield from (row(figure.cells()) for figure in result.figures)
        yield from (f"  Note: {note}" for note in result.notes)
        yield from (f"  Left out: {cause}" for cause in result.left_out)


def as_data(result: PartResult) -> dict[str, Any]:
    figures = [asdict(f) | {"ratio": f.ratio, "met": f.met} for f in result.figures]
    return asdict(result) | {"figures": figures}
