"""Input that is too deep or too long gets one short line."""

import tomllib

import pytest

from narrator.common import paths
from narrator.common.files import read_toml
from narrator.settings.layers import load_config
from narrator.settings.schema import KEYS
from tests.support.command import narrator

DIGITS, LETTERS = "9" * 5000, "p" * 5000
# Each kind of TOML that users edit, and a command that reads it.
EDITED = {
    "config.toml": ["roles"],
    "voices/mine.toml": ["voices"],
    "mine/lines.toml": ["roles", "--pack", "mine"],
}
TOO_DEEP = {
    "key": "roles" + ".a" * 30_000 + " = 1",
    "quoted key": "roles" + """ . "a.#" . '"'""" * 1000 + " = 1",
    "header": "[roles" + ".a" * 2000 + "]",
    "list header": "[[roles" + ".a" * 2000 + "]]",
    "key after a string": 'x = {y = """\n"#"""", z' + ".a" * 2000 + " = 1}",
}


def short_complaint(*arguments):
    complaint = narrator(*arguments).complaint
    assert len(complaint) < 1000
    return complaint


def save(name, text):
    (file := paths.home() / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


@pytest.mark.parametrize("name", EDITED)
@pytest.mark.parametrize("shape", TOO_DEEP)
def test_a_deep_key_is_refused_before_it_is_parsed(monkeypatch, name, shape):
    save(name, "# Mine\n" + TOO_DEEP[shape])
    monkeypatch.chdir(paths.home())
    parse = tomllib.loads
    monkeypatch.setattr(
        tomllib, "loads", lambda text: pytest.fail("parsed") if "# Mine" in text else parse(text)
    )
    complaint = short_complaint(*EDITED[name])
    assert f"{name}: line" in complaint and "nested too deeply" in complaint


@pytest.mark.parametrize(
    "value",
    ["[" * 17 + "]" * 17, "[" * 5000, "{a.a.a.a.a.a.a.a = " * 200 + "1" + "}" * 200],
    ids=["lists", "endless lists", "tables"],
)
def test_deep_brackets_are_refused(value):
    save("config.toml", f"roles = {value}")
    assert "the limit is 16 levels" in short_complaint("roles")


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_and_digits_in_a_string_or_a_comment_are_only_text(quotes):
    text = "a." * 50 + DIGITS
    file = save("any.toml", f"# it's {text}\nline = {quotes}{text}{quotes}")
    assert read_toml(file) == {"line": text}


@pytest.mark.parametrize("number", [DIGITS, f"-{DIGITS}", f"0x{DIGITS}", f'"{DIGITS}"'], ids=len)
@pytest.mark.parametrize("key", ["seed", "players", "port", "volume"])
def test_an_endless_number_in_the_file(key, number):
    save("config.toml", f"{key} = {number}")
    complaint = short_complaint("roles")
    assert key in complaint and "more than 1,000 digits" in complaint


def test_an_endless_seed_in_a_flag_or_a_variable(monkeypatch):
    assert "--seed: '999" in short_complaint("simulate", "--seed", DIGITS)
    monkeypatch.setenv("NARRATOR_SEED", DIGITS)
    assert "more than 1,000 digits" in short_complaint("simulate")


def test_the_longest_seed_plays():
    assert narrator("simulate", "--players", 6, "--games", 1, "--seed", DIGITS[:1000]).status == 0


@pytest.mark.parametrize("value", [LETTERS, DIGITS, "a/" * 2500, r"a\u0000b"], ids=range(4))
def test_every_setting_refuses_endless_text_and_nul(value):
    for key in KEYS:
        save("config.toml", f'{key} = "{value}"')
        assert f"config.toml: {key}" in short_complaint("roles")


def test_a_long_path_of_short_names_is_taken():
    save("config.toml", f'vosk_model = "{"folder/" * 100}"')
    assert len(load_config().vosk_model.parts) == 100


@pytest.mark.parametrize("name", [LETTERS, "p " * 2500], ids=["word", "words"])
@pytest.mark.parametrize(
    "command",
    [
        "roles --config {}",
        "roles --pack {}",
        "recap {}",
        "scores {}",
        "script new {}",
        "script check {}/pack",
        "voices espeak --wav {}",
        "bench --plot {}/plot.png",
        "bench {}",
        "bench --against {}",
    ],
)
def test_an_endless_path_in_an_argument(command, name):
    ran = narrator(*(word.format(name) for word in command.split()))
    [line] = ran.err.splitlines()
    assert ran.status == 2 and "too long" in line and len(line) < 1000
