import codecs
import json
import re
from pathlib import Path

import pytest

from narrator.common.errors import UserError
from narrator.game.cues import Answer, Whisper
from narrator.script.pack import language_folder, load_script, open_pack
from narrator.script.sample_questions import sample_questions
from narrator.script.source import LINE_TABLES, read_shipped
from narrator.script.wording import PLACEHOLDER
from tests.support.needs import ROOT
from tests.support.table import Table

VERSION_1 = Path(__file__).parent / "pack_v1"
FRENCH = '[pack]\nlanguage = "FR"\n[public]\nbear.roars = "Il grogne."\n[words]\nyes = "oui"'
CHINESE = '[pack]\nlanguage = "zh"\n[public]\nbear.roars = """熊叫了，\n好可怕。"""\n'
MANY = json.dumps([f"{'x' * n} {{number}}" for n in range(1, 60)])


def test_a_version_1_pack_loads():
    script = load_script(None, VERSION_1)
    tally = {"target": 2, "seats": (3,)}
    assert script.public("night.later", {}, 2).text == "Lights out, once more."
    assert script.public("vote.tally", tally | {"votes": 1.0}).text.startswith("A lone vote")
    assert script.public("exile.chosen", {"seat": 4}).text == "Guest 4 is exiled."
    assert script.secret(Whisper("seer.result", (1,), "wolf", 2)).text == "Guest 2 has fangs."
    assert script.source.tables["page"]["name"] == "Café Loup"
    assert script.phrases.read("Ayé") == Answer("yes")
    assert script.phrases.read("innkeeper, give player dozen a warning") == Answer("warn", (12,))
    assert script.phrases.read("correct") is None


def test_a_new_line_is_not_hidden_by_the_old_singular():
    script = load_script(None, VERSION_1)
    assert script.public("death.dies", {"seats": (4,)}).text == "Farewell to guest 4."


def test_a_line_can_be_rendered_from_its_own_placeholders_alone(write_pack):
    pack = write_pack('[public.end]\nrole = "{seats}!"\nrole_one = "{seats}: {a_role}."')
    script = load_script(None, pack)
    assert script.public("end.role", {"seats": (4,)}).text == "Player 4!"
    assert script.public("end.role", {"seats": (4,), "a_role": "cupid"}).text == "Player 4: Cupid."


def test_a_shipped_pack_is_found_by_name_and_leaves_the_usual_script_alone():
    assert "bell" in load_script(None, Path("Gothic")).public("night.first", {}).text
    assert "bell" not in load_script(None).public("night.first", {}).text
    with pytest.raises(UserError, match="did you mean 'gothic'"):
        load_script(None, Path("gotic"))


def test_a_pack_never_leaks_into_another_language(zh):
    assert load_script("zh", Path("gothic")).source == zh.source


def test_a_pack_that_names_no_language_takes_the_one_in_use(write_pack):
    script = load_script("zh", write_pack('[public]\nbear.roars = "熊叫了。"'))
    assert script.public("bear.roars", {}).text == "熊叫了。"
    assert script.public("bear.quiet", {}).text == "熊没有咆哮。"


def test_english_fills_the_gaps_in_a_new_language(write_pack):
    script = load_script("fr", write_pack(FRENCH))
    assert script.language == "fr"
    assert script.public("bear.roars", {}).text == "Il grogne."
    assert script.public("bear.quiet", {}).text == "The Bear is quiet."
    assert script.phrases.read("oui") == script.phrases.read("yes") == Answer("yes")
    assert not script.phrases.decoys
    with pytest.raises(UserError, match="unknown language 'fr'"):
        load_script("fr")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[pubic]\nx = "y"', "unknown table 'pubic'; did you mean 'public'"),
        ('first = "Hush."', "'first' needs a table above it"),
        ('[public]\nnight.frist = "Hush."', "did you mean 'night.first'"),
        ('[public]\nqqqqqq = "Hush."', "writes out every key"),
        ('[public]\nseer.result.wolf = "Wolf!"', "belongs in [private]"),
        ('[public]\nbear.roars_one = "Grr."', "unknown key"),
        ('[public]\nbear.roars = "A"\n"Bear.Roars" = "B"', "public.bear.roars: is there twice"),
        ('[public]\ndawn.dead = "{seats}, {a_role}"', "placeholder '{a_role}'; it may use {seats}"),
        ('[public]\ndawn.dead = "{seats.__class__}"', "unknown placeholder"),
        ('[public]\ndawn.dead = "{seats:999999}"', "unknown placeholder"),
        ('[public]\ndawn.dead = "{{seats}}"', "stray brace"),
        ('[public]\ndawn.dead = "｛seats｝"', "stray brace"),
        ('[public]\ndawn.dead = "{seats}{seats}{seats}{seats}"', "more than 3 times"),
        ('[public]\nbear.roars = ["Grr.", " … "]', "public.bear.roars: is empty"),
        ("[public]\nbear.roars = []", "public.bear.roars: is empty"),
        ("[public]\nbear.roars = 3", "public.bear.roars: should be text in quotes"),
        ("[public]\nbear.roars = [true]", "public.bear.roars: should be text in quotes"),
        (f'[public]\nbear.roars = "{"r" * 2001}"', "longer than 2000"),
        ('[private]\nnothing = ["A", "B"]', "only a public line"),
        ('[page]\nplayer = "{role}"', "page.player: unknown placeholder"),
        ('[terms]\nseat = "{seat}"', "terms.seat: unknown placeholder"),
        ('[terms]\ncount.2 = "{count}"', "terms.count.2: unknown placeholder"),
        ('[terms]\ncount.2 = ""', "terms.count.2: is empty"),
        ('[terms]\nseat = "somebody"', "needs {number}, once"),
        ('[terms]\nseats = "{list}{list}"', "needs {list}, once"),
        (f'[terms]\nlist.between = "{"," * 41}"', "longer than 40"),
        ('[terms]\nnumerals = "word"', "did you mean 'words'"),
        ('[numbers]\nseven = "sept"', "numbers.seven: the key should be a number"),
        ('[numbers]\n07 = "sept"', "the key should be a number"),
        ("[numbers]\n40 = []", "numbers.40: needs at least one phrase"),
        ('[numbers]\n7 = " "', "has no words"),
        ('[numbers]\n7 = "8"', "has digits"),
        ('[numbers]\n7 = "Eight"', "numbers.7: 'eight' is also a phrase of numbers.8"),
        ('[phrases]\nseats = "chair"', "'chair' needs {number}, once"),
        ("[phrases]\nnames = []", "phrases.names: needs at least one phrase"),
        ('[phrases]\nfillers = "one"', "is also a phrase of numbers.1"),
        ('[phrases]\nseats = ["twenty {number}"]', "is also a phrase of numbers.20"),
        (f"[phrases]\nseats = {MANY}", "the limit is 10,000"),
        ('[words]\nyess = "aye"', "did you mean 'yes'"),
        ('[words]\nyes = "aye {seat}"', "words.yes: unknown placeholder '{seat}'"),
        ('[words]\nwarn = "warning"', "needs {seat}, once"),
        ('[words]\nwarn = "{seat}"', "has no words"),
        ('[words]\nyes = "Nobody"', "words.yes: 'nobody' is also a phrase of words.pass"),
        ('[words]\nyes = "no"\nno = "yes"', "is also a phrase of"),
        ('[words]\nyes = "moderator no"', "words.no: 'moderator no' would mean yes, not no"),
        ('[sentences]\nvote.seat = "off with (him|{seat}"', "has a bracket with no partner"),
        ('[sentences]\nvote.seat = "off with [{seat}]"', "needs {seat}, once"),
        ('[sentences]\nvote.pass = "spare {role}"', "unknown placeholder '{role}'"),
        ('[sentences]\nvoet.seat = "off with {seat}"', "did you mean 'vote.seat'"),
        ('[sentences]\nabout.dragon = "wyrm"', "unknown key"),
        (f'[sentences]\nvote.pass = "{"(a|b) " * 40}"', "has too many choices"),
        (f"[vocabulary]\nbefore = {['(a|b|c) (d|e|f) {number}'] * 99}", "past 20,000 sentences"),
        ('[vocabulary]\nbefor = "arr"', "did you mean 'before'"),
        ('[spellings]\n"1" = "x"', "not ASCII or a digit"),
        ('[spellings]\n"é" = "7"', "one to four letters"),
        ('[pack]\nlanguage = "zh"\n[spellings]\n"不" = "是"', "one phrase cannot mean two"),
        ('[pack]\nlanguage = "../en"', "is not a language code"),
        ('[pack]\nlangauge = "en"', "did you mean 'language'"),
        ("[pack]\nversion = 2\n[future]\nx = 1", "pack.version is '2'"),
        (f'[public]\n{"a." * 2000}a = "x"', "nested too deeply"),
        ("[public\n", "is not valid TOML"),
        (CHINESE.encode("gbk"), "another encoding than UTF-8"),
        (CHINESE.encode("big5"), "another encoding than UTF-8"),
        (CHINESE.encode("utf-16"), "the encoding is UTF-16"),
    ],
    ids=lambda value: ascii(value[-30:]),
)
def test_a_faulty_pack_is_refused_with_its_file_and_key(write_pack, content, message):
    with pytest.raises(UserError, match=rf"\.toml: .*{re.escape(message)}"):
        load_script(None, write_pack(content))


def test_a_pack_adds_sentences_and_its_own_words_overrule_the_shipped_ones(write_pack):
    pack = '[sentences]\nvote.seat = "Keelhaul [matey] {seat}"\n[words]\nno = ["sure", "no one"]'
    script, questions = load_script(None, write_pack(pack)), sample_questions(12)
    assert script.parser(questions["seat"]).spoken("keelhaul matey six").answer == Answer("", (6,))
    assert script.parser(questions["yes-no"]).spoken("uh sure").answer == Answer("no")


def test_a_key_in_two_files_is_refused(write_pack):
    folder = write_pack(FRENCH)
    (folder / "more.TOML").write_text('[words]\nyes = "si"')
    with pytest.raises(UserError, match=r"more\.TOML: words\.yes: is also in lines\.toml"):
        load_script(None, folder)


def test_a_file_from_windows_loads_like_a_clean_one(write_pack):
    clean = load_script(None, write_pack(CHINESE))
    windows = codecs.BOM_UTF8 + CHINESE.replace("\n", "\r\n").encode()
    assert load_script(None, write_pack(windows)) == clean
    assert clean.public("bear.roars", {}).text == "熊叫了， 好可怕。"


def test_no_public_line_can_borrow_another_placeholder(en, write_pack):
    # The lines of a role that is written as data are not a pack's to reword.
    tables, public = en.source.tables, read_shipped(language_folder("en")).tables["public"]
    every = {name for t in LINE_TABLES for name in PLACEHOLDER.findall(str([*tables[t].values()]))}
    assert {"a_role", "brief", "seats"} <= every
    greedy = " ".join(f"{{{name}}}" for name in sorted(every))
    pack = write_pack("[public]\n" + "".join(f'"{line}" = "{greedy}"\n' for line in public))
    faults = open_pack(pack, None).faults()
    refused = {re.findall(r"public\.(\S+): .*?'\{(\w+)", f)[0] for f in faults}
    first_release = open_pack(EVERY_LINE_OF_VERSION_1, None).own.tables["public"]
    for line in public:
        plural = line.removesuffix("_one")
        texts = [public.get(plural), public.get(f"{plural}_one"), first_release.get(plural)]
        own = PLACEHOLDER.findall(str(texts))
        assert {name for name in every if (line, name) not in refused} == set(own), line


EVERY_LINE_OF_VERSION_1 = ROOT / "tests/fixtures/pack-v1-every-line"


def test_a_pack_that_overrides_every_line_of_the_first_release_has_no_fault():
    pack = open_pack(EVERY_LINE_OF_VERSION_1, None)
    assert pack.faults() == []
    assert len(pack.own.files) > 800


@pytest.mark.parametrize("board", ["wolf_brothers", "lady_wolf_knight", "seer_witch_hunter_cupid"])
def test_a_whole_game_is_told_in_the_words_of_that_pack(board):
    table = Table(board=board, pack=EVERY_LINE_OF_VERSION_1).until("setup.after").play()
    assert table.state.winner
    first_release = open_pack(EVERY_LINE_OF_VERSION_1, None).own.tables["public"]
    said = list(zip(table.said, table.text.splitlines(), strict=True))
    assert [line for line, text in said if text.startswith("Old") != (line in first_release)] == []
    in_game = [line for line in table.said if not line.startswith(("setup.", "scores."))]
    assert sum(line in first_release for line in in_game) > 0.95 * len(in_game)
