"""The English script, for tests that follow a game by what is said and not by its wording."""

import re
from functools import cache

from narrator.script.wording import PLACEHOLDER
from narrator.settings.language import script_for
from narrator.settings.schema import Config


@cache
def english():
    return script_for(Config())


def pattern(line, table="public"):
    """Matches every wording of the line, where no other words come just before it."""
    source = english().source
    wordings = [*source.tables[table][line], *source.texts(table, f"{line}_one")]
    return re.compile(rf"(?<![\w,.] )\b(?:{'|'.join(map(_pattern, wordings))})", re.IGNORECASE)


def _pattern(wording):
    parts = PLACEHOLDER.split(wording)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [
        r"(?:player \d+|(?-i:[A-Z])\w+(?:, seat \d+,?)?)" if name == "seat" else r"\w[\w ,]*"
        for name in parts[1::2]
    ]
    return "".join(parts)


def seats_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def as_spoken(text):
    """As Vosk would write it."""
    words = re.findall(r"[a-z']+|\d+", text.lower())
    return " ".join(english().phrases.numbers[int(w)][0] if w.isdecimal() else w for w in words)


def terse_pack(folder, keep):
    """A pack that saves real time: each public line but those kept is a word, or just its seats."""

    def shortened(wording):
        return " ".join(re.findall(r"{seats?}", wording)) or "So"

    source = english().source  # A role that is written as data has no file, and no pack rewords it.
    lines = {k: v for k, v in source.tables["public"].items() if ("public", k) in source.files}
    folder.mkdir()
    (folder / "pack.toml").write_text(
        '[pack]\nversion = 1\nlanguage = "en"\n[public]\n'
        + "".join(
            f'"{line}" = "{shortened(wordings[0])}."\n'
            for line, wordings in lines.items()
            if not line.startswith(keep)
        )
    )
    return folder
