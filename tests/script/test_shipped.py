"""The scripts that ship, and whether they and the source agree."""

import ast
import re
from functools import cache
from itertools import product

import pytest

from narrator.common.paths import shipped
from narrator.script import review
from narrator.script.faults import placeholders, plural_of
from narrator.script.pack import PACKS, language_folder, languages, open_pack
from narrator.script.samples import sample
from narrator.script.source import LINE_TABLES, read_folder, read_shipped
from narrator.script.wording import PLACEHOLDER
from tests.support.needs import ROOT

FOLDERS = [*map(language_folder, languages()), *(shipped("scripts") / PACKS).iterdir()]
# By the name of a call: the table of the key that it takes, and what goes before the key.
CALLS = {
    "say": ("public", ""),
    "Refused": ("public", "refused."),
    "private": ("private", ""),
    "term": ("terms", ""),
}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_what_ships_has_no_fault(folder):
    pack = open_pack(folder, None)
    assert [*pack.faults(), *review.unnamed_seats(pack)] == []


@pytest.mark.parametrize("language", languages())
def test_a_shipped_language_is_whole(language):
    folder = language_folder(language)
    pack = open_pack(folder, None)
    assert [*review.missing(pack)] == []
    assert read_shipped(folder) == read_folder(folder)
    assert all(pack.script.has("terms", f"language.{code}") for code in languages())


def test_mandarin_has_no_latin_letters(zh):
    tables = zh.source.tables
    texts = {key: sample(zh, table, key) for table in LINE_TABLES for key in tables[table]}
    for table in ("page", "phrases", "words", "numbers"):
        texts |= {f"{table}.{key}": zh.source.texts(table, key) for key in tables[table]}
    bare = {key: PLACEHOLDER.sub("", "".join(text)) for key, text in texts.items()}
    latin = {key for key, text in bare.items() if re.search("[a-zA-Z]", text)}
    assert latin == {"numerals", "reference.hint"}  # a switch, and a command to type


@cache
def source_nodes():
    files = (ROOT / "narrator").rglob("*.py")
    return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def patterns(node):
    """What a string, an f-string or a choice between them can come to."""
    match node:
        case ast.Constant(str(text)):
            return [re.escape(text)]
        case ast.JoinedStr(parts):
            return list(map("".join, product(*(patterns(part) or [".+"] for part in parts))))
        case ast.FormattedValue(value):
            return patterns(value)
        case ast.IfExp(_, first, second):
            return patterns(first) + patterns(second)
    return []


def calls():
    for node in source_nodes():
        if isinstance(node, ast.Call) and node.args:
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name in CALLS:
                table, prefix = CALLS[name]
                given = {keyword.arg for keyword in node.keywords}
                yield from ((table, re.escape(prefix) + p, given) for p in patterns(node.args[0]))


def test_every_line_that_the_source_names_exists_and_gets_its_details(en):
    wrong, found = [], list(calls())
    for table, pattern, given in found:
        keys = list(filter(re.compile(pattern).fullmatch, en.source.tables[table]))
        if not any(None in given or given >= {*placeholders(en.source, table, k)} for k in keys):
            wrong.append((table, pattern))
    assert len(found) > 150
    assert wrong == [("terms", r"count\..+")]  # English counts as it numbers


def test_no_line_is_unused(en):
    """An f-string vouches for every key that it fits, so this finds only some dead lines."""
    written = {pattern for node in source_nodes() for pattern in patterns(node)}
    written |= {rf"refused\.{pattern}" for pattern in written if not pattern.startswith(".+")}
    loose = [p for p in written if ".+" in p and re.search("[a-z]{3}", p) and p != r"refused\..+"]
    fits = re.compile("|".join(loose)).fullmatch
    keys = {
        plural_of(en.source, t, key) for t in ("public", "terms") for key in en.source.tables[t]
    }
    assert sorted(key for key in keys if not (re.escape(key) in written or fits(key))) == []
