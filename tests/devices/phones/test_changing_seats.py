"""Leaving, cancelling, moving between games, and requests that outlast a restart."""

import json
from contextlib import closing

import pytest

from narrator.devices.phones import limits
from narrator.devices.phones.credentials import digest
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Left, MoveWanted, RequestDropped, Seated, Tapped
from narrator.table.page_views import OwnSecrets, Prompt, RoleCard
from tests.support.phone_client import PhoneServer, table_of

VOTE = Prompt("vote", "Whom?", seats=(1, 2))


def give_secrets(box, seat):
    text = f"secret of {seat}"
    box.phones.remember(seat, OwnSecrets(RoleCard("seer", "Seer", text)))
    box.phones.show(seat, PrivateLine("check", text))
    box.phones.ask(seat, Prompt("check", text, seats=(1,)))


def asking_for(box, seat):
    phone = box.lobby()
    assert phone.claim(seat)["type"] == "waiting"
    assert box.events() == [MoveWanted(seat)]
    return phone


def test_a_seat_that_is_left_is_free_and_shows_its_old_pages_nothing(box):
    phone, tab, other = box.seat(3), box.connect(), box.seat(4)
    tab.resume(phone.token)
    assert other.latest("joined")["seats"] == [3, 4]
    phone.send("leave")
    assert [page.expect("unseated")["reason"] for page in (phone, tab)] == ["left", "left"]
    assert box.events() == [Left(3)]
    assert box.phones.present() == box.phones.claimed() == {4}
    assert other.latest("joined")["seats"] == [4]
    box.phones.lock_seats()
    give_secrets(box, 3)
    assert phone.catch_up() == tab.catch_up() == []
    asking_for(box, 3)
    box.restart()
    assert box.connect().resume(phone.token)["reason"] == "unknown"


def test_coming_and_going_cannot_pester_the_table(box, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(1000, 1))
    pest = box.lobby()
    for _ in range(limits.LEAVINGS_PER_ADDRESS.at_once):
        assert pest.claim(3)["type"] == "seated"
        pest.send("leave")
        pest.enter(box.phones.room_code)
    assert pest.claim(3)["reason"] == "slow_down"
    assert box.events() == [Seated(3), Left(3)] * limits.LEAVINGS_PER_ADDRESS.at_once


def test_a_cancelled_request_cannot_be_allowed_and_makes_way(box):
    old, new = box.seat(3), asking_for(box, 3)
    assert old.request("cancel") == new.request("leave") == "too_late"
    new.send("cancel")
    assert new.expect("unseated")["reason"] == "cancelled"
    assert box.events() == [RequestDropped(MoveWanted(3))]
    box.phones.settle_move(3, True)
    assert old.catch_up() == []
    assert box.connect().resume(new.token)["reason"] == "unknown"
    asking_for(box, 3)


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_request_is_granted_once_its_seat_is_free_and_has_no_secrets(box, is_locked):
    old, new = box.seat(3), asking_for(box, 3)
    if is_locked:
        box.phones.lock_seats()
        give_secrets(box, 3)
    old.send("leave")
    assert box.next_event() == Left(3)
    if is_locked:
        assert new.catch_up() == []
        box.phones.forget_game()
    assert new.latest("seated")["seat"] == 3
    assert box.events() == [RequestDropped(MoveWanted(3)), Seated(3)]
    assert "secret of" not in new.transcript()


def test_a_request_for_a_seat_that_is_gone_is_dropped(box):
    box.seat(6)
    new = asking_for(box, 6)
    box.phones.update(table_of(5))
    assert new.expect("unseated")["reason"] == "new_game"
    assert box.events() == [RequestDropped(MoveWanted(6))]


def test_a_request_and_the_lock_outlast_a_restart(box, credentials_file):
    box.phones.lock_seats()
    phone = asking_for(box, 3)
    assert phone.token not in credentials_file.read_text()
    box.restart()
    again = box.connect()
    assert again.resume(phone.token) == {"type": "waiting", "seat": 3, "token": phone.token}
    box.phones.update(table_of(6))
    assert box.connect().resume(phone.token)["type"] == "waiting"
    assert box.events() == [MoveWanted(3)]
    asking_for(box, 4)
    box.phones.settle_move(3, True)
    assert again.expect("seated")["seat"] == 3


def test_a_saved_request_whose_page_never_returns_blocks_nobody(box):
    box.seat(3)
    gone = asking_for(box, 3)
    box.restart()
    box.phones.update(table_of(6))
    new = asking_for(box, 3)
    assert box.connect().resume(gone.token)["reason"] == "unknown"
    box.phones.settle_move(3, True)
    assert new.expect("seated")["seat"] == 3


def test_forgetting_a_game_wipes_every_page_and_keeps_the_seats(box):
    phone = box.seat(3)
    box.phones.lock_seats()
    box.phones.caption(PublicLine("end", "The secret of the game is out."))
    for seat in (3, 4):
        give_secrets(box, seat)
    box.phones.forget_game()
    assert phone.latest("secrets")["role"] is None
    assert phone.latest("remarks")["lines"] == phone.latest("captions")["lines"] == []
    assert phone.prompt is None
    assert "secret of" not in box.seat(4).transcript()
    assert box.phones.present() == {3, 4}


def test_phones_follow_their_players_to_new_seats_and_take_nothing_along(box):
    phones = {seat: box.seat(seat) for seat in range(1, 6)}
    moved_request, kept_request = asking_for(box, 2), asking_for(box, 1)
    for seat, phone in phones.items():
        give_secrets(box, seat)
        phone.catch_up()
        phone.frames.clear()
    old_prompt = phones[2].prompt_token
    phones[5].close()

    box.phones.reseat({1: 1, 2: 3, 3: 2, 5: 4, 6: 5})
    assert box.phones.claimed() == {1, 2, 3, 4}
    assert box.phones.present() >= {1, 2, 3}
    assert box.events() == [RequestDropped(MoveWanted(2))]
    assert [each["type"] for each in phones[1].catch_up()] == ["joined"]
    assert [phones[old].latest("seated")["seat"] for old in (2, 3)] == [3, 2]
    for page in (phones[4], moved_request):
        assert page.expect("unseated")["reason"] == "new_game"
    assert kept_request.catch_up() == []
    woken = box.connect()
    assert woken.resume(phones[5].token)["seat"] == 4
    woken.catch_up()
    for page in (phones[2], phones[3], woken):
        assert "secret of" not in page.transcript()
    assert phones[2].answer("1", old_prompt) == "too_late"
    box.phones.ask(3, VOTE)
    assert phones[2].answer("2") == "accepted"
    assert box.events() == [Tapped(3, "vote", "2")]

    box.restart()
    seats = [box.connect().resume(phone.token).get("seat") for phone in phones.values()]
    assert seats == [1, 3, 2, None, 4]


def test_two_phones_cannot_be_moved_to_one_seat(box):
    with pytest.raises(ValueError, match="share a seat"):
        box.phones.reseat({1: 2, 2: 2})


def test_credentials_that_an_earlier_release_saved_still_open(credentials_file):
    credentials_file.write_text(json.dumps({"code": "4071", "seats": {"3": digest("token")}}))
    with closing(PhoneServer(credentials_file)) as box:
        assert box.phones.room_code == "4071"
        assert box.connect().resume("token")["seat"] == 3
        assert box.lobby().claim(4)["type"] == "seated"
