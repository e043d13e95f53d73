from pathlib import Path

import pytest
import soundfile

from narrator.bots.demo import PlayerLine, moments
from narrator.devices.voice.profiles import another_voice, choose, named
from narrator.game.cues import Answer
from narrator.roles.boards import BOARDS
from narrator.saving.folder import saved_games
from narrator.script.lines import PublicLine
from narrator.script.sample_questions import sample_questions
from narrator.settings.language import script_for
from narrator.settings.layers import changed
from narrator.settings.schema import Config
from tests.support.command import narrator

QUESTIONS = {
    "demo.says.result": "vote.result",
    "demo.says.shot": "death.shoot",
    "demo.says.yes": "yes-no",
}


@pytest.mark.parametrize(("language", "voice"), [("en", "espeak"), ("zh", "espeak-zh")])
def test_the_demo_takes_under_three_minutes_in_two_voices(language, voice, tmp_path):
    ran = narrator("demo", "--language", language, "--voice", voice, "--wav", tmp_path / "demo.wav")
    assert (ran.status, ran.err) == (0, "")
    assert 90 < soundfile.info(tmp_path / "demo.wav").duration < 180
    assert named(another_voice(language, voice)) != choose(language, voice)
    assert ran.out.count("\n    ") > 6 and not saved_games()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("pack", [None, Path("gentle")])
@pytest.mark.parametrize("seed", range(3))
def test_the_moderator_would_understand_all_that_the_players_say(language, pack, seed):
    config = changed(Config(), language=language, pack=pack, seed=seed)
    script = script_for(config)
    game = moments(config, script)
    names = script.term("demo.names").replace("、", ",").split(",")[:6]
    script = script_for(changed(config, names=names))
    for reply in (moment for moment in game if isinstance(moment, PlayerLine)):
        parser = script.parser(sample_questions(6)[QUESTIONS.get(reply.line.id, "speech")])
        if reply.answer == Answer("done"):
            assert parser.endings.ends_speech(reply.line.text), reply
        else:
            assert parser.typed(reply.line.text).answer == reply.answer, reply
    said = {moment.id for moment in game if isinstance(moment, PublicLine)}
    assert {"scene.opening", "death.shot", "status.alive", "exile.chosen", "end.good"} < said


@pytest.mark.parametrize(("seed", "board"), list(enumerate(BOARDS)))
def test_any_board_can_be_demonstrated_to_its_end(seed, board):
    rules, deal = ("classic", "extended")[seed % 2], ("box", "box", "cards")[seed % 3]
    config = changed(Config(), board=board, seed=seed, rules=rules, deal=deal)
    said = [m.id for m in moments(config, script_for(config)) if isinstance(m, PublicLine)]
    assert "end.winners" in said and "story.night" in said
