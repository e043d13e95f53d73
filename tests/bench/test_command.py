"""The benchmark runs at its smallest size. These tests do not judge the figures that it finds."""

import json
import shutil
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from narrator.bench import context, footprint, parts, replies
from narrator.bench.clips import LabelledClip
from narrator.bench.figures import LeftOutError
from narrator.bench.isolation import run_in_subprocess
from narrator.bench.synthetic import spoken
from narrator.cli.bench import command
from narrator.common.errors import UserError
from narrator.devices.hearing.sound import RATE
from narrator.saving.folder import latest_game
from narrator.settings.layers import changed, load_config
from tests.devices.hearing.speech import SPEECH, said
from tests.support.models import vosk_model
from tests.support.needs import need
from tests.support.soundcard import SoundCard

SMALLEST = partial(context.Sizes, starts=1, bot_games=3, phone_rounds=2, decoy_games=20)


def bench(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--only", "memmory"], "did you mean 'memory'"),
        (["--plot", "a.doc"], "must end in one of .png"),
        (["--plot", "nowhere/a.png"], "no such folder"),
        (["nowhere"], "manifest.tsv"),
        (["--against", "nowhere"], "nowhere: cannot be run"),
    ],
)
def test_bad_input_is_refused_before_anything_is_measured(arguments, cause):
    with pytest.raises(UserError, match=cause):
        bench(*arguments)


def test_parts_that_lack_something_are_left_out_and_the_rest_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(context, "Sizes", SMALLEST)
    lacking = ["--set=speaker=none", f"--set=vosk_model={tmp_path}"]
    only = [f"--only={name.upper()}" for name in parts.PARTS if name != "engine"]
    report = json.loads(bench(*lacking, *only, "--json", "--plot", str(tmp_path / "a.svg")))
    hearing, numbers, sentences, names, people, speeches, *live, pace, phones = report["parts"]
    assert all(p["left_out"] == hearing["left_out"] for p in (numbers, sentences, names, speeches))
    assert people["left_out"] == ["it needs a folder of recordings"]
    assert "Vosk model" in hearing["left_out"][0]
    assert [(p["figures"], "set to none" in p["left_out"][0]) for p in live] == [([], True)] * 4
    assert (pace["left_out"], len(pace["figures"])) == ([], 9)
    assert (phones["left_out"], phones["figures"][-1]["met"]) == ([], True)
    assert "ballots lost, of 162" in (tmp_path / "a.svg").read_text()


def test_titled_and_impossible_numbers_are_counted(monkeypatch):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    few = partial(SMALLEST, spoken_seats=(7, 13), large_numbers=(60,), stretches=1)
    monkeypatch.setattr(context, "Sizes", few)
    arguments = ["--only=numbers", "--voice=espeak", f"--set=vosk_model={vosk_model()}", "--json"]
    [part] = json.loads(bench(*arguments))["parts"]
    figures = {figure["name"]: figure for figure in part["figures"]}
    assert len(figures) == 6
    assert figures["quiet: titled, right"]["ours"] == 100
    forced = figures["quiet: 4 synthetic impossible, taken"]
    assert forced["ours"] == 0 < forced["plain"]


def test_sentences_are_counted_beside_keywords_and_beside_another_narrator(monkeypatch):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    monkeypatch.setattr(context, "Sizes", partial(SMALLEST, phrasings=2))
    monkeypatch.setattr(context.BenchContext, "table_talk", said(SPEECH))
    arguments = ["--voice=espeak", f"--set=vosk_model={vosk_model()}", "--json"]
    [sentences] = json.loads(bench("--only=sentences", *arguments))["parts"]
    assert (len(sentences["figures"]), sentences["left_out"]) == (7, [])

    # This narrator is its own rival here, so both sides must hear the same.
    itself = Path(sys.executable).with_name("narrator")
    [speeches] = json.loads(bench("--only=speeches", f"--against={itself}", *arguments))["parts"]
    endings = speeches["figures"][1]
    assert endings["ours"] == endings["plain"] > 0


def test_names_are_counted_alone_and_in_sentences(monkeypatch):
    monkeypatch.setattr(context, "Sizes", partial(SMALLEST, phrasings=1))
    monkeypatch.setattr(context.BenchContext, "table_talk", said(SPEECH))
    arguments = ["--only=names", "--voice=espeak", f"--set=vosk_model={vosk_model()}", "--json"]
    [part] = json.loads(bench(*arguments))["parts"]
    in_sentences = next(f for f in part["figures"] if f["name"] == "names in sentences: right")
    assert len(part["figures"]) == 8
    assert in_sentences["ours"] > in_sentences["plain"]


def test_recorded_lists_and_asides_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(context.BenchContext, "table_talk", said(SPEECH))
    soundfile.write(tmp_path / "list.wav", said("nine, five, nine and seven"), RATE)
    soundfile.write(tmp_path / "aside.wav", said("a twelve ounce coffee with milk"), RATE)
    rows = "file\tkind\ttext\nlist.wav\tlist\t9 5 9 7\naside.wav\taside\t\n"
    (tmp_path / "manifest.tsv").write_text(rows)
    printed = bench(str(tmp_path), "--only=people", f"--set=vosk_model={vosk_model()}", "--json")
    right, _, asides, _ = json.loads(printed)["parts"][0]["figures"]
    assert (right["ours"], right["plain"], asides["ours"]) == (100, 0, 0)


@pytest.fixture
def config(monkeypatch):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    monkeypatch.setenv("NARRATOR_VOSK_MODEL", str(vosk_model()))
    with SoundCard() as card:
        card.use(monkeypatch)
        yield load_config().model_copy(
            update={"voice": "espeak", "verbosity": "brief", "players": 6}
        )


@pytest.mark.realtime
def test_a_missing_device_is_named(config):
    found = context.BenchContext(config.model_copy(update={"speaker": "tuba"}), (), nullcontext)
    with pytest.raises(LeftOutError, match="speaker: no output device is called 'tuba'"):
        found.need_devices()


@pytest.mark.realtime
@pytest.mark.parametrize("plain", [False, True])
def test_dubbed_and_keyed_answers_get_their_replies_timed(config, plain):
    found = context.BenchContext(config, (), lambda *_: nullcontext(lambda: None))
    with found.rendering("answers", 2) as render:
        clips = [
            LabelledClip(t, spoken(render, t), a) for t, a in (("player three", "3"), ("no", "no"))
        ]
    timed = run_in_subprocess(partial(replies.measure, config, clips, 1, plain), lambda: None)
    for waits in (timed.spoken, timed.keyed):
        assert len(waits.to_sound) == (0 if plain else 1)  # only the game has a tone
        assert [0 < seconds < 5 for seconds in waits.to_words] == [True]
    assert latest_game() is None


@pytest.mark.realtime
def test_a_game_is_played_to_its_end_while_memory_is_watched(config):
    config = changed(config, sheriff=False)
    ticks, talk = [], np.zeros(16000, np.float32)
    used = run_in_subprocess(
        partial(footprint.memory, config, talk, [talk], 1, False), lambda: ticks.append(1)
    )
    assert ticks == [1]
    assert used.peak_bytes >= used.game_bytes[0] > 100e6  # the recogniser alone is larger


@pytest.mark.realtime
def test_the_real_program_is_timed_to_its_first_words(config, monkeypatch):
    monkeypatch.setattr(context, "Sizes", SMALLEST)
    printed = bench("--only", "start", "--voice", "espeak")
    assert "first words" in printed
    assert "Left out" not in printed
