import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from narrator.cli.script import command
from narrator.common.errors import UserError
from narrator.script.pack import languages, load_script
from tests.support.models import vosk_model
from tests.support.needs import need
from tests.support.soundcard import SoundCard, wait_until


@pytest.fixture(autouse=True)
def no_chosen_model(monkeypatch):
    monkeypatch.setenv("NARRATOR_VOSK_MODEL", "")


def script(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def program(*arguments, env=None):
    words = [sys.executable, "-m", "narrator", *map(str, arguments)]
    return subprocess.run(words, input="", capture_output=True, encoding="utf-8", env=env)


@pytest.mark.parametrize("language", languages())
def test_a_new_pack_changes_nothing_and_holds_every_line(tmp_path, language):
    folder, usual = tmp_path / "my pack", load_script(language).source.tables
    assert script("new", folder, "--language", language).exit_code == 0
    assert load_script(None, folder).source.tables == usual
    for file in folder.iterdir():
        entries = r'(?m)^# (?=[\w."]+ = |    |\])'
        file.write_text(re.sub(entries, "", file.read_text("utf-8")), "utf-8")
    filled = load_script(None, folder).source
    assert filled.tables == usual
    assert all(file.parent == folder for key, file in filled.files.items() if key[0] != "pack")


def test_new_never_overwrites(write_pack):
    folder = write_pack("# mine")
    with pytest.raises(UserError, match="already has"):
        script("new", folder)
    with pytest.raises(UserError, match="is a file, not a folder"):
        script("new", folder / "lines.toml")
    assert [file.read_text() for file in folder.iterdir()] == ["# mine"]


def test_check_lists_what_a_new_language_lacks(tmp_path):
    script("new", tmp_path, "--language", "fr")
    (tmp_path / "mine.toml").write_text('[public]\nbear.roars = "Il grogne."')
    result = script("check", tmp_path)
    assert result.exit_code == 1
    assert f"{tmp_path / 'role-bear.toml'}: public.bear.quiet: is missing" in result.output
    assert f"{tmp_path / 'phrases.toml'}: numbers.40: is missing" in result.output
    assert "not checked against the recogniser: there is no speech model" in result.output
    assert not re.search(r"bear\.roars|dies_one", result.output)


def test_check_names_the_file_and_key_of_every_finding_at_once(write_pack):
    folder = write_pack(
        '[public]\nbear.roars = "{seat}"\nexile.chosen = "Out!"\n"\\u001b[2J" = "x"\n'
        '[words]\nyes = ["aye", "nobody"]\nno = "nay zzyzxq"'
    )
    result = script("check", folder, "--set", f"vosk_model={vosk_model()}")
    assert result.exit_code == 1
    for finding in (
        "public.bear.roars: unknown placeholder '{seat}'",
        "public.exile.chosen: leaves out {seat}",
        "words.yes: 'nobody' is also a phrase of words.pass",
        "words.no: the recogniser does not know 'zzyzxq'",
    ):
        assert f"{folder / 'lines.toml'}: {finding}" in result.output
    assert result.output.endswith(": 5 to mend\n")
    assert "\x1b" not in result.output


@pytest.mark.parametrize("arguments", [(), ("gothic",)])
def test_the_recogniser_knows_every_shipped_english_word(arguments):
    result = script("check", *arguments, "--set", f"vosk_model={vosk_model()}")
    assert (result.exit_code, result.output.count("\n")) == (0, 1), result.output


def test_a_model_of_the_wrong_language_is_found_out():
    result = script("check", "--language", "zh", "--set", f"vosk_model={vosk_model()}")
    for word in ("法官", "号", "十二", "两", "弃票"):
        assert f"does not know '{word}'" in result.output


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["death.dies"], "Players 2, 5 and 12 die.\n"),
        (["Death.Dies_One", "--pack", "gothic"], "Player 2 breathes no more.\n"),
        (["dawn.peaceful", "--language", "zh"], "昨晚是平安夜。\n昨晚是平安夜，无人死亡。\n"),
        (["private.seer.result.wolf"], "Player 2 is a wolf.\n"),
    ],
)
def test_say_prints_each_wording(arguments, printed):
    assert script("say", *arguments, "--set", "speaker=none").output == printed


def test_say_offers_the_nearest_line():
    with pytest.raises(UserError, match=r"did you mean 'dawn\.dead'"):
        script("say", "dawn.ded")


def test_say_records(tmp_path):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    file = tmp_path / "line.wav"
    script("say", "night.first", "--language", "zh", "--voice", "espeak-zh", "--wav", file)
    samples, rate = soundfile.read(file)
    assert 2 < len(samples) / rate < 6
    assert np.abs(samples).max() > 0.1


@pytest.mark.realtime
def test_say_speaks():
    with SoundCard() as card:
        heard = card.record("speaker")
        done = program("script", "say", "bear.roars", "--voice", "espeak", env=card.env)
        assert (done.returncode, done.stdout, done.stderr) == (0, "The Bear roars.\n", "")
        wait_until(lambda: np.abs(heard.samples()).max(initial=0) > 0.05, "the line")


def test_the_program_exits_1_on_findings_and_plays_no_faulty_pack(write_pack):
    folder = write_pack('[public]\nbear.roars = "{seat}"\nbear.quiet = ""')
    assert program("script", "check", folder).returncode == 1
    played = program("play", "--json", "--players", 6, "--pack", folder)
    assert (played.returncode, played.stdout, played.stderr.count("\n")) == (2, "", 1)
    assert "public.bear.roars: unknown placeholder" in played.stderr
    assert "and 1 more" in played.stderr
