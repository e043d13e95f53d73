"""The scenes that are told during a game, its ending, and its story afterwards."""

import re
from pathlib import Path

import pytest

from narrator.bots.player import Bot
from narrator.saving.folder import latest_game
from narrator.script.pack import load_script
from narrator.script.scenes import GAMES_WITHOUT_REPEAT, SCENES
from narrator.script.source import LINE_TABLES
from narrator.script.wording import PLACEHOLDER
from tests.support.command import narrator, play
from tests.support.table import Table, scripted

NINE = "werewolf,werewolf,seer,witch,guard,hunter,villager,villager,villager"
MOVED = "villager,guard,werewolf,villager,hunter,witch,seer,werewolf,villager"
NAMES = "Anna,Bartholomew,Cleo,Di,Emily,Frank,Grace,Henry,Siobhan=shiv on"
VIOLENCE = {
    "en": r"\b(kill|die[sd]?\b|dying|dea[dt]|poison|sho[ot]|grave\b|bit[et]|bomb|blast|gun|wound"
    r"|victim|attack|destruct|duel|exile|eliminat|surviv|alive|last words|aveng|revenge|curs)",
    "zh": "死|杀|刀|毒|枪|炸|爆|伤|亡|遗言|咬|放逐|决斗|屠|复仇|诅咒|墓|殉",
}


def scenes(table):
    return [entry[3] for entry in table.heard if entry[1] == "say" and entry[2] in SCENES.values()]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "settings", [{"players": 9}, {"players": 24}, {"players": 7, "pack": "gentle"}]
)
def test_three_games_in_a_row_repeat_no_scene(language, settings):
    table = Table(Bot(3).answer, language=language, sheriff=False, **settings)
    table.on("setup.after", "2#", "2#").play()
    told = [re.sub(r"[Pp]layer \d+|[一二三四五六七八九十]+号", "", text) for text in scenes(table)]
    assert table.said.count("scene.opening") == 3
    assert {"scene.dawn.dead", "scene.exile.chosen"} < set(table.said)
    assert len(told) == len(set(told))


def test_games_that_are_started_one_by_one_take_the_scenes_in_turn_too():
    openings = {narrator("play", "--json", "--players", 6).of_type("say")[3]["text"] for _ in "abc"}
    assert len(openings) == 3


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("pack", [None, Path("gentle")])
def test_every_scene_has_a_whole_share_for_each_game(language, pack):
    source = load_script(language, pack).source
    for scene in SCENES.values():
        wordings = source.texts("public", scene)
        assert wordings and len({*wordings}) % GAMES_WITHOUT_REPEAT == 0, scene


def test_brief_leaves_the_scenes_out():
    assert not scenes(Table(players=9, verbosity="brief").play())
    assert "scene." in play().out and "scene." not in play("--set", "verbosity=brief").out


def test_a_pack_with_a_voice_of_its_own_is_not_given_the_usual_scenes():
    told = {line for line in Table(players=9, pack="gothic").play().said if line in SCENES.values()}
    assert told <= {"scene.end.good", "scene.end.wolves"}


def test_a_resumed_game_goes_on_to_its_next_scene():
    policy = scripted(wolves_kill=[7, 8])
    whole = Table(policy, deal=NINE).until("night.later", 2).play()
    Table(scripted(wolves_kill=[7]), deal=NINE).until("night.later").play()
    resumed = Table(scripted(wolves_kill=[8])).until("night.later", 2).resume(latest_game())
    assert scenes(resumed) == scenes(whole)[-2:]


@pytest.mark.parametrize("outputs", [("screen",), ("speech",)])
@pytest.mark.parametrize("station", ["centre", "round"])
def test_twin_games_with_names_and_scenes_sound_alike_and_render_alike(outputs, station):
    def game(deal, **answers):
        settings = {"deal": deal, "names": NAMES, "rules": "extended", "station": station}
        table = Table(scripted(exile_vote=[9], **answers), outputs, **settings)
        return table.until("night.later", 3).play()

    # Seat 3 is bitten in one game and poisoned in the other. A long name is checked in one.
    one = game(NINE, wolves_kill=[3, 7], seer_check=2, witch_save=["no", "yes"])
    other = game(MOVED, witch_poison=[3], seer_check=4, guard_protect=[1, 2])
    assert one.heard == other.heard
    assert one.loudspeaker.prepared == other.loudspeaker.prepared
    assert len(scenes(one)) > 5 and "Cleo died" in one.text


def test_a_scene_is_rendered_before_it_is_needed():
    table = Table(scripted(wolves_kill=[7], exile_vote=[8]), deal=NINE).until("night.later").play()
    assert {*scenes(table)} < {line.text for line in table.loudspeaker.prepared}


@pytest.mark.parametrize("language", VIOLENCE)
def test_nobody_is_killed_in_the_gentle_pack(language):
    def violent_lines(pack):
        source = load_script(language, pack).source
        return [
            key
            for table in (*LINE_TABLES, "page")
            for key in source.tables[table]
            for text in source.texts(table, key)
            if re.search(VIOLENCE[language], PLACEHOLDER.sub("", text), re.IGNORECASE)
        ]

    assert violent_lines(Path("gentle")) == []
    assert len(violent_lines(None)) > 100


def test_the_ending_names_a_turned_child_among_the_winners():
    deal = "werewolf,werewolf,feral_child,villager,villager,villager,villager"
    policy = scripted(feral_child_model=1, wolves_kill=[4, 5], exile_vote=[1])
    text = Table(policy, deal=deal).play().text
    assert "Player 3 began as the Feral Child, and became a wolf." in text
    assert "The winners are players 1, 2 and 3." in text


def test_the_ending_names_the_lovers_and_cupid():
    deal = "werewolf,cupid,villager,villager,villager"
    policy = scripted(cupid_lovers="1 3", wolves_kill=[2, 5], exile_vote=[4])
    table = Table(policy, deal=deal).play()
    assert table.state.winner == "lovers"
    assert "The winners are players 1, 2 and 3." in table.text


def test_the_story_and_the_recap_hold_checks_potions_and_every_vote():
    answers = {"wolves_kill": [7, 8], "witch_save": ["yes"], "witch_poison": [2], "seer_check": [1]}
    answers |= {"sheriff_candidates": "3 4", "sheriff_vote": 3, "exile_vote": 1}
    table = Table(scripted(**answers), deal=NINE, names=NAMES, voting="roll_call")
    told = table.on("setup.after", "1#").play().text.partition("Night 1.")[2]
    recap = narrator("recap").out
    in_order = (
        "The Witch gave her antidote to Grace.",
        "The Seer checked Anna.\nAnna looked like a wolf.",
        "On day 1, we voted for a Sheriff.",
        "voted for Cleo.\nCleo had the most votes.\nCleo took the badge.",
        "voted for Anna.\nAnna had the most votes.\nAnna was exiled.",
        "The Witch poisoned Bartholomew.",
    )
    for text in (told, recap):
        places = [text.index(words) for words in in_order]
        assert places == sorted(places)
    assert "The winners are Cleo, Di, Emily, Frank, Grace, Henry and Siobhan." in recap
