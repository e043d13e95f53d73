"""The scripts that ship, and whether they and the source agree."""

import re

import pytest

from narrator.common.paths import shipped
from narrator.script import review
from narrator.script.faults import placeholders
from narrator.script.pack import PACKS, language_folder, languages, open_pack
from narrator.script.samples import sample
from narrator.script.source import LINE_TABLES, WITHOUT_KEYS, read_folder, read_shipped
from narrator.script.wording import PLACEHOLDER
from tests.support.line_usage import calls, unexplained_templates, unused_lines

FOLDERS = [*map(language_folder, languages()), *(shipped("scripts") / PACKS).iterdir()]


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
    texts |= {(WITHOUT_KEYS, key): sample(zh, WITHOUT_KEYS, key) for key in tables[WITHOUT_KEYS]}
    for table in ("page", "phrases", "words", "numbers"):
        texts |= {f"{table}.{key}": zh.source.texts(table, key) for key in tables[table]}
    bare = {key: PLACEHOLDER.sub("", "".join(text)) for key, text in texts.items()}
    # Clubs write and say PK for a runoff.
    latin = {key for key, text in bare.items() if re.search("[a-zA-Z]", text.replace("PK", ""))}
    assert latin == {"numerals", "reference.hint"}  # a switch, and a command to type


def test_every_line_that_the_source_names_exists_and_gets_its_details(en):
    wrong, found = [], list(calls())
    for table, pattern, given in found:
        keys = list(filter(re.compile(pattern).fullmatch, en.source.tables[table]))
        if not any(None in given or given >= {*placeholders(en.source, table, k)} for k in keys):
            wrong.append((table, pattern))
    assert len(found) > 150
    assert wrong == [("terms", r"count\..+")]  # English counts as it numbers


def test_no_line_is_unused(en):
    assert unused_lines(en.source) == []


def test_every_way_of_building_a_key_is_known_to_that_check(en):
    assert unexplained_templates(en.source) == []


@pytest.mark.parametrize(
    ("table", "key"),
    [
        *(("public", key) for key in ("dragon.wake", "story.flew", "story.died.age", "end.draw")),
        *(("public", key) for key in ("refused.rude", "ask.seer.check", "sheriff.start")),
        *(("public", key) for key in ("hint.dance.keys", "fault.moon", "coin.ask.crow.curse")),
        *(("public", key) for key in ("read_back.sheriff.start.yes", "seer.news", "menu.stop")),
        *(("private", key) for key in ("seer.result.nobody", "prompt.dance", "seer.check")),
        *(("terms", key) for key in ("menu.dance", "role.dragon", "several.seer", "value.maybe")),
    ],
)
def test_a_dead_line_is_noticed(en, table, key):
    planted = en.source.without(set())
    planted.tables[table][key] = ["Nobody says this."]
    assert unused_lines(planted) == [(table, key)]
