import random

import pytest

from narrator.game.cues import Answer
from narrator.script.pack import languages, load_script
from narrator.script.phrases import ANSWERS, COMMANDS

WORDS = (*ANSWERS, *COMMANDS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((nine, "9") for nine in ("9", " 09 ", "Player 9", "NINE", "number nine", "９", "#9.")),
        ("0" * 5000 + "9", "9"),
        ("twenty-one", "21"),
        ("3, 7 and 12", "3 7 12"),
        ("5 gun", "gun 5"),
        ("Moderator, warn player seven!", "warn 7"),
        ("4 self-destructs", "explode 4"),
        ("roll_call", "roll_call"),
        ("forty one", "41"),
    ],
    ids=lambda value: value[-20:],
)
def test_typed_english(en, typed, meant):
    assert str(en.phrases.read(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((nine, "9") for nine in ("九", "九号", "九號", "9号", "９號玩家", "玖号", "我投九号")),
        *((two, "2") for two in ("二号", "两号", "兩號")),
        ("十二号", "12"),
        ("二十一", "21"),
        ("四十一号", "41"),
        ("三号、五号，和十号。", "3 5 10"),
        *((yes, "yes") for yes in ("是", "对", "對", "是的！")),
        *((no, "no") for no in ("不", "不是", "不對")),
        *((none, "pass") for none in ("过", "過", "弃票", "棄票", "法官，过", "撕警徽")),
        ("不投三号", "no 3"),
        ("三号自爆", "explode 3"),
        ("五號　獵槍", "gun 5"),
        ("法官，警告十二号", "warn 12"),
    ],
)
def test_typed_mandarin(zh, typed, meant):
    assert str(zh.phrases.read(typed)) == meant


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", "?", "-3", "−3", "+3", "3.5", ".5", "3-5", "1e3", "½", "9" * 7, "9" * 5000),
        *("banana", "player", "yes no", "9\x00", "三点五", "负三", "号", "是不是", "{seat}"),
    ],
    ids=lambda typed: ascii(typed[:9]),
)
def test_nonsense_is_no_answer(language, typed):
    assert load_script(language).phrases.read(typed) is None


@pytest.mark.parametrize("language", languages())
def test_whatever_is_heard_means_the_same_when_typed(language):
    phrases = load_script(language).phrases
    grammar = phrases.grammar(WORDS, WORDS, 40, range(1, 41))
    heard = {**grammar.answers, **grammar.addressed}
    assert {Answer.of(meant).word for meant in heard.values()} == {"", *WORDS}
    assert {phrase: str(phrases.read(phrase)) for phrase in heard} == heard
    assert [phrases.read(word) for word in WORDS] == [Answer(word) for word in WORDS]


def test_a_grammar_holds_only_its_question(zh):
    grammar = zh.phrases.grammar(["pass"], ["undo"], 12, range(1, 13))
    assert set(grammar.answers.values()) == {"pass", *map(str, range(1, 13))}
    assert grammar.answers["两 号"] == "2"
    assert set(grammar.addressed) == {"法官 撤销", "法官 撤回"}
    assert "十三" in grammar.decoys
    assert "十二" not in grammar.decoys
    assert {"十三", "十三 号", "五十 号 玩家"} <= set(grammar.impossible)
    assert not set(grammar.impossible) & set(grammar.answers)
    assert zh.phrases.sample_grammar("yes-no", 12).impossible == ()


def test_a_speech_can_be_ended_the_usual_way(zh):
    assert zh.phrases.sample_grammar("command", 12).addressed["法官 过"] == "pass"


def test_no_mixture_of_characters_breaks_the_matcher(zh):
    chance = random.Random(7)
    pieces = [*"09-. ,二十号过²٣\u200b\ud800ß", "pass", "法官"]
    typed = ("".join(chance.choices(pieces, k=chance.randrange(6))) for _ in range(3000))
    answers = [answer for answer in map(zh.phrases.read, typed) if answer]
    assert len(answers) > 100
    assert all(Answer.of(str(answer)) == answer for answer in answers)
