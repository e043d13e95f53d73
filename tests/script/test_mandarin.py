import importlib.util
import json
import os
import random
import re
import shutil
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest
import soundfile
from click.testing import CliRunner

from narrator.bots.player import Bot
from narrator.cli.demo import command as demo
from narrator.devices.audio.samples import RATE
from narrator.devices.voice.speech import Speech
from narrator.devices.voice.text import segments
from narrator.game.cues import Answer, Whisper
from narrator.game.rules import RULE_SETS
from narrator.protocol import JsonModerator
from narrator.roles import ROLES
from narrator.roles.boards import BOARDS
from narrator.saving.session import Session
from narrator.script.pack import load_script
from narrator.script.samples import sample
from narrator.settings.dealer import setup_for
from narrator.settings.schema import Config
from narrator.table.night.station import LISTEN_SECONDS
from tests.support.needs import need
from tests.support.shared_scenarios import SHARED_SCENARIOS, shared_scenarios

OFF_THE_BOARDS = ("bomb_man", "old_rogue", "merchant", "knight", "wolf_king", "werewolf", "cupid")


@pytest.fixture
def espeak():
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")


def in_words(script, answer):
    """An answer as a player of this language would type it."""
    word, seats = Answer.of(str(answer))
    named = " ".join(script.term("seat", number=seat) for seat in seats)
    if word in ROLES:
        return script.term(f"role.{word}")
    phrase = script.phrases.words[word][0] if word else ""
    return phrase.replace("{seat}", named) if "{seat}" in phrase else f"{named} {phrase}"


def play(language, config, player):
    """`player(game, lines)` answers the last line, or leaves with None."""
    script, lines = load_script(language), []

    def readline(_):
        answer = player(session.game, lines)
        return b"" if answer is None else f"{in_words(script, answer)}\n".encode()

    out = SimpleNamespace(write=lambda line: lines.append(json.loads(line)), flush=lambda: None)
    with closing(Session.start(setup_for(config), None, {})) as session:
        JsonModerator(session, script, SimpleNamespace(readline=readline), out).run()
    return lines


def same_in_both(config, new_player):
    english, mandarin = (play(language, config, new_player()) for language in ("en", "zh"))
    assert [line | {"text": ""} for line in mandarin] == [line | {"text": ""} for line in english]
    texts = [line["text"] for line in mandarin if "text" in line]
    assert [text for text in texts if not re.fullmatch("([一-鿿，。、：；！？]|PK)+", text)] == []
    return mandarin


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.mark.parametrize(("seed", "board"), list(enumerate([*BOARDS, None, None, None])))
def test_a_bot_game_is_the_same_in_both_languages(seed, board):
    def new_player():
        bot, chance = Bot(seed), random.Random(seed)
        asides = ("status", "roles", "help", "repeat", "41", "3 3", "duel")
        return lambda game, _: chance.choice(asides) if chance.random() < 0.05 else bot.answer(game)

    deck = {"board": board} if board else {"roles": OFF_THE_BOARDS, "players": 12, "deal": "cards"}
    config = Config(seed=seed, rules=list(RULE_SETS)[seed % len(RULE_SETS)], **deck)
    assert same_in_both(config, new_player)[-1]["id"] == "end"


@pytest.mark.parametrize("scenario", shared_scenarios())
def test_an_extra_scenario_is_the_same_in_both_languages(scenario):
    spec = importlib.util.spec_from_file_location("play", SHARED_SCENARIOS / "play.py")
    spec.loader.exec_module(driver := importlib.util.module_from_spec(spec))

    def new_player():
        rounds = dict(enumerate(map(driver.Round, scenario["rounds"]), 1))

        def player(game, lines):
            if current := rounds.get(game.state.night):
                current.must_refuse = False
                return current.answer(lines[-1])
            return None

        return player

    rules, house = scenario.get("rules"), dict(scenario.get("set", {}))
    spare = house.pop("spare", ())
    config = Config(seed=1, deal=scenario["deal"], spare=spare, rules=rules, house=house)
    lines = same_in_both(config, new_player)
    nights = [line for line in lines if (line["type"], line.get("id")) == ("event", "night")]
    assert len(nights) >= len(scenario["rounds"])
    if "winner" in scenario:
        assert lines[-1].get("winner") == scenario["winner"]


def syllables(text):
    command = ["espeak-ng", "-q", "-x", "-v", "cmn-latn-pinyin", "--stdin"]
    spoken = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    return re.sub("[',_|]", "", spoken.stdout).split()


@pytest.mark.parametrize(
    ("line", "details", "pinyin"),
    [
        ("station.call", {"seat": 2}, "er4 hao4"),
        ("station.call", {"seat": 12}, "shi2 er4 hao4"),
        ("story.night", {"number": 2}, "di4 er4 ye4"),
        ("vote.tally", {"target": 3, "seats": (4,), "votes": 2.0}, "liang3 piao4"),
        ("vote.tally", {"target": 3, "seats": (4,), "votes": 2.5}, "er4 dian3 wu3 piao4"),
        ("opening.deck", {"count": 6, "roles": ("werewolf",) * 2}, "liang3 ge5 lang2 ren2"),
        ("timer.more", {"count": 90}, "jiu3 shi2 miao3"),
        ("timer.more", {"count": 120}, "yi1 bai3 er4 shi2 miao3"),
    ],
)
def test_numbers_are_read_as_a_table_says_them(espeak, zh, line, details, pinyin):
    assert "".join(syllables(zh.public(line, details).text)).endswith("".join(syllables(pinyin)))


def test_espeak_can_read_every_character(espeak, zh):
    lines = [key for key in zh.source.files if key[0] in ("public", "private", "terms")]
    characters = set(re.findall("[一-鿿]", "".join("".join(sample(zh, *key)) for key in lines)))
    spelt_out = re.compile(r"\(en\)|(\d\d\D+){3}").search  # as a character that it lacks is
    assert spelt_out(*syllables("𠀀"))
    assert [sound for sound in syllables("。".join(characters)) if spelt_out(sound)] == []


def test_the_longest_secrets_fit_their_time_in_the_earpiece(espeak, zh):
    def seconds(text):
        spoken = segments(text)
        pauses = sum(phrase.pause_seconds for phrase in spoken[:-1])
        return pauses + sum(len(speech.render(phrase, 1)) for phrase in spoken) / RATE

    roles = sorted((zh.secret(Whisper("role", (1,), role)).text for role in ROLES), key=len)
    results = [
        Whisper("feral_child.status", (1,), True),
        Whisper("brothers", (1,), (37, 39)),
        Whisper("gargoyle.result", (1,), "ghost_rider", 37),
        Whisper("psychic.result", (1,), "eclipse_consort", 37),
        Whisper("masque.result", (1,), False, 37),
        Whisper("mechanical_wolf.learned", (1,), "eclipse_consort", 37),
        Whisper("graveyard_keeper.result", (1,), "wolf", 37),
    ]
    with closing(Speech(print, "zh", "espeak-zh")) as speech:
        assert LISTEN_SECONDS < max(map(seconds, roles[-8:])) < 2 * LISTEN_SECONDS
        assert max(seconds(zh.secret(result).text) for result in results) < LISTEN_SECONDS


def test_the_demo_renders_from_start_to_finish(espeak, tmp_path):
    file = tmp_path / "demo.wav"
    options = ["--language", "zh", "--voice", "espeak-zh", "--players", "6", "--seed", "1"]
    result = CliRunner().invoke(demo, [*options, "--wav", str(file)], catch_exceptions=False)
    assert result.exit_code == 0
    assert re.search("天黑请闭眼.*天亮了.*游戏结束", result.output, re.DOTALL)
    assert not re.search("[a-zA-Z]", result.output.replace("PK", ""))
    samples, rate = soundfile.read(file, dtype="float32")
    # Nobody speaks more than eight syllables a second, so no long stretch can be missing.
    assert len(samples) / rate > len(re.findall("[一-鿿]", result.output)) / 8
    assert abs(samples[-3 * rate :]).max() > 0.1
