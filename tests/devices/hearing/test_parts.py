import math
import shutil

import numpy as np
import pytest

from narrator.common.errors import UserError
from narrator.devices.hearing.confidence import pick_answer, probabilities
from narrator.devices.hearing.model import SpeechModel, unknown_words
from narrator.devices.hearing.sound import RATE, Resampler, resample
from narrator.table.events import Heard
from tests.support.models import vosk_model


def tone(hertz, rate):
    return np.sin(2 * np.pi * hertz * np.arange(rate) / rate).astype(np.float32)


@pytest.mark.parametrize("rate", [8000, 11025, 44100, 48000])
def test_resampling_keeps_a_tone_whatever_the_blocks(rate):
    resampler = Resampler(rate)
    edges = np.sort(np.random.default_rng(rate).integers(rate, size=300))
    *blocks, last = np.split(tone(1000, rate), edges)
    sound = np.concatenate([*map(resampler.convert, blocks), resampler.convert(last, last=True)])
    assert len(sound) == RATE
    assert np.allclose(sound[50:-50], tone(1000, RATE)[50:-50], atol=0.01)


@pytest.mark.parametrize(("rate", "seconds"), [(8000, 0.125), (44100, 0.045), (48000, 0.045)])
def test_resampling_holds_back_little_of_a_live_stream(rate, seconds):
    resampler, block, converted = Resampler(rate), np.zeros(rate // 50, np.float32), 0
    for count in range(1, 200):
        converted += len(resampler.convert(block))
        assert count / 50 - converted / RATE < seconds


def test_resampling_does_not_fold_high_sounds_down():
    assert np.abs(resample(tone(12000, 48000), 48000)[50:-50]).max() < 0.01


@pytest.mark.parametrize(
    ("odds", "heard"),
    [
        ({"13": 9, "30": 1}, Heard("13")),
        ({"13": 5, "30": 4, None: 1}, Heard("13", "30")),
        ({None: 6, "13": 4}, None),
        ({"13": 4, None: 3, "30": 2, "3": 1}, None),
    ],
)
def test_close_answers_are_rivals_and_doubt_is_refused(odds, heard):
    assert (
        pick_answer(probabilities((m, 100 + math.log(odd)) for m, odd in odds.items()), 0.6)
        == heard
    )


def test_unknown_words_are_named(phrases):
    grammars = [phrases.sample_grammar(q, 40) for q in ("seat", "yes-no", "command")]
    shipped = [
        word for g in grammars for p in (*g.answers, *g.addressed, *g.decoys) for word in p.split()
    ]
    odd = ["gravekeeper", "self-destruct", "Seven", "三号", "gravekeeper"]
    assert unknown_words(vosk_model(), shipped + odd) == ["gravekeeper", "Seven", "三号"]


def test_a_chinese_word_falls_back_on_its_characters(model, monkeypatch):
    monkeypatch.setattr(model, "_knows", {"法官", "十", "三", "号", "a", "b"}.__contains__)
    assert model.spell("法官 十三 号") == ("法官", "十", "三", "号")
    assert model.spell("十四 号") is None
    assert model.spell("ab") is None


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(UserError, match="is not the folder of a whole"):
        SpeechModel(tmp_path)


@pytest.mark.parametrize("name", ["graph/HCLr.fst", "am/final.mdl"])
def test_a_model_cut_short_is_refused_without_a_crash(tmp_path, name):
    folder = shutil.copytree(vosk_model(), tmp_path / "model")
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole[: len(whole) // 2])
    with pytest.raises(UserError, match="fetch it again"):
        SpeechModel(folder)
