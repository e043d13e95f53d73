"""Written roles at a spoken table and on phones, with twin games for what they hide."""

import pytest

from narrator.saving.folder import latest_game
from tests.support.acts import named_causes
from tests.support.table import Table, scripted
from tests.support.together import together

ROLES = """
[role.owl]
side = "god"
effect = "check"
times = 1
name = "Owl"
zh.name = "猫头鹰"

[role.nurse]
side = "god"
effect = "protect"
told = "victim"
name = "Nurse"
zh.name = "护士"

[role.jailer]
side = "villager"
effect = "block"
name = "Jailer"
zh.name = "狱卒"

[role.twin]
side = "villager"
told = "each_other"
name = "Twin"
zh.name = "双子"
"""
DEAL = "werewolf,werewolf,owl,nurse,jailer,minion,twin,twin,lycan"
MOVED = "twin,nurse,lycan,werewolf,minion,owl,jailer,werewolf,twin"
NIGHT = {"wolves_kill": [9], "nurse_choose": [9], "owl_choose": [9], "jailer_choose": [7]}


@pytest.fixture(autouse=True)
def config(tmp_path):
    (file := tmp_path / "home/config.toml").parent.mkdir()
    file.write_text(ROLES, "utf-8")
    return file


@pytest.mark.parametrize("station", ["centre", "round"])
def test_a_night_on_a_shared_screen(station):
    table = Table(scripted(**NIGHT), deal=DEAL, station=station).until("dawn.wake").play()
    shown = {line.text for line in table.outputs["screen"].lines}
    assert {"Player 9 was attacked.", "Player 9 is a wolf."} <= shown
    assert "The Twins are players 7 and 8." in shown
    assert named_causes(table.state.doomed or {}) == {}


def test_a_whole_game_in_mandarin_has_no_latin_letter():
    table = Table(deal=DEAL, language="zh").on("setup.after", "1#").play()
    assert table.state.winner and "猫头鹰请睁眼。" in table.text
    assert not [letter for letter in table.text if letter.isascii() and letter.islower()]


def test_a_night_in_waves_on_phones():
    table = together(scripted(**NIGHT), DEAL).until("dawn.peaceful").play()
    secrets = table.phones.secrets
    assert secrets[3][1:] == ["You checked player 9.", "Player 9 is a wolf."]
    assert secrets[4][1:] == ["Player 9 was attacked.", "You protected player 9."]
    assert secrets[6] == [
        "You are the Minion. You learn who the pack is. You win with the wolves.",
        "The pack is players 1 and 2.",
    ]
    assert "Minion" not in " ".join(secrets[1]) and len(secrets[9]) == 1


def test_a_block_holds_in_waves():
    table = together(scripted(**NIGHT | {"jailer_choose": 4}), DEAL).until("dawn.dead").play()
    assert (table.state.night_dead, len(table.phones.secrets[4])) == ((9,), 1)


@pytest.mark.parametrize(
    "table",
    [
        {},
        {"outputs": ("speech",), "console": False},
        {"station": "round", "outputs": ("screen", "pulses")},
        None,
    ],
)
def test_the_room_cannot_tell_who_is_dead_spent_or_blocked(table):
    def heard(deal, **answers):
        policy, hidden = scripted(**answers), {"reveal_roles": False}
        if table is None:
            game = together(policy, deal, night_turns="fixed", **hidden)
        else:
            game = Table(policy, deal=deal, **hidden, **table)
        return game.until("dawn.wake", 2).play().heard

    # Seat 3 dies first: the Owl in one game, and a Lycan in the other, whose Owl is then spent.
    one = heard(DEAL, wolves_kill=[3, 9], nurse_choose=[1, 9], jailer_choose=[3, 6])
    assert one == heard(MOVED, wolves_kill=[3], owl_choose=4, jailer_choose=2)


@pytest.mark.parametrize(
    ("language", "question", "answer"),
    [
        ("en", "moderator what does the doctor do", "He may protect one player"),
        ("en", "moderator what does the owl do", "He can do this once a game."),
        ("zh", "法官 猫头鹰 是 干什么 的", "技能整局只能用一次。"),
    ],
)
def test_help_explains_a_written_role(language, question, answer):
    table = Table(scripted(), deal=DEAL.replace("lycan", "doctor"), language=language)
    table.on("ask.speech", lambda: table.speak(question))
    table.on("ask.discussion", lambda: table.speak(question))
    about = "about.doctor" if "doctor" in question else "about.owl"
    assert answer in table.until(about).play().text.splitlines()[-1]


def test_a_resumed_game_and_its_rematch_need_no_file(config):
    first = Table(scripted(), deal=DEAL).until("owl.choose").play()
    first.session.close()
    config.unlink()
    table = Table().on("setup.after", "2#").until("opening.deck")
    table.resume(latest_game())
    assert "Owl, open your eyes." in table.text and "the Nurse" in table.text.splitlines()[-1]
    assert table.session.game.setup.definitions == first.session.game.setup.definitions


def test_the_menu_adds_a_written_role_by_its_name():
    table = Table(players=8).on("setup.ready", "0#")
    table.on("menu.list", "4#", lambda: table.speak("nurse"), "0#", "0#").until("deal.box").play()
    assert "nurse" in table.state.cards
