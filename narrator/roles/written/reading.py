"""From a `[role.ID]` table, or from a journal's JSON, to a definition.

Every mistake raises UserError, which names the place, the key and the mend.
"""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from narrator.common.errors import UserError, quoted, unknown
from narrator.common.text import name_of, plain, printable
from narrator.roles.written.definition import (
    ANY_LANGUAGE,
    CHOICES,
    DEFINITION_VERSION,
    HIGHEST,
    Definition,
)
from narrator.roles.written.wordings import WORDINGS, wording_faults

SHIPPED_FOLDER = Path(__file__).with_name("shipped")
MOST_ID_CHARACTERS = 30
MOST_LANGUAGES = 10

_RULE_KEYS = (*CHOICES, *HIGHEST, "in_pack")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LANGUAGE_NAMES = {"english": "en", "chinese": "zh", "mandarin": "zh", "中文": "zh"}
_USUAL_PLACE = {"block": "first", "protect": "after_wolves", "kill": "after_wolves"}


@cache
def shipped_definitions() -> tuple[Definition, ...]:
    return tuple(
        read_definition(name, table, f"{path}: role")
        for path in sorted(SHIPPED_FOLDER.glob("*.toml"))
        for name, table in tomllib.loads(path.read_text("utf-8"))["role"].items()
    )


@lru_cache(maxsize=4096)
def from_json(text: str) -> Definition:
    """Raises ValueError for one that this narrator does not know.

    The limits on what a host may write are not applied, so a saved game outlasts a change in them.
    """
    try:
        saved = json.loads(text)
        version, role = saved.pop("version"), Definition(**saved)
        role.words_in(ANY_LANGUAGE)
        is_known = (
            version == DEFINITION_VERSION
            and isinstance(role.id, str)
            and all(saved[key] in values for key, values in CHOICES.items())
            and all(0 <= saved[key] <= highest for key, highest in HIGHEST.items())
            and all(
                key in WORDINGS and isinstance(wording, str)
                for words in role.words.values()
                for key, wording in words.items()
            )
        )
    except (AttributeError, LookupError, TypeError):
        is_known = False
    if not is_known:
        raise ValueError("unknown definition of a role")
    return role


def read_definition(name: str, table: object, place: str) -> Definition:
    """`place` names the file and the table that holds all of its roles."""
    if not isinstance(table, dict):
        raise UserError(f"{place}: write each role as a table, as in [role.healer]")
    role_id = name_of(name)
    if not re.fullmatch(rf"[a-z][a-z0-9_]{{1,{MOST_ID_CHARACTERS - 1}}}", role_id):
        raise UserError(
            f"{place}: {quoted(name)} cannot be an id; use 2 to {MOST_ID_CHARACTERS} letters from "
            "a to z, digits and _, starting with a letter, and give any other spelling as its name"
        )
    place = f"{place}.{role_id}"
    given, words = _sorted_out(table, place)
    if "side" not in given:
        raise UserError(f'{place}: needs a side, as in side = "god"')
    if not any("name" in each for each in words.values()):
        raise UserError(f'{place}: needs a name, as in name = "{role_id.title()}"')
    role = Definition(role_id, words=words, **_with_defaults(given))
    for key, fault in _impossibilities(role, given):
        raise UserError(f"{place}.{key}: {fault}")
    for language, texts in words.items():
        for key, text in texts.items():
            for fault in wording_faults(role, key, text):
                raise UserError(f"{place}.{words_key(language, key)}: {fault}")
    return role


def words_key(language: str, key: str) -> str:
    return key if language == ANY_LANGUAGE else f"{language}.{key}"


def _sorted_out(
    table: Mapping[str, object], place: str
) -> tuple[dict[str, Any], dict[str, dict[str, str]]]:
    """The keys of the rule, and the words by language."""
    given: dict[str, Any] = {}
    words: dict[str, dict[str, str]] = {}
    for key, value in _by_name(table, place).items():
        if key in _RULE_KEYS:
            given[key] = _rule_value(key, value, f"{place}.{key}")
        elif key in WORDINGS:
            words.setdefault(ANY_LANGUAGE, {})[key] = _text(value, f"{place}.{key}")
        elif not isinstance(value, dict):
            raise UserError(f"{place}: {unknown('key', key, (*_RULE_KEYS, *WORDINGS))}")
        elif (language := _language(key, place)) in words:
            raise UserError(f"{place}.{language}: is there twice; keep one")
        else:
            words[language] = _words(value, f"{place}.{language}")
    if len(words.keys() - {ANY_LANGUAGE}) > MOST_LANGUAGES:
        raise UserError(f"{place}: has more than {MOST_LANGUAGES} languages; take some out")
    return given, words


def _by_name(table: Mapping[str, object], place: str) -> dict[str, object]:
    named: dict[str, object] = {}
    for key, value in table.items():
        if name_of(key) in named:
            raise UserError(f"{place}: {quoted(key)} is there twice; keep one")
        named[name_of(key)] = value
    return named


def _language(key: str, place: str) -> str:
    code = _LANGUAGE_NAMES.get(key, re.sub("^(en|zh)_.*", r"\1", key))
    if code == ANY_LANGUAGE or not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,8}){0,2}", code):
        raise UserError(
            f"{place}: {quoted(key)} is not a language code, such as zh; "
            "words for every language go straight under the role's own heading"
        )
    return code


def _words(table: Mapping[str, object], place: str) -> dict[str, str]:
    named = _by_name(table, place)
    for key in named:
        if key in _RULE_KEYS:
            raise UserError(f"{place}.{key}: is no wording; move it above this language's heading")
        if key not in WORDINGS:
            raise UserError(f"{place}: {unknown('key', key, WORDINGS)}")
    return {key: _text(value, f"{place}.{key}") for key, value in named.items()}


def _text(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise UserError(f"{place}: should be one text in quotes")
    return " ".join(printable(unicodedata.normalize("NFC", value)).split())


def _rule_value(key: str, value: object, place: str) -> object:
    if key in HIGHEST:
        numbers = {str(number): number for number in range(1, HIGHEST[key] + 1)}
        if (text := plain(str(value))) not in numbers:
            raise UserError(
                f"{place}: should be a whole number from 1 to {HIGHEST[key]}, "
                f"and is {quoted(value)}"
            )
        return numbers[text]
    allowed = _TRUTHS if key == "in_pack" else {choice: choice for choice in CHOICES[key]}
    if (name := name_of(str(value))) not in allowed:
        raise UserError(f"{place}: {unknown('value', value, allowed)}")
    return allowed[name]


def _with_defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    effect, is_wolf = given.get("effect", "none"), given["side"] == "wolf"
    told = given.get("told", "pack" if effect == "see_pack" else "nothing")
    only_meets = effect in ("none", "see_pack") and told in ("pack", "each_other")
    return {
        "effect": effect,
        "told": told,
        "nights": "first" if only_meets else "every",
        "wakes": "after_wolves" if told == "victim" else _USUAL_PLACE.get(effect, "last"),
        "may_name": "others",
        "same_player": "allowed",
        "stops": "wolves",
        "reads": "wolf" if is_wolf else "good",
        "wins_with": "wolves" if is_wolf else "village",
        "times": 0,
        "most": 2 if told == "each_other" else 1,
        "in_pack": is_wolf,
        **given,
    }


def _impossibilities(role: Definition, given: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Keys that contradict each other, or that would do nothing."""
    idle = {
        **dict.fromkeys(("may_name", "same_player", "times"), (role.chooses, "names a player")),
        **dict.fromkeys(("nights", "wakes"), (role.has_turn, "has an effect or is told a secret")),
        "stops": (role.effect == "protect", 'has effect = "protect"'),
    }
    for key, (matters, role_that) in idle.items():
        if key in given and not matters:
            yield key, f"is only for a role that {role_that}; take it out, or change the effect"
    yield from _impossible_sides(role, given)
    if role.effect == "see_pack" and role.told != "pack":
        yield "told", "a role that sees the pack is told nothing else; take it out"
    if role.told == "victim" and role.wakes in ("first", "before_wolves"):
        yield "wakes", 'the wolves have no victim yet; use "after_wolves" or "last"'
    if role.effect == "block" and role.wakes == "last":
        yield "wakes", 'a block stops only those who wake later; use "first"'
    if role.nights == "first" and role.times > 1:
        yield "times", "a role that wakes only on the first night acts once; take it out"
    if role.told == "each_other":
        if role.chooses:
            yield "told", "players who wake together cannot have an effect; take one of the two out"
        if role.most < 2:
            yield "most", "players who are told of each other need 2 cards or more; raise it"
    elif role.most > 1 and (role.has_turn or role.is_lone_wolf):
        yield "most", "a role that wakes alone is dealt once; define another under a second name"


def _impossible_sides(role: Definition, given: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if role.side == "third" and "wins_with" not in given:
        yield "wins_with", f"a third party needs this; give {', '.join(CHOICES['wins_with'])}"
    if role.side == "wolf" and role.wins_with != "wolves":
        yield "wins_with", 'a wolf wins with the wolves; take it out, or use side = "third"'
    if role.in_pack and role.side != "wolf":
        yield "in_pack", 'only a wolf can be in the pack; take it out, or use side = "wolf"'
    if role.in_pack and role.told in ("pack", "victim"):
        key = "effect" if role.effect == "see_pack" else "told"
        yield key, "a wolf in the pack knows that already; take it out, or add in_pack = false"
