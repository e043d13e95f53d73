"""What is typed at night may use the verb of the role that is awake."""

import pytest

from narrator.game.answers import Refused
from narrator.game.cues import Answer, Ask
from narrator.script.expected import expected_for
from narrator.script.narration import read_surely

SEATS = tuple(range(1, 10))
CARDS = ("seer", "wolf_king")


def read(script, ask, text):
    return read_surely(script, text, expected_for(ask, len(SEATS)))


@pytest.mark.parametrize(
    ("question", "english", "mandarin", "seats"),
    [
        ("nightmare.fear", "frighten 3", "恐惧3号", (3,)),
        ("demon_hunter.hunt", "Hunt player three", "我要狩猎三号", (3,)),
        ("eclipse_consort.seal", "seal 3", "封锁３号", (3,)),
        ("half_blood.model", "my model is 3", "混3号", (3,)),
        ("mechanical_wolf.learn", "copy 3", "学3号", (3,)),
        ("mechanical_wolf.use", "poison 3", "守3号", (3,)),
        ("mechanical_wolf.second_kill", "kill 3", "刀3", (3,)),
        ("treasure_master.use", "use it on 3", "验3号", (3,)),
        ("psychic.check", "check 3", "查验3号", (3,)),
        ("pure_maiden.check", "check 3", "验3", (3,)),
        ("wolf_witch.check", "inspect 3", "查3号", (3,)),
        ("masque.mask", "mask 3", "给3号戴面具", (3,)),
        ("poisoner.poison", "poison 3", "毒3号", (3,)),
        ("white_werewolf.kill", "kill 3", "刀3号", (3,)),
        ("dreamweaver.dream", "dream of 3", "让3号梦游", (3,)),
        ("pied_piper.charm", "charm 3 and 4", "迷惑3号和4号", (3, 4)),
        ("dancer.dance", "dance with 3, 4 and 5", "3号4号5号共舞", (3, 4, 5)),
    ],
)
def test_a_seat_may_come_with_its_verb(en, zh, question, english, mandarin, seats):
    ask = Ask(question, (1,), SEATS, ("pass",), secret=True, most=len(seats))
    assert read(en, ask, english) == read(zh, ask, mandarin) == Answer(seats=seats)


def test_a_denied_verb_names_nobody(en, zh):
    ask = Ask("nightmare.fear", (1,), SEATS, ("pass",), secret=True)
    for script, text in ((en, "don't frighten 3"), (zh, "不恐惧3号")):
        with pytest.raises(Refused):
            read(script, ask, text)


@pytest.mark.parametrize(
    ("question", "english", "mandarin", "card"),
    [
        ("thief.take", "take the seer", "拿预言家这张牌", "seer"),
        ("thief.take", "I'll take the Wolf King", "我要当狼王", "wolf_king"),
        ("treasure_master.card", "use the Seer card", "用预言家", "seer"),
    ],
)
def test_a_card_may_come_with_its_verb(en, zh, question, english, mandarin, card):
    ask = Ask(question, (1,), words=CARDS, secret=True, cards=CARDS)
    assert read(en, ask, english) == read(zh, ask, mandarin) == Answer(card)
    assert read(en, ask, "don't take the seer") != Answer("seer")
