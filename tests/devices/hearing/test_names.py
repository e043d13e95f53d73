import json

import pytest
import soundfile

from narrator.devices.hearing.sound import RATE
from narrator.devices.voice.speech_sounds import speech_sounds
from narrator.script.names import Names
from narrator.script.pack import load_script
from narrator.table.setup.name_check import name_warnings
from tests.devices.hearing.speech import room
from tests.support.command import narrator
from tests.support.models import vosk_model


def warnings(model, script, names):
    script = script.with_names(Names.read(names.split(",")))
    unknown = [way for way in script.phrases.spoken_names if not model.spell(way)]
    return [script.line(cue).text for cue in name_warnings(script, unknown, speech_sounds)]


def test_the_host_is_told_of_names_that_will_be_hard_to_hear(model, script):
    assert warnings(model, script, "Kate,Ben,Kevin,John,Jon,Xqzvik,小明,Hannah,Anna") == [
        "Kate, in seat 1, sounds much like the number 8.",
        "Ben, in seat 2, sounds much like the number 10.",
        "Kevin, in seat 3, sounds much like the number 7.",
        "Jon, in seat 5, sounds much like John.",
        "I cannot hear the name Xqzvik, so say seat 6.",
        "I cannot hear the name 小明, so say seat 7.",
        "Anna, in seat 9, sounds much like Hannah.",
    ]


def test_plain_names_and_respelt_ones_get_no_warning(model, script):
    names = "Anna,David,Emily,James,Maria,Michael,Sarah,Kate,Zoë,小明=show ming"
    assert warnings(model, script, names) == []


def test_mandarin_names_are_compared_by_their_sounds():
    script = load_script("zh").with_names(
        Names.read(["小明", "阿芳", "老王", "婷婷", "大伟", "晓铭"])
    )
    [warning] = name_warnings(script, (), speech_sounds)
    assert script.line(warning).text == "六号的名字晓铭，听起来很像小明。"


@pytest.mark.parametrize(
    ("question", "text", "answers", "words"),
    [
        ("seat", "Maria", [3], "Maria"),
        ("seat", "I vote for David", [2], "David"),
        ("seat", "four", [4], "Xqzvik"),
        ("seat", "victor", [4], "Xqzvik"),
        ("seats", "Emily and David", [[1, 2]], "Emily and David"),
        ("command", "moderator, warn David", ["warn 2"], "warn David"),
    ],
)
def test_hear_takes_names(tmp_path, question, text, answers, words):
    soundfile.write(file := tmp_path / "said.wav", room(text), RATE)
    options = ("--names", "Emily,David,Maria,Xqzvik=victor", f"--set=vosk_model={vosk_model()}")
    ran = narrator("hear", "--question", question, *options, file)
    assert json.loads(ran.out) == {"file": str(file), "answers": answers, "text": words}
