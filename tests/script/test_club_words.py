"""The words that Mandarin clubs use, and the room code, as they are written and as they sound."""

import shutil
import subprocess
from pathlib import Path

import pytest

from narrator.devices.voice.text import segments
from narrator.game.cues import Answer
from narrator.game.discussion import DIRECTIONS
from narrator.game.story import story, story_so_far
from narrator.script.expected import Expected
from narrator.script.pack import load_script
from tests.support.needs import need
from tests.support.table import Table, scripted
from tests.support.together import together

GUARDED = "werewolf,guard,witch,villager,villager,villager,villager"
BROTHERS = "elder_wolf,lil_wolf,werewolf,guard,witch" + ",villager" * 6


def sounds(text, voice="cmn-latn-pinyin"):
    """The phonemes of a line, after the voice's own tidying and cutting."""
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    pieces = "\n".join(piece for segment in segments(text) for piece in segment.pieces)
    command = ["espeak-ng", "-q", "-x", "-v", voice, "--stdin"]
    spoken = subprocess.run(
        command, input=pieces, capture_output=True, encoding="utf-8", check=True
    )
    return "".join(c for c in spoken.stdout if c.isalpha() or c == "@")


@pytest.mark.parametrize(
    ("language", "voice", "digits"),
    [("en", "en-us", "zero seven one two"), ("zh", "cmn-latn-pinyin", "ling2 qi1 yi1 er4")],
)
def test_the_room_code_is_shown_in_digits_and_read_one_by_one(language, voice, digits):
    table = together(None, GUARDED, language=language)
    table.phones.room_code = "0712"
    captions = []
    table.console.caption = captions.append
    table.until("setup.ready").play()
    assert "0712" in next(line.text for line in captions if line.id == "phones.join")
    said = next(entry[3] for entry in table.heard if entry[1:3] == ("say", "phones.join"))
    assert sounds(said, voice).endswith(sounds(digits, voice))


def test_a_runoff_is_called_pk_and_the_voice_says_both_letters(zh):
    details = {"seat": 2, "seats": (2, 3), "targets": (4,)}
    lines = ("vote.runoff", "ask.runoff.speech", "exile.runoff.opens", "sheriff.runoff.opens")
    for line in (*lines, "votes.runoff"):
        assert "phikhei" in sounds(zh.public(line, details).text), line


@pytest.mark.parametrize(
    ("direction", "word"), list(zip(DIRECTIONS, ("警左", "警右"), strict=True))
)
def test_the_sheriffs_left_and_right_are_offered_as_the_parser_reads_them(zh, direction, word):
    parser = zh.parser(Expected(("sheriff.direction",), words=DIRECTIONS))
    assert word in zh.public("ask.sheriff.direction", {}).text
    assert word in (label := zh.term(f"button.{direction}"))
    assert f"{DIRECTIONS.index(direction) + 1}：{label}" in zh.term("keys.direction")
    assert parser.typed(word).answer == parser.typed(label).answer == Answer(direction)


def test_an_abstention_is_called_what_a_player_may_say(zh):
    assert zh.public("vote.heard_abstain", {}).text == "弃票。"
    assert zh.phrases.read(zh.term("button.abstain")) == Answer("pass")


def deaths_told(table, script):
    cues = story_so_far(table.session.game)
    return [script.line(cue).text for cue in cues if cue.id.startswith("story.died.")]


def played(deal, nights, **answers):
    table = Table(scripted(**answers), deal=deal, guard_plus_antidote="dies", sheriff=False)
    return table.until("night.later", nights).play()


def test_the_wolf_king_takes_a_player_along(zh):
    table = played("wolf_king," + GUARDED, 1, exile_vote=[1], death_shoot=[6])
    assert deaths_told(table, zh) == ["一号被放逐。", "六号被带走。"]


def test_the_story_says_when_a_guard_and_an_antidote_cancelled_out(en, zh, write_pack):
    table = played(GUARDED, 1, guard_protect=[4], wolves_kill=[4], witch_save=["yes"])
    assert [*story(table.session.game)] == []
    assert deaths_told(table, zh) == ["四号同守同救，守护和解药抵消，死于狼刀。"]
    assert "the guard and the antidote cancelled out" in deaths_told(table, en)[0]
    assert "whistle" in deaths_told(table, load_script("en", Path("gentle")))[0]
    older_pack = write_pack('[public]\nstory.died.wolves = "{seat} fed the fish."')
    assert deaths_told(table, load_script("en", older_pack)) == ["Player 4 fed the fish."]


def test_protections_of_different_nights_or_seats_do_not_cancel_out(zh):
    answers = {"guard_protect": [5, 4], "wolves_kill": [4, 4, 4], "witch_save": ["yes"]}
    assert deaths_told(played(GUARDED, 3, **answers), zh) == ["四号被狼人杀死。"]


def test_a_victim_of_two_attacks_would_have_died_in_any_case(zh):
    table = played(
        BROTHERS,
        2,
        exile_vote=[1],
        guard_protect=[7, 6],
        wolves_kill=["pass", 6],
        lil_wolf_kill=[6],
        witch_save=["yes"],
    )
    actions = {act.action.id for act in table.state.acts if act.landed == (6,)}
    assert actions == {"attack", "revenge", "protect", "save"}
    assert deaths_told(table, zh) == ["一号被放逐。", "六号被狼人杀死。"]
