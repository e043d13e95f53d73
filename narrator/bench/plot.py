"""One picture of a run: each figure that has a target, beside its baseline."""

from pathlib import Path
from typing import Any

from narrator.bench.figures import Figure, PartResult, amount

OURS, PLAIN, MISSED, INK = "#2b6cb0", "#b8bec7", "#c53030", "#1a202c"
FORMATS = (".png", ".svg", ".pdf")
_INCHES_A_ROW = 0.36


def draw(results: list[PartResult], title: str, file: Path) -> None:
    from matplotlib.figure import Figure as Canvas

    rows = [(r.part, figure) for r in results for figure in r.figures if figure.target]
    canvas = Canvas(figsize=(8.5, 1 + _INCHES_A_ROW * len(rows)), layout="constrained")
    canvas.suptitle(title, fontsize=9, color=INK)
    axes = canvas.subplots()
    for place, (_, figure) in enumerate(rows):
        _draw_row(axes, place, figure)
    axes.set_yticks(range(len(rows)), [f"{part}: {f.name}" for part, f in rows], fontsize=9)
    axes.set(xticks=[], xlim=(0, 1.25), ylim=(max(len(rows), 1) - 0.5, -0.5))
    axes.set_xlabel("Each row has a scale of its own.", fontsize=8)
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    _draw_key(canvas, axes)
    canvas.savefig(file, dpi=110)


def _draw_row(axes: Any, place: int, figure: Figure) -> None:
    assert figure.target
    limit = figure.target.limit * ((figure.plain or 0) if figure.target.of_plain else 1)
    scale = max(figure.ours, figure.plain or 0, limit) or 1
    for value, offset, colour in (
        (figure.ours, -0.19, OURS if figure.met else MISSED),
        (figure.plain, 0.19, PLAIN),
    ):
        if value is not None:
            axes.barh(place + offset, value / scale, 0.36, color=colour)
            label = amount(value, figure.unit) + (" (missed)" if colour == MISSED else "")
            axes.text(1.02, place + offset, label, va="center", fontsize=7.5, color=INK)
    axes.vlines(limit / scale, place - 0.45, place + 0.45, color=INK, linewidth=1.5)


def _draw_key(canvas: Any, axes: Any) -> None:
    for label, colour in (("narrator", OURS), ("baseline", PLAIN)):
        axes.plot([], [], "s", color=colour, label=label)
    axes.plot([], [], "|", color=INK, markersize=10, markeredgewidth=1.5, label="target")
    canvas.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
