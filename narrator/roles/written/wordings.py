"""The words that a definition may give: when each is said, and which details it may name."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from narrator.common.errors import quoted
from narrator.common.text import plain
from narrator.roles.written.definition import Definition

# A private line must fit into a fixed time at the station, so it is kept short.
_NAME, _PRIVATE, _PUBLIC, _ABOUT = 40, 120, 200, 600
_MOST_REPEATS = 3
_DETAILS = ("seat", "seats", "target", "targets", "role", "a_role", "roles", "count", "name")
BRACED = re.compile(r"[{｛]([^{}｛｝]*)[}｝]")


class Wording(NamedTuple):
    table: str
    line: str  # The role's id goes in place of the `*`.
    most_characters: int
    is_used: Callable[[Definition], bool] = lambda _: True
    needs: tuple[str, ...] = ()  # The line would tell too little without these details.
    may_name: tuple[str, ...] = ()


def _has(*effects: str) -> Callable[[Definition], bool]:
    return lambda role: role.effect in effects


def _is_told(*secrets: str) -> Callable[[Definition], bool]:
    return lambda role: role.told in secrets


def _is_called(role: Definition) -> bool:
    return role.has_turn or role.is_lone_wolf


def _chooses(role: Definition) -> bool:
    return role.chooses


_SEAT, _SEATS, _TARGET = ("seat",), ("seats",), ("target",)
WORDINGS = {
    "name": Wording("terms", "role.*", _NAME),
    "heard_as": Wording("vocabulary", "heard_as.role.*", _NAME),
    "in_a_sentence": Wording("terms", "a_role.*", _NAME + 10),
    "plural": Wording("terms", "several.*", _NAME + 10, lambda role: role.most > 1),
    "brief": Wording("terms", "brief.*", _PRIVATE),
    "about": Wording("public", "about.*", _ABOUT),
    "wake": Wording("public", "*.wake", _PUBLIC, _is_called),
    "sleep": Wording("public", "*.sleep", _PUBLIC, _is_called),
    "question": Wording("public", "*.choose", _PUBLIC, _chooses),
    "story": Wording("public", "story.*.act", _PUBLIC, _chooses, _TARGET, _SEAT),
    "record": Wording("private", "own.*.act", _PRIVATE, _chooses, _TARGET),
    "uses_left": Wording(
        "private", "holding.*.left", _PRIVATE, lambda role: role.times > 0, (), ("count",)
    ),
    "result_wolf": Wording("private", "*.result.wolf", _PRIVATE, _has("check"), (), _SEAT),
    "result_good": Wording("private", "*.result.good", _PRIVATE, _has("check"), (), _SEAT),
    "result": Wording("private", "*.result", _PRIVATE, _has("exact_check"), ("a_role",), _SEAT),
    "death": Wording("public", "story.died.*.attack", _PUBLIC, _has("kill"), _SEAT),
    "announcement": Wording("public", "*.announced", _PUBLIC, _has("mute", "add_vote"), _SEAT),
    "vote": Wording("public", "*.vote", _PUBLIC, _has("add_vote"), _SEAT),
    "tally": Wording("public", "*.tally", _PUBLIC, _has("add_vote"), _TARGET),
    "telling": Wording("public", "*.learn", _PUBLIC, _is_told("pack", "victim", "each_other")),
    "told_seats": Wording("private", "*.told", _PRIVATE, _is_told("pack", "each_other"), _SEATS),
    "told_victim": Wording("private", "*.told.seat", _PRIVATE, _is_told("victim"), _SEAT),
    "told_nobody": Wording("private", "*.told.nobody", _PRIVATE, _is_told("victim")),
    "knife": Wording("public", "*.kill", _PUBLIC, lambda role: role.is_lone_wolf),
}


def wording_faults(role: Definition, key: str, text: str) -> Iterator[str]:
    """Braces are plain text, unless they hold a detail's name or what looks like a slip for one."""
    wording = WORDINGS[key]
    details = (*wording.needs, *wording.may_name)
    if not wording.is_used(role):
        yield "is never said of a role with this side, effect and secret; take it out"
    if not any(map(str.isalnum, text)):
        yield "is empty; give some words, or take it out"
    if len(text) > wording.most_characters:
        yield f"has {len(text):,} characters; shorten it to {wording.most_characters}"
    braced = [plain(name) for name in BRACED.findall(text)]
    for name in braced:
        if name not in details and (name in _DETAILS or get_close_matches(name, details, 1, 0.75)):
            offer = " and ".join(f"{{{detail}}}" for detail in details) or "none"
            yield f"unknown placeholder {quoted(f'{{{name}}}')}; it may use {offer}"
    for name in details:
        if name in wording.needs and name not in braced:
            yield f"needs {{{name}}} in it"
        if braced.count(name) > _MOST_REPEATS:
            yield f"uses {{{name}}} more than {_MOST_REPEATS} times"
