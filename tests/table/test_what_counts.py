"""A secret entry counts without its OK, and its player is told what has counted."""

from itertools import pairwise

import pytest

from narrator.table.events import Drafted, Fault, Mended
from tests.support.acts import last_act, target
from tests.support.night import DEAL, KEYED_CARDS, dawn, night, on_phone, shown
from tests.support.saved_games import Disk
from tests.support.table import Table, scripted
from tests.support.together import TableWithPhones, together

CUPID = DEAL.replace("guard", "cupid")
SEEDS = range(6)  # An answer at random is wrong in some of these.


def with_coin(seed, **answers):
    return Table(scripted(deal_seats=list(KEYED_CARDS), **answers), (), deal=DEAL, seed=seed)


@pytest.mark.parametrize("check", ["02#", "02", "2", "52#02"])
@pytest.mark.parametrize("side", ["1#", "1", "7#1", "0#1#"])
def test_the_coin_is_true_with_or_without_ok(check, side):
    for seed in SEEDS:
        table = with_coin(seed).on("seer.check", check).on("coin.ask.seer.check", side)
        assert table.until("seer.sleep").play().said[-2] == "coin.heads"


@pytest.mark.parametrize("guess", ["09", "52#09#", "1#09#"])
def test_the_witchs_guess_counts_without_ok_and_after_a_slip(guess):
    for seed in SEEDS:
        table = with_coin(seed, wolves_kill=9).on("coin.guess", guess)
        assert "coin.tails" in table.on("coin.ask.witch.save", "0").until("witch.sleep").play().said


@pytest.mark.parametrize(
    ("seat_line", "side_line"),
    [("seer.check", "coin.ask.seer.check"), ("coin.guess", "coin.ask.witch.save")],
)
def test_a_seat_that_is_not_alive_is_answered_at_random_as_was_said(seat_line, side_line):
    def answer(seed):
        table = dawn(with_coin(seed, wolves_kill=9).on(seat_line, "52#").on(side_line, "1#"))
        assert "at random if you key no side, if you name no living seat" in table.text
        asked = table.said[table.said.index(side_line) :]
        return next(line for line in asked if line in ("coin.heads", "coin.tails"))

    assert {answer(seed) for seed in range(12)} == {"coin.heads", "coin.tails"}


def test_every_coin_line_that_wants_keys_mentions_ok():
    table = dawn(with_coin(1))
    asks = [e[3] for e in table.heard if e[1] == "say" and e[2].startswith(("coin.ask", "coin.gu"))]
    assert len(asks) == 3
    assert all("then OK" in text for text in asks)


def test_a_keypad_that_fails_during_the_flip_is_asked_again():
    for seed in SEEDS:
        table = with_coin(seed, seer_check=2)

        def unplug(table=table):
            table.clock.post(Fault("keypad"))
            table.clock.post(Mended("keypad"), 20)

        table.on("coin.ask.seer.check", unplug, "1#").until("seer.sleep").play()
        assert table.said[-2] == "coin.heads"


@pytest.mark.parametrize("style", ["brisk", "fixed", "quick"])
@pytest.mark.parametrize(
    ("keys", "protected", "told"),
    [
        ("09", 9, "Counted: Player 9."),
        ("9", 9, "Counted: Player 9."),
        ("1", None, "Counted: Pass."),  # It may be the start of 10.
        ("09*", None, "Counted: Pass."),
        ("097", None, "Counted: Pass."),
    ],
)
def test_a_whole_entry_counts_when_the_time_runs_out(style, keys, protected, told):
    table = night("guard.protect", keys, night_turns=style)
    assert target(table.state, "protect") == protected
    assert told in shown(table)


def test_an_unconfirmed_yes_uses_the_antidote():
    table = night("witch.save", "1", policy=scripted(wolves_kill=9))
    assert target(table.state, "save") == 9


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("station", ["centre", "round"])
def test_cupid_is_told_the_lovers_that_the_lot_gave_him(station, language):
    table = Table(scripted(), ("speech",), False, deal=CUPID, station=station, language=language)
    table.in_laps[6] = ["03"]
    dawn(table.on("cupid.lovers", "03"))
    script, lovers = table.room.script, last_act(table.state, "bind").named
    told = script.private("by_lot", what=script.private("what", seats=lovers))
    assert told in shown(table, "speech")


@pytest.mark.parametrize("station", ["centre", "round"])
def test_a_motor_pulses_a_lot_and_sounds_the_same_without_one(station):
    def played(keys):
        policy, settings = scripted(deal_seats=list(KEYED_CARDS)), {"night_turns": "fixed"}
        table = Table(policy, ("pulses",), False, deal=CUPID, station=station, **settings)
        table.in_laps[6] = [keys]
        return dawn(table.on("cupid.lovers", keys))

    table = played("03")
    pulsed = [line.sign.seats for line in table.outputs["pulses"].lines if line.id == "nothing"]
    first, second = last_act(table.state, "bind").named
    assert ((first,), (second,)) in pairwise(pulsed)
    assert table.heard == played("0708#").heard


def test_the_coin_owns_up_to_lots_where_a_deck_has_them():
    decks = DEAL, DEAL.replace("guard", "dreamweaver")
    tables = [Table(scripted(), (), deal=deal).until("deal.cards").play() for deal in decks]
    assert ["coin.lots" in table.said for table in tables] == [False, True]


def test_he_is_given_time_to_take_it_in():
    table, times = Table(scripted(), deal=CUPID, night_turns="fixed"), []
    screen = table.outputs["screen"]
    show = screen.show
    screen.show = lambda line: (show(line), times.append(table.clock.time))
    table.on("cupid.lovers", "03").until("cupid.sleep").play()
    assert shown(table)[-1].startswith("By lot")
    assert table.time_of("cupid.sleep") - times[-1] == pytest.approx(3, abs=0.01)


def test_a_holders_unconfirmed_entry_counts():
    table = Table(scripted(), deal=DEAL, station="round")
    table.in_laps = {6: ["09"], 1: ["08"], 2: ["08"], 3: [""]}
    dawn(table)
    assert (target(table.state, "protect"), target(table.state, "attack")) == (9, 8)
    assert "So far: Player 8." in shown(table)


def test_the_pack_is_told_how_its_tie_was_drawn():
    table = night("wolves.kill", "08#09")
    assert f"By lot: Player {target(table.state, 'attack')}." in shown(table)


@pytest.mark.parametrize(("drafts", "protected"), [(["9"], 9), (["8", "9"], 9), (["9", ""], None)])
@pytest.mark.parametrize("kind", ["called", "together"])
def test_a_phones_unconfirmed_choice_counts_unless_he_went_back(kind, drafts, protected):
    table = together(scripted(), DEAL, night=kind)
    table.silent = {6}

    def choose():
        for seconds, draft in enumerate(drafts, 1):
            table.clock.post(Drafted(6, "guard.protect", draft), seconds)

    dawn(table.on("guard.protect", choose).on("together.first", choose))
    assert target(table.state, "protect") == protected
    assert ("Counted: Player 9." if protected else "Counted: Pass.") in on_phone(table, 6)


def test_another_seats_draft_counts_for_nothing():
    table = TableWithPhones(scripted(), [6, 7], deal=DEAL)
    dawn(table.on("guard.protect", Drafted(7, "guard.protect", "9")))
    assert target(table.state, "protect") is None


@pytest.mark.parametrize("rules", ["extended", "classic"])
def test_the_room_cannot_tell_a_choice_that_ran_out_from_none(rules):
    assert night("guard.protect", "09", rules=rules).heard == (
        night("guard.protect", "*", rules=rules).heard
    )


@pytest.mark.parametrize("has_room_again", [False, True])
def test_the_offer_to_stop_says_whether_the_game_is_saved(monkeypatch, has_room_again):
    disk, table = Disk(monkeypatch), Table(scripted(), deal=DEAL, sheriff=False)

    def stop():
        disk.is_full = not has_room_again
        table.press("*15#")

    table.on("night.first", disk.fill).on("ask.speech", stop)
    table.on("stop.unsaved", "1#").on("stop.program", "1#").play()
    assert table.stopped
    assert ("stop.program" in table.said) == has_room_again == ("stop.unsaved" not in table.said)
