"""The earpiece is cut off when a seat's time is up, so the longest deal has to fit in it."""

import shutil
import subprocess

import pytest

from narrator.devices.audio.samples import RATE
from narrator.devices.voice.processing import decoded
from narrator.devices.voice.profiles import WORDS_PER_MINUTE, espeak_for
from narrator.devices.voice.text import SENTENCE_PAUSE_SECONDS
from narrator.game.cues import Ask, Whisper
from narrator.roles import ROLES
from narrator.script.names import Name, Names
from narrator.script.pack import load_script
from narrator.table.night.cards import keys_text
from narrator.table.night.secret_sizes import cards_size, deal_size, list_size, role_size
from narrator.table.night.station import LISTEN_SECONDS, naming_seconds
from tests.support.needs import need

WOLVES = [role.id for role in ROLES.values() if role.side == "wolf"]


def seconds(language, whisper, names=None):
    script = load_script(language).with_names(names or Names())
    return seconds_of_text(language, script.secret(whisper).text)


def seconds_of_text(language, text):
    profile = espeak_for(language)
    speed = round(WORDS_PER_MINUTE * profile.pace)
    wave = subprocess.check_output(
        ["espeak-ng", "--stdout", f"-s{speed}", f"-v{profile.voice}", text]
    )
    return len(decoded(wave)) / RATE + SENTENCE_PAUSE_SECONDS


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("players", [9, 12, 20, 40])
def test_a_wolf_hears_his_role_and_his_whole_pack(language, players):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    pack = tuple(range(players - players // 3 + 1, players + 1))  # These take longest to say.
    listing = seconds(language, Whisper("wolves.pack", (), pack))
    for role in WOLVES:
        cards = (role, *["werewolf"] * (len(pack) - 1))
        telling = seconds(language, Whisper("role", (), role)) + listing
        size = deal_size(load_script(language), [ROLES[card] for card in cards])
        assert telling < size.sentences * LISTEN_SECONDS, role


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_role_is_heard_to_the_end_of_its_brief(language):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    for role in ROLES.values():
        given = role_size(load_script(language), [role]).sentences * LISTEN_SECONDS
        assert seconds(language, Whisper("role", (), role.id)) < given, role.id


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_longest_cards_and_lists_are_heard_in_full(language):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    script = load_script(language)
    by_length = sorted(ROLES, key=lambda role: len(script.term(f"a_role.{role}")))
    for count in (2, 3):
        cards = tuple(by_length[-count:])
        ask = Ask("thief.take", (1,), words=(*cards, "pass"), secret=True, cards=cards)
        keys = seconds_of_text(language, keys_text(script, ask, dict(enumerate(cards, 1))))
        told = seconds(language, Whisper("thief.cards", (), cards))
        assert told + keys < cards_size(count).sentences * LISTEN_SECONDS
    for count in (2, 4, 11):
        told = seconds(language, Whisper("pied_piper.charmed", (), (*range(40 - count, 40),)))
        assert told < list_size(count).sentences * LISTEN_SECONDS


@pytest.mark.parametrize(
    ("language", "name"), [("en", "Ann"), ("en", "Maria Alexandrovna"), ("zh", "欧阳娜娜")]
)
@pytest.mark.parametrize("wolves", [1, 3, 13])
def test_names_are_given_the_time_that_they_take(language, name, wolves):
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    names, pack = Names((Name(name),) * 40), Whisper("wolves.pack", (), (*range(41 - wolves, 41),))
    extra = seconds(language, pack, names) - seconds(language, pack)
    assert 0 < extra < naming_seconds(names, wolves)
