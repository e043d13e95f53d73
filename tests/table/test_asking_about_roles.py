"""Asking what a role does, where many of the names overlap."""

import pytest

from narrator.roles import ROLES
from narrator.script.pack import load_script
from narrator.script.sample_questions import sample_questions

QUESTIONS = {
    "en": ("moderator, what does the {} do?", "moderator, tell me about the {}"),
    "zh": ("法官，{}是干什么的？", "法官，介绍一下{}"),
}


def asked(language, sentence, question="command"):
    parser = load_script(language).parser(sample_questions(12)[question])
    return str(parser.call(sentence).answer or "")


@pytest.mark.parametrize("language", QUESTIONS)
@pytest.mark.parametrize("question", ["command", "seat", "order_prince.cancel", "scapegoat.ban"])
def test_every_role_can_be_asked_about_by_its_name(language, question):
    script = load_script(language)
    parser = script.parser(sample_questions(12)[question])
    for role in ROLES:
        for way in QUESTIONS[language]:
            sentence = way.format(script.term(f"role.{role}"))
            assert str(parser.call(sentence).answer) == f"about {role}", sentence


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("wolf which", "wolf_witch"),
        ("white wolf", "white_werewolf"),
        ("white werewolf king", "white_wolf_king"),
        ("mask man", "masked_man"),
        ("mask", "masque"),
        ("elder", "village_elder"),
        ("silent elder", "mute_elder"),
        ("demon hunters", "demon_hunter"),
    ],
)
def test_another_way_to_say_a_name_is_not_taken_for_a_part_of_it(name, role):
    assert asked("en", QUESTIONS["en"][0].format(name)) == f"about {role}"


@pytest.mark.parametrize(
    ("language", "talk"),
    [
        ("en", "what does the thief do?"),
        ("en", "moderator, this is a nightmare"),
        ("en", "moderator, he's a thief"),
        ("en", "moderator, four is the tanner"),
        ("en", "the moderator said the prince can cancel it"),
        ("zh", "法官，他就是个老狐狸"),
        ("zh", "法官，四号是白狼人"),
    ],
)
def test_talk_that_holds_a_roles_name_asks_nothing(language, talk):
    assert asked(language, talk) == ""
