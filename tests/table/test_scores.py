import os
import time

from narrator.saving.evenings import BREAK_HOURS
from narrator.saving.folder import latest_game, saved_games
from tests.support.command import narrator
from tests.support.needs import ROOT
from tests.support.table import Table, scripted

FIVE = "werewolf,seer,villager,villager,villager"
NAMES = "Anna,Boris,Cleo,David,小明"
VILLAGE_WINS = {"wolves_kill": 3, "seer_check": 1, "exile_vote": [2, 1, 1, 1]}
WOLF_WINS = {"wolves_kill": [3, 4], "exile_vote": 2}


def game(answers, names=NAMES, **settings):
    return Table(scripted(**answers), deal=FIVE, names=names, voting="roll_call", **settings)


def scores(*arguments):
    return [row.split() for row in narrator("scores", *arguments).out.splitlines() if row]


def test_wins_are_counted_by_name_and_side_wherever_a_player_sits():
    game(VILLAGE_WINS).play()
    table = game(WOLF_WINS, names="boris,Anna,Cleo,David,Emily").play()
    assert narrator("scores").out == (
        "After 2 games, the village has won 1, and the wolves 1.\n\n"
        "Player   Games   Village wins   Wolf wins\n"
        "Boris    2       1              1\n"
        "小明     1       1              0\n"
        "Cleo     2       1              0\n"
        "David    2       1              0\n"
        "Emily    1       0              0\n"
        "Anna     2       0              0\n\n"
        "The best voting, with one vote against a wolf: Boris, David and 小明.\n"
        "The sharpest eye, with one wolf found: Boris.\n"
        "The luckiest, still there at the end of 2 games: Boris.\n"
    )
    assert "In the lead, with 2 wins: Boris." in table.text
    assert table.said.index("scores.totals") < table.said.index("setup.after")
    assert table.console.view.scores[1] == ("Boris", "2", "1", "1")


def test_an_unfinished_game_counts_for_nothing_and_tells_nothing():
    game(VILLAGE_WINS).until("ask.speech").play()
    assert narrator("scores").out == "No game has been finished yet.\n"
    Table(scripted(**VILLAGE_WINS)).resume(latest_game())
    game(WOLF_WINS).until("ask.speech").play()
    assert scores()[0][:3] == ["After", "one", "game,"]


def test_the_scoreboard_is_shown_only_between_games():
    table = game(WOLF_WINS).on("setup.after", "2#").until("night.first", 2).play()
    shown = [bool(entry[2].scores) for entry in table.heard if entry[1] == "screen"]
    assert True in shown and not shown[0] and not shown[-1]


def test_the_whole_scoreboard_can_be_heard():
    game(WOLF_WINS).play()
    table = game(WOLF_WINS).on("setup.ready", "0#").on("menu.list", "11#").until("deal.box").play()
    assert "Anna has won 1 of 1.\nBoris has won 0 of 1." in table.text


def test_a_long_break_begins_a_new_evening():
    game(VILLAGE_WINS).play()
    long_ago = time.time() - BREAK_HOURS * 3600 - 60
    os.utime(latest_game(), (long_ago, long_ago))
    game(WOLF_WINS).play()
    assert (scores()[0][1], scores("--all")[0][1]) == ("one", "2")


def test_on_a_box_an_evening_lasts_from_switching_on_through_any_power_cut():
    game(WOLF_WINS).play()
    game(VILLAGE_WINS, box=True).on("setup.after", "2#").until("night.first", 2).play()
    table = Table(box=True).on("setup.resume", "1#").until("setup.after").play()
    assert "After 2 games" in table.text and len(saved_games()) == 3


def test_a_game_that_is_saved_elsewhere_counts_at_its_table(tmp_path):
    game(WOLF_WINS).play()
    table = Table(names=NAMES).on("setup.after", "2#").until("setup.after", 2)
    table.evening = type(table.evening)(table.room, table.sources, tmp_path / "first.jsonl")
    assert "After 2 games" in table.play().text


def test_a_damaged_game_is_reported_and_the_rest_are_counted():
    for _ in range(3):
        game(WOLF_WINS).play()
    saved_games()[1].write_text("rubbish\n")
    ran = narrator("scores")
    assert ran.out.startswith("After 2 games") and "game-0002.jsonl" in ran.err


def test_journals_of_the_first_release_are_scored_by_seat():
    file = ROOT / "tests/fixtures/journal-v1-finished.jsonl"
    rows = scores(file, file, "--language", "zh")
    assert rows[0][0].startswith("打完一局")
    assert {row[0] for row in rows[2:8]} <= {f"{n}号" for n in "一二三四五六七八九十"} | {
        "十一号",
        "十二号",
    }
