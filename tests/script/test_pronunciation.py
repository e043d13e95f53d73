import shutil
import subprocess

import pytest

from narrator.devices.voice.text import plain
from tests.support.needs import need


def phonemes(text):
    command = ["espeak-ng", "-q", "-x", "-v", "cmn-latn-pinyin", "--stdin"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("word", ["警长", "禁言长老"])
def test_the_sheriff_and_the_elder_are_zhang_not_chang(word):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    spoken = phonemes(plain(word))
    assert "ts.'a" in spoken
    assert "ts.h" not in spoken


@pytest.mark.parametrize(("word", "sound"), [("反弹", "th'a35n"), ("重新", "ts.h'ong35")])
def test_other_characters_with_two_readings_get_the_right_one(word, sound):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    assert sound in phonemes(plain(word))
