import pytest

from narrator.game.cues import Whisper
from narrator.script.lines import Sign

DECK = ("werewolf", "werewolf", "seer", "villager")


@pytest.mark.parametrize(
    ("line", "details", "english", "mandarin"),
    [
        ("death.dies", {"seats": (2,)}, "Player 2 dies.", "二号出局。"),
        ("death.dies", {"seats": (2, 12)}, "Players 2 and 12 die.", "二号和十二号出局。"),
        (
            "death.dies",
            {"seats": (1, 22, 40)},
            "Players 1, 22 and 40 die.",
            "一号、二十二号和四十号出局。",
        ),
        (
            "vote.tally",
            {"target": 2, "votes": 1.0, "seats": (3,)},
            "Player 2 has 1 vote, from player 3.",
            "三号投给二号，共一票。",
        ),
        (
            "vote.tally",
            {"target": 2, "votes": 2.0, "seats": (3,)},
            "Player 2 has 2 votes, from player 3.",
            "三号投给二号，共两票。",
        ),
        (
            "vote.tally",
            {"target": 2, "votes": 2.5, "seats": (3, 4)},
            "Player 2 has 2.5 votes, from players 3 and 4.",
            "三号和四号投给二号，共二点五票。",
        ),
        (
            "opening.deck",
            {"count": 12, "roles": DECK},
            "We are 12 players: 2 Werewolves, the Seer and a Villager.",
            "本局共十二人：两个狼人、预言家和平民。",
        ),
        ("story.night", {"number": 2}, "Night 2.", "第二夜。"),
        ("timer.warning", {"count": 90}, "90 seconds left.", "还有九十秒。"),
        ("timer.warning", {"count": 1}, "One second left.", "还有一秒。"),
        ("timer.warning", {"count": 120}, "120 seconds left.", "还有120秒。"),
    ],
)
def test_lists_plurals_and_numbers(en, zh, line, details, english, mandarin):
    assert en.public(line, details).text == english
    assert zh.public(line, details).text == mandarin


def test_wordings_take_turns_by_the_night_alone(en):
    def nights():
        return [en.public("dawn.wake", {}, night).text for night in range(1, 7)]

    first = nights()
    en.public("dawn.wake", {}, 1)
    assert nights() == first
    assert len(set(first)) == 3
    assert first[:3] == first[3:]
    asked = {en.public("ask.speech", {"seat": s}, 2).text.partition(",")[2] for s in range(1, 41)}
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("whisper", "text", "sign"),
    [
        (Whisper("seer.result", (1,), "wolf", 2), "二号是狼人。", Sign("wolf")),
        (Whisper("witch.victim", (1,), 1), "今晚一号被刀。", Sign(seats=(1,))),
        (Whisper("witch.victim", (1,), None), "今晚你看不到刀口。", Sign("nobody")),
        (Whisper("hunter.status", (1,), True), "你可以开枪。", Sign("yes")),
        (Whisper("wolves.pack", (1, 2), (1, 2)), "狼队是一号和二号。", Sign(seats=(1, 2))),
        (Whisper("gargoyle.result", (1,), "witch", 9), "九号是女巫。", Sign(word="女巫")),
    ],
)
def test_a_secret_has_a_sentence_and_a_sign(zh, whisper, text, sign):
    line = zh.secret(whisper)
    assert (line.text, line.sign) == (text, sign)


def test_a_detail_stays_text(en):
    line = en.public("menu.topic", {"label": "{seat}\x1b[2J\nboard"})
    assert line.text == "{seat} [2J board."


def test_a_private_line_cannot_be_asked_for_in_public(en):
    with pytest.raises(KeyError):
        en.public("seer.result.wolf", {"seat": 3})
