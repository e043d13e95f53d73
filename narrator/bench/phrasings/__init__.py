"""Model-written English sentences for the benchmark.

`listed.tsv` holds sentences of the grammar. `unlisted.tsv` and `speeches.txt` were written with no
sight of the grammar or the parser. Never tune on them, or they will no longer measure anything.
"""

import csv
from importlib.resources import files
from typing import NamedTuple

NO_ANSWER = "-"


class Phrasing(NamedTuple):
    question: str  # This is a name that `narrator hear --question` takes.
    said: str
    meant: str


def phrasings(name: str) -> list[Phrasing]:
    rows = csv.reader(lines(f"{name}.tsv")[1:], delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Phrasing(*row) for row in rows]


def lines(file: str) -> list[str]:
    return (files(__name__) / file).read_text(encoding="utf-8").splitlines()
