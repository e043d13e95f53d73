"""Writing out a sentence template: `(a|b)` is a choice, and `[a|b]` is one that may be left out."""

import re

MAX_EXPANSIONS = 2000

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def expand(template: str) -> list[str]:
    """Every sentence that a template stands for. Raises ValueError, with the cause."""
    done: dict[str, None] = {}
    waiting, steps = [template], 0
    while waiting:
        text, steps = waiting.pop(), steps + 1
        if steps > MAX_EXPANSIONS:
            raise ValueError("has too many choices; split it into several sentences")
        if group := _INNERMOST.search(text):
            choices = group[1].split("|") if group[2] is None else ["", *group[2].split("|")]
            before, after = text[: group.start()], text[group.end() :]
            waiting += (before + choice + after for choice in reversed(choices))
        elif re.search(r"[()\[\]|]", text):
            raise ValueError("has a bracket with no partner, or a | outside brackets")
        else:
            done[" ".join(text.split())] = None
    return [sentence for sentence in done if sentence]
