"""The table is offered an unfinished game before a new one buries it."""

from contextlib import closing
from unittest.mock import Mock

import pytest

from narrator.bots.simulated_devices import SimulatedPhones
from narrator.saving.folder import latest_game, saved_games
from narrator.saving.session import Session
from narrator.table.evening import Evening
from tests.support.saved_games import (
    NAMES,
    SIX,
    damage_line,
    finished_game,
    interrupted_game,
    line_of_answer,
)
from tests.support.table import Table, scripted


def box(**settings):
    return Table(scripted(), ("speech",), console=False, box=True, **settings)


def in_person(**settings):
    table = Table(**settings)
    table.evening = Evening(table.room, table.sources, is_scripted=False)
    return table


def path_of(table):
    return table.evening.session.journal.path


def test_the_game_is_described_and_offered_though_flags_name_a_new_one():
    game = interrupted_game(names=NAMES)
    table = in_person(names="Gus,Hana,Ivo,Jo").on("setup.resume", "1#").until("ask.speech").play()
    assert "It has 6 players, including Anna, Boris and Cleo, and stopped at day 1." in table.text
    assert "other games" not in table.text
    assert path_of(table) == game and "Farid, seat 6" in table.text


def test_a_game_that_was_declined_is_not_offered_again():
    interrupted_game()
    finished_game()
    assert "setup.resume" not in in_person(deal=SIX).until("deal.box").play().said


def test_many_unfinished_games_make_one_question():
    for _ in range(3):
        interrupted_game()
    assert in_person(deal=SIX).until("deal.box").play().said.count("setup.resume") == 1


@pytest.mark.parametrize(("keys", "wanted"), [("1#", 1), ("2#", 0)])
def test_a_box_reaches_either_game_by_keys_after_two_crashes(keys, wanted):
    games = interrupted_game(box=True), interrupted_game("wolves.wake", box=True, players=9)
    table = box().on("setup.resume", keys).on("menu.list", "1#").until("status.alive").play()
    assert path_of(table) == games[wanted]


@pytest.mark.parametrize(
    ("language", "others", "item"), [("en", "other games", "one"), ("zh", "其他 对 局", "一")]
)
def test_a_box_reaches_the_older_game_by_voice(language, others, item):
    older, _ = interrupted_game(), interrupted_game(players=9)
    table = box(language=language)
    table.on("setup.resume", lambda: table.speak(others)).on("menu.list", lambda: table.speak(item))
    assert path_of(table.until("status.alive").play()) == older


def test_leaving_the_list_leads_back_to_the_offer():
    _, latest = interrupted_game(), interrupted_game()
    table = box().on("setup.resume", "2#", "1#").on("menu.list", "0#").until("status.alive").play()
    assert path_of(table) == latest


def test_an_older_game_that_is_interrupted_again_is_the_one_offered():
    older, _ = interrupted_game(), finished_game()
    Table().until("ask.speech").resume(older)
    assert path_of(box().on("setup.resume", "1#").until("ask.speech").play()) == older
    finished_game()
    assert "setup.resume" not in box(deal=SIX).until("deal.box").play().said


@pytest.mark.parametrize(("wanted", "forgotten"), [(0, True), (1, False)])
def test_phones_keep_their_seats_only_in_the_game_that_they_took_them_in(wanted, forgotten):
    games, phones = [interrupted_game(phones=no_seats_taken()) for _ in range(2)], watched_phones()
    Table(phones=phones).until("setup.resumed").resume(games[wanted])
    assert phones.forget_seats.called is forgotten


def watched_phones():
    phones = no_seats_taken()
    phones.forget_seats = Mock()
    return phones


def no_seats_taken():
    return SimulatedPhones((), on_prompt=Mock())


def test_a_game_that_had_no_phones_frees_the_seats_of_an_earlier_one_once():
    game = interrupted_game()
    for is_first in (True, False):
        table = Table(phones=(phones := watched_phones())).until("setup.resumed").resume(game)
        table.session.close()
        assert phones.forget_seats.called is is_first


@pytest.mark.parametrize("by_voice", [False, True])
def test_a_box_goes_on_with_a_damaged_game_in_a_copy(by_voice):
    game = interrupted_game()
    damaged = damage_line(game, line_of_answer(game, 1))
    table = box()
    table.on("unfinished.damaged", (lambda: table.speak("yes")) if by_voice else "1#")
    table.until("ask.speech").play()
    assert "I can go on from night 1 in a copy" in table.text and "setup.resumed" not in table.said
    assert saved_games() == [path_of(table)] != [game] and game.read_bytes() == damaged
    assert "stopped at day 1" in box().until("setup.resume").play().text


def test_a_damaged_game_that_is_declined_gets_no_copy_and_can_be_picked_later():
    game = interrupted_game()
    damage_line(game, line_of_answer(game, 1))
    box(deal=SIX).on("unfinished.damaged", "0#").until("night.first").play()
    assert sorted(game.parent.iterdir()) == [game, latest_game()]
    table = box().on("setup.resume", "2#").on("menu.list", "1#").on("unfinished.damaged", "1#")
    assert path_of(table.until("status.alive").play()) == saved_games()[0] != game


def test_a_game_that_another_narrator_has_open_is_left_to_it():
    with closing(Session.resume(interrupted_game())):
        table = in_person(deal=SIX).on("setup.resume", "1#").until("deal.box").play()
    assert "unfinished.cannot_open" in table.said and len(saved_games()) == 2


@pytest.mark.parametrize(
    ("deck", "is_damaged", "said"),
    [({}, False, {"setup.resume"}), ({}, True, {"setup.damaged"}), ({"deal": SIX}, False, set())],
)
def test_scripted_input_gets_only_the_question_that_it_always_got(deck, is_damaged, said):
    game = interrupted_game()
    if is_damaged:
        damage_line(game, 9)
    table = Table(**deck).on("setup.players", "6#")
    table.until("deal.box").play()
    assert {"setup.resume", "setup.damaged", "unfinished.damaged"} & set(table.said) == said
