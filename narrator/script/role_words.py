"""The lines of a role that is written as data: its own words, and defaults for the rest."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from narrator.common.text import plain, words_only
from narrator.roles.written.definition import Definition
from narrator.roles.written.wordings import BRACED, WORDINGS
from narrator.script.wording import PLACEHOLDER, Script, as_text

Line = tuple[str, str, str]  # It holds a table, a key and a wording.


def with_roles(script: Script, roles: Iterable[Definition]) -> Script:
    """A language with no defaults of its own gets the English ones, as for any missing line."""
    tables = {name: dict(table) for name, table in script.source.tables.items()}
    for role in roles:
        for table, key, wording in lines_of(role, script):
            tables[table][key] = [wording]
    return replace(script, source=replace(script.source, tables=tables))


def lines_of(role: Definition, script: Script) -> Iterator[Line]:
    defaults = _defaults().get(script.language) or _defaults()["en"]

    def count(number: int) -> str:
        return script.number(number, counting=True)

    own = role.words_in(script.language)
    words = _all_words(role, own, defaults, count)
    words["plural"] = _filled(defaults["several"], words)
    for key, wording in WORDINGS.items():
        line = wording.line.replace("*", role.id)
        if key == "uses_left":
            for left in range(1, role.times + 1):
                yield wording.table, f"{line}.{left}", _filled(words[key], {"count": count(left)})
        elif key == "heard_as":
            if "heard_as" in own:  # The name itself is still understood, when it is typed.
                yield wording.table, line, words_only(own[key])
                yield "sentences", f"about.{role.id}", words_only(own["name"])
        elif wording.is_used(role):
            yield wording.table, line, words[key]
    if role.told == "each_other":
        yield "terms", f"turn.{role.id}", words["together"]


@cache
def _defaults() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("role_defaults.toml").read_text("utf-8"))


def _all_words(
    role: Definition,
    own: Mapping[str, str],
    defaults: Mapping[str, Any],
    count: Callable[[int], str],
) -> dict[str, str]:
    words = {key: _as_template(key, text) for key, text in own.items()}
    names = {"name": words["name"]}
    cases = [*_cases(role, plain(own["name"]))]

    def default(key: str) -> str:
        keys = (*(f"{key}.{case}" for case in cases), key)
        return _filled(next((defaults[each] for each in keys if each in defaults), ""), names)

    names["who"] = words.setdefault("in_a_sentence", default("in_a_sentence"))
    names["plural"] = words.setdefault("plural", default("plural"))
    for key, parts in (("brief", _brief(role)), ("about", _about(role))):
        text = defaults["space"].join(defaults[key][part] for part in parts)
        words.setdefault(key, _filled(text, {**names, "count": count(role.times)}))
    missing = {key: default(key) for key in WORDINGS if key not in words}
    return {**missing, **words, "together": default("together")}


def _cases(role: Definition, name: str) -> Iterator[str]:
    """What a default may depend on, the most particular first."""
    if role.most > 1:
        yield from ("vowel", "several") if name.startswith(tuple("aeio")) else ("several",)
    if re.search("(s|x|z|ch|sh)$", name):
        yield "hiss"
    yield from (role.effect, role.told)


def _brief(role: Definition) -> Iterator[str]:
    """It is told at the deal, in a fixed time, so it keeps to what the player must know then."""
    parts = [*_ability(role), *_unusual_reading(role)]
    if role.wins_with != "village" or role.side == "third" or not parts:
        return iter([*parts[:1], f"wins_with.{role.wins_with}"])
    return iter(parts[:2])


def _about(role: Definition) -> Iterator[str]:
    yield "side.lone_wolf" if role.is_lone_wolf else f"side.{role.side}"
    if role.has_turn:
        yield f"nights.{role.nights}"
    if role.told != "nothing":
        yield f"told.{role.told}"
    if role.chooses:
        yield "effect.any_attack" if role.stops == "any_attack" else f"effect.{role.effect}"
        yield f"may_name.{role.may_name}"
    if role.same_player != "allowed":
        yield f"same_player.{role.same_player}"
    if role.times:
        yield {1: "times.once", 2: "times.twice"}.get(role.times, "times.several")
    yield from ["reads.good"] if role.side == "third" and role.reads == "good" else ()
    yield from _unusual_reading(role)
    if role.side != "wolf":
        yield f"wins_with.{role.wins_with}"


def _ability(role: Definition) -> Iterator[str]:
    if role.chooses:
        yield f"effect.{role.effect}"
    if role.told != "nothing":
        yield f"told.{role.told}"


def _unusual_reading(role: Definition) -> Iterator[str]:
    if (role.reads == "wolf") != (role.side == "wolf"):
        yield f"reads.{role.reads}"


def _as_template(key: str, text: str) -> str:
    """Only the line's own details are placeholders. Any other brace is said as it stands."""
    details = (*WORDINGS[key].needs, *WORDINGS[key].may_name)
    template, end = "", 0
    for found in BRACED.finditer(text):
        if (name := plain(found[1])) in details:
            template += f"{as_text(text[end : found.start()])}{{{name}}}"
            end = found.end()
    return template + as_text(text[end:])


def _filled(template: str, values: Mapping[str, str]) -> str:
    """Other placeholders are left for the game to fill."""
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)
