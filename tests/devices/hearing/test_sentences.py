"""Whole sentences through the real recogniser."""

import numpy as np
import pytest

from narrator.bench.clips import LEAD_SECONDS
from narrator.devices.audio import samples
from narrator.devices.hearing.listener import Listener
from narrator.devices.hearing.sound import RATE, gain, resample
from narrator.devices.voice import sounds
from narrator.table.events import Heard, Noted, Unclear
from tests.devices.hearing.speech import SPEECH, hear, room, said


def answers(results):
    return [result.answer if isinstance(result, Heard) else result for result in results]


@pytest.mark.parametrize(
    ("asked", "text", "answer"),
    [
        ("seat", "I vote for seven", "7"),
        ("seat", "I believe that it must be twelve", "12"),  # The grammar lacks this one.
        ("seat", "no one", "pass"),
        ("vote.result", "it's a tie between seven and five", "5 7"),
        ("death.shoot", "I shoot six", "6"),
        ("sheriff.direction", "go left", "clockwise"),
        ("yes-no", "that's right", "yes"),
        ("yes-no", "no, it should be seven", "no 7"),
        ("command", "moderator, how much time is left?", "time_left"),
        ("command", "moderator, what does the hunter do?", "about hunter"),
    ],
)
def test_a_sentence_is_heard_once(model, question, asked, text, answer):
    assert answers(hear(model, question(asked), room(text))) == [answer]


def test_a_sentence_over_a_talker(model, question):
    sound = room("my vote goes to six", talker=said(SPEECH, "en-gb+f3"), below_db=14)
    assert answers(hear(model, question("seat"), sound)) == ["6"]


def test_a_recording_may_hold_the_sentence_and_nothing_else(model, question):
    assert answers(hear(model, question("seat"), said("I vote for seven"))) == ["7"]


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        *(("seat", text) for text in ("not seven", "anyone but five", "who voted for two?")),
        *(
            ("seat", text)
            for text in ("seven and five", "I think nine is lying", "I vote for fifty")
        ),
        ("yes-no", "I am not sure"),
        ("command", "moderator, would you like a cup of coffee?"),
    ],
)
def test_a_clear_sentence_that_answers_nothing_is_still_replied_to(model, question, asked, text):
    assert hear(model, question(asked), room(text)) == [Unclear()]


@pytest.mark.parametrize(
    ("asked", "parts", "answer"),
    [
        ("seat", ["six", 0.35, "no, seven"], "7"),
        ("seat", ["I vote for", 1.1, "seven"], "7"),
        ("seats", ["seven", 0.9, "five", 0.9, "and twelve"], "5 7 12"),
    ],
)
def test_a_hesitation_does_not_end_the_answer(model, question, asked, parts, answer):
    assert answers(hear(model, question(asked), room(*parts))) == [answer]


@pytest.mark.parametrize(("rest", "answer"), [([], "6"), ([0.35, "no, seven"], "7")])
@pytest.mark.parametrize("tone_db", [-10, 10])
def test_his_own_tone_neither_delays_an_answer_nor_hides_its_correction(
    model, question, rest, answer, tone_db
):
    listener, sound, timed = Listener(model, question("seat"), RATE), room("six", *rest, 1.0), []
    tone = resample(sounds.sound("accepted"), samples.RATE)
    tone *= np.abs(sound).max() / np.abs(tone).max() * gain(tone_db)
    for start in range(0, len(sound), 320):
        for result in listener.feed(sound[start : start + 320]):
            timed.append((result, start / RATE - LEAD_SECONDS - len(said("six")) / RATE))
            if isinstance(result, Noted):
                sound[start + round(0.16 * RATE) :][: len(tone)] += tone
    (noted, noted_at), (heard, heard_at) = timed
    assert (noted, heard.answer) == (Noted("6"), answer)
    assert noted_at < 0.35
    assert rest or heard_at < 0.7


@pytest.mark.parametrize("ending", [["I'm done"], ["so that's all"], [0.4, "I pass"]], ids=str)
def test_a_speech_ends_on_its_last_words_and_a_lull(model, question, ending):
    assert hear(model, question("speech"), room(SPEECH, 0.1, *ending)) == [Heard("done")]


@pytest.mark.parametrize(
    "parts",
    [
        ["that's all", 0.8, SPEECH],
        ["that's all that seven told us"],
        [SPEECH, 0.3, "I will tell you when I'm done"],
        [SPEECH, 0.3, "and I am not done"],
    ],
    ids=lambda parts: parts[-1][-12:],
)
def test_the_same_words_in_running_talk_do_not_end_it(model, question, parts):
    assert hear(model, question("speech"), room(*parts)) == []


@pytest.mark.parametrize(
    ("text", "below_db"),
    [
        ("moderate amounts of doubt are healthy here", 10),
        ("more or later we will find the wolf", 10),
        ("modern readers would never trust him", 14),
    ],
)
def test_words_like_his_name_beside_a_talker_do_not_interrupt_a_speech(
    model, question, text, below_db
):
    sound = room(text, talker=said(SPEECH, "en-gb"), below_db=below_db)
    assert hear(model, question("speech"), sound) == []


@pytest.mark.parametrize("asked", ["vote.result", "seats"])
def test_a_tie_is_heard_without_its_article_competing_with_eight(model, question, asked):
    assert not [phrase for phrase in question(asked).answers if phrase.startswith("a ")]
    assert answers(hear(model, question(asked), room("a tie"))) == ["tie"]
    assert answers(hear(model, question(asked), room("eight"))) == ["8"]


@pytest.mark.parametrize("voice", ["en-gb", "en-us", "en-us+f3"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("moderator, let's vote", ["done"]),
        ("let's vote", []),
        ("the moderator said we vote soon", []),
    ],
)
def test_only_a_call_to_vote_ends_an_open_discussion(model, question, voice, text, expected):
    results = hear(model, question("discussion"), room(said(text, voice), 1.5))
    assert [result.answer for result in results if isinstance(result, Heard)] == expected
