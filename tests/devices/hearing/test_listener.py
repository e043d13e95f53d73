import logging

import numpy as np
import pytest

from narrator.bench.clips import LEAD_SECONDS, levelled
from narrator.bench.table_talk import SENTENCES
from narrator.devices.hearing.listener import Listener
from narrator.devices.hearing.sound import RATE, gain, resample
from narrator.script.grammar import Grammar
from narrator.table.events import Heard, Noted, Unclear
from tests.devices.hearing.speech import SPEECH, hear, room, said


@pytest.fixture
def seat(question):
    return question("seat", 40)


@pytest.fixture
def command(question):
    return question("command", 12)


@pytest.mark.parametrize(
    ("text", "answer"),
    [("seven", "7"), ("player seven", "7"), ("number twenty one", "21"), ("nobody", "pass")],
)
def test_an_answer_is_heard_once(model, seat, text, answer):
    assert hear(model, seat, room(text)) == [Heard(answer)]


def test_one_answer_after_another(model, question):
    grammar = question("yes-no", 12)
    assert hear(model, grammar, room("yes", 1.8, "no")) == [Heard("yes"), Heard("no")]


def test_an_answer_with_no_silence_around_it(model, seat):
    assert hear(model, seat, said("player seven")) == [Heard("7")]


@pytest.mark.parametrize("scale", [0.003, 12])
def test_any_microphone_level(model, seat, scale):
    sound = np.clip(room("player seven", 2.0, "moderator status") * scale, -1, 1)
    assert hear(model, seat, sound) == [Heard("7"), Heard("status")]


@pytest.mark.parametrize(("rate", "block"), [(22050, 100_000), (44100, 441), (48000, 1023)])
def test_any_rate_and_block(model, seat, rate, block):
    sound = resample(room("player seven"), RATE, rate)
    assert hear(model, seat, sound, rate, block) == [Heard("7")]


def test_through_hum_and_an_offset(model, seat):
    sound = room("player seven")
    sound += 0.2 + 0.1 * np.sin(2 * np.pi * 50 * np.arange(len(sound)) / RATE)
    assert hear(model, seat, sound) == [Heard("7")]


def test_over_a_talker(model, seat):
    sound = room("player seven", talker=said(SPEECH, "en-gb+f3"), below_db=12)
    assert hear(model, seat, sound) == [Heard("7")]


@pytest.mark.parametrize("pause", [0.1, 0.3, 0.55])
def test_a_pause_does_not_cut_a_number_in_two(model, seat, pause):
    assert hear(model, seat, room("twenty", pause, "seven")) == [Heard("27")]


@pytest.mark.parametrize("levels_db", [(-7, 0), (-9, 0), (0, -7), (0, -11)], ids=str)
def test_a_softer_half_of_a_hesitant_number_is_kept(model, seat, levels_db):
    first, second = map(gain, levels_db)
    sound = room(said("twenty") * first, 0.45, said("seven") * second)
    assert hear(model, seat, sound) == [Heard("27")]


def test_only_words_that_may_go_on_are_waited_for(model, seat):
    def after_half_a_second(text):
        return Listener(model, seat, RATE).feed(room(text)[: -round(0.75 * RATE)])

    assert after_half_a_second("twenty seven") == [Noted("27")]
    assert after_half_a_second("twenty") == []
    assert hear(model, seat, room("twenty")) == [Heard("20")]


@pytest.mark.parametrize(
    "parts", [["fifty"], ["thirteen"], ["player seventeen"], ["twenty", 0.4, "seven"]], ids=str
)
def test_an_impossible_number_is_not_forced_onto_a_seat(model, question, parts):
    assert hear(model, question("seat", 12), room(*parts)) == [Unclear()]


@pytest.mark.parametrize(("text", "seat_said", "fade_db"), [("four", "24", 14), ("nine", "29", 10)])
def test_a_number_that_trails_off_under_a_talker_keeps_its_end(
    model, seat, text, seat_said, fade_db
):
    sound = said(f"player twenty {text}")
    fading = sound * 10 ** (np.linspace(0, -fade_db, len(sound), dtype=np.float32) / 20)
    talker = said(SPEECH, "en-gb+f3")
    [heard] = hear(model, seat, room(levelled(fading), talker=talker, below_db=12))
    assert seat_said in (heard.answer, heard.rival)


def test_table_talk_brings_nothing(model, seat):
    talk = room(*(part for sentence in SENTENCES[:8] for part in (sentence, 0.6)))
    assert hear(model, seat, talk) == []


@pytest.mark.parametrize("seconds", [0.03, 0.2, 0.5])
def test_a_knock_or_a_cough_brings_nothing(model, seat, seconds):
    noise = np.random.default_rng(0).normal(0, 0.2, round(seconds * RATE))
    dull = np.convolve(noise, np.ones(6) / 6, "same") * np.linspace(1, 0, len(noise))
    assert hear(model, seat, room(dull.astype(np.float32))) == []


@pytest.mark.parametrize("lead", [[], [SPEECH], [SPEECH, 0.4, SPEECH, 0.4, SPEECH]], ids=len)
def test_a_call_is_heard_alone_or_straight_after_a_speech(model, command, lead):
    assert hear(model, command, room(*lead, "moderator done")) == [Heard("done")]


def test_the_seat_in_a_call_is_no_answer(model, seat):
    sound = room("moderator", 0.4, "remove", 0.4, "player seven")
    assert hear(model, seat, sound) == [Heard("remove 7")]


@pytest.mark.parametrize(
    "text", ["seven", "ask the moderator", "the moderator paused the game while I spoke"]
)
def test_during_a_speech_other_words_do_not_count(model, command, text):
    assert hear(model, command, room(text)) == []


def test_a_missing_word_does_not_leave_a_shorter_phrase(model, caplog):
    grammar = Grammar({"seven gravekeeper": "wrong", "eleven": "11"})
    with caplog.at_level(logging.INFO):
        assert Heard("wrong") not in hear(model, grammar, room("seven"))
    assert "seven gravekeeper" in caplog.text
    assert hear(model, grammar, room("eleven")) == [Heard("11")]


@pytest.mark.parametrize(
    "grammar",
    [Grammar(), Grammar({"": "x", '"\\\0': "y"}, {" ": "z", "三 号": "3"}, ("", "<eps>"))],
)
def test_a_grammar_with_nothing_to_hear(model, grammar):
    assert hear(model, grammar, room("seven")) == []


@pytest.mark.parametrize("text", ["player fifty", "player thirteen", "sixty seven", "forty five"])
def test_an_impossible_number_is_not_forced_onto_a_seat_over_a_talker(model, question, text):
    sound = room(text, talker=said(SPEECH, "en-gb+f3"), below_db=12)
    results = hear(model, question("seat", 12), sound)
    assert not [result for result in results if isinstance(result, Heard)]


@pytest.mark.parametrize("softer_db", [0, 3])
def test_a_softer_word_of_the_same_sentence_is_not_taken_for_background_talk(
    model, seat, softer_db
):
    sound = room(said("not") * gain(-softer_db), "seven")
    assert not [result for result in hear(model, seat, sound) if isinstance(result, Heard)]


@pytest.mark.parametrize("order", [1, -1])
def test_one_distant_word_does_not_spoil_an_answer(model, seat, order):
    parts = [said("maybe", "en-gb+f3") * gain(-16), 0.1, "player seven"]
    assert hear(model, seat, room(*parts[::order])) == [Heard("7")]


def test_the_end_of_a_sentence_that_was_under_way_is_no_answer(model, seat):
    sound = room("seven", 0.9, SPEECH)[round(LEAD_SECONDS * RATE) :]
    assert hear(model, seat, sound) == []


def test_a_slow_answer_is_followed_to_its_soft_end_over_a_talker(model, seat):
    slow = np.concatenate([said("player"), np.zeros(3000, np.float32), said("thirty") * gain(-6)])
    sound = room(slow, 0.2, said("eight") * gain(-6), talker=said(SPEECH, "en-gb+f3"), below_db=16)
    assert [heard.answer for heard in hear(model, seat, sound)] == ["38"]


@pytest.mark.parametrize("seed", range(4))
def test_any_jumble_of_sounds_brings_only_answers_of_the_grammar(model, question, seed):
    chance, grammar = np.random.default_rng(seed), question("seat", 12)
    noise = chance.normal(0, 0.1, RATE).astype(np.float32)
    sounds = [*map(said, ("player seven", "twenty", "moderator", SPEECH)), noise, np.ones(RATE)]
    parts = []
    for _ in range(10):
        piece = sounds[chance.integers(len(sounds))][chance.integers(4000) :]
        piece = piece[: round(2 ** chance.uniform(4, 15))] * gain(chance.uniform(-40, 10))
        parts.append(np.pad(piece, (0, round(2 ** chance.uniform(8, 15)))))
    results = hear(model, grammar, np.concatenate(parts).astype(np.float32))
    meanings = {*grammar.answers.values(), *grammar.addressed.values()}
    assert all(result == Unclear() or result.answer in meanings for result in results)
