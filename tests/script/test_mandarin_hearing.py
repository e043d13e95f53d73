"""Mandarin through real Vosk. The speech is synthetic, so none of this measures accuracy."""

import os
import shutil
import struct
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

import pytest

from narrator.devices.hearing.model import SpeechModel, model_folder, unknown_words
from narrator.devices.hearing.recordings import hear_file
from narrator.devices.voice.recording import Recording
from narrator.script import review
from narrator.script.lines import PublicLine
from narrator.script.pack import language_folder, open_pack
from narrator.table.events import Heard
from tests.support.models import vosk_model
from tests.support.needs import need

CHINESE_MODEL = "NARRATOR_VOSK_MODEL_ZH"
# Each pair is equally long in UTF-8, so that one can be written over the other in a model's file.
DISGUISES = {"two": "二", "ten": "十", "twelve": "十二", "dog": "号", "yes": "是", "banana": "弃票"}


@pytest.fixture(autouse=True)
def espeak():
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")


def answers_heard(zh, model, file, said, **voice):
    with Recording(file, **voice) as recording:
        for text in said:
            recording.pause(1.5)
            recording.say(PublicLine("answer", text))
    grammar = zh.phrases.grammar(("pass", "yes", "no"), (), 20, range(1, 21))
    results = hear_file(model, grammar, file)
    return [result.answer for result in results if isinstance(result, Heard) and not result.rival]


def disguised_model(folder):
    """The English model, with a few of its words spelt in Chinese."""
    shutil.copytree(vosk_model().resolve(), folder, copy_function=os.symlink)
    graph = folder / "graph" / "Gr.fst"
    content = graph.read_bytes()
    for english, chinese in DISGUISES.items():
        length = struct.pack("<i", len(english))
        content = content.replace(length + english.encode(), length + chinese.encode())
    graph.unlink()
    graph.write_bytes(content)
    return SpeechModel(folder)


def test_chinese_words_go_into_vosk_and_come_back_as_answers(zh, tmp_path):
    model = disguised_model(tmp_path / "model")
    assert model.spell("十二 号") == ("十二", "号")
    assert model.spell("二十 号") == ("二", "十", "号")
    assert model.spell("三 号") is None
    said = ["twelve dog", "two ten dog", "yes", "banana"]
    heard = answers_heard(zh, model, tmp_path / "said.wav", said, language="en", voice="espeak")
    assert heard == ["12", "20", "yes", "pass"]


def test_the_chinese_model_hears_mandarin_answers(zh, tmp_path):
    if not os.environ.get(CHINESE_MODEL):
        pytest.skip(f"set {CHINESE_MODEL} to the folder of Vosk's small Chinese model")
    folder = model_folder("zh", Path(os.environ[CHINESE_MODEL]))
    assert [
        *review.unheard(open_pack(language_folder("zh"), None), partial(unknown_words, folder))
    ] == []
    said = ["三号", "十二号", "两号", "七号玩家", "是", "不", "对", "过", "九号", "弃票"]
    meant = [str(zh.phrases.read(text)) for text in said]
    model, file = SpeechModel(folder), tmp_path / "said.wav"
    heard = answers_heard(zh, model, file, said, language="zh", voice=None)
    right = sum(block.size for block in SequenceMatcher(None, meant, heard).get_matching_blocks())
    assert right >= 7, heard
    assert len(heard) - right <= 1, heard
