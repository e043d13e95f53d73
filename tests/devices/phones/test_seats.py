import stat
from contextlib import closing

import pytest

from narrator.devices.phones import credentials, limits
from narrator.devices.phones.credentials import Credentials
from narrator.script.lines import PrivateLine
from narrator.table.events import MoveWanted, Seated
from narrator.table.page_views import OwnSecrets, Prompt, RoleCard
from tests.support.phone_client import PhoneServer, table_of, wait_until

ROLE = RoleCard("seer", "Seer", "You are the Seer.")


def test_the_seats_on_offer_follow_the_table(credentials_file):
    with closing(PhoneServer(credentials_file, players=0)) as box:
        phone = box.connect()
        assert phone.enter(box.phones.room_code)["seats"] == []
        assert phone.claim(1)["reason"] == "no_such_seat"
        box.phones.update(table_of(6))
        assert len(phone.expect("lobby")["seats"]) == 6
        box.seat(2)
        assert [each["seat"] for each in phone.expect("lobby")["seats"] if each["taken"]] == [2]
        assert phone.claim(7)["reason"] == "no_such_seat"
        assert phone.claim(6)["type"] == "seated"
        assert box.events() == [Seated(6)]
        assert box.phones.present() == {2, 6}


def test_a_seat_needs_the_code_and_a_phone_gets_one_seat(box):
    assert box.connect().claim(1)["type"] == "refused"
    watcher = box.connect()
    watcher.watch(box.phones.room_code)
    assert watcher.claim(1)["type"] == "refused"
    assert box.seat(2).claim(3)["type"] == "refused"
    assert box.events() == []


def test_a_token_outlasts_the_connection_and_the_box(box, credentials_file):
    phone, code = box.seat(3), box.phones.room_code
    phone.close()
    wait_until(lambda: not box.phones.present())
    assert box.connect().resume(phone.token)["seat"] == 3
    box.restart()
    assert box.phones.room_code == code
    assert box.connect().resume(phone.token)["seat"] == 3
    assert box.connect().resume(phone.token[::-1])["reason"] == "unknown"
    assert box.events() == []
    assert phone.token not in credentials_file.read_text()
    assert stat.S_IMODE(credentials_file.stat().st_mode) == 0o600


def test_a_move_gives_nothing_until_allowed_and_then_shuts_out_the_old_phone(box):
    old, new = box.seat(3), box.lobby()
    assert new.claim(3)["type"] == "waiting"
    assert box.lobby().claim(3)["reason"] == "move_pending"
    assert box.events() == [MoveWanted(3)]
    box.phones.remember(3, OwnSecrets(ROLE))
    box.phones.ask(3, Prompt("check", "Whom?", seats=(1, 2)))
    assert new.catch_up() == []
    old.await_prompt()
    nonce = old.prompt_token
    assert new.answer("1", nonce) == "too_late"

    box.phones.settle_move(3, True)
    assert new.expect("secrets")["role"]["text"] == ROLE.text
    assert old.expect("unseated")["reason"] == "moved"
    box.phones.show(3, PrivateLine("result", "A wolf."))
    assert old.catch_up() == []
    assert old.answer("1", nonce) == "too_late"
    assert new.answer("1") == "accepted"
    box.restart()
    assert box.connect().resume(old.token)["type"] == "unseated"
    assert box.connect().resume(new.token)["type"] == "seated"


def test_a_denied_move_changes_nothing(box):
    old, new = box.seat(3), box.lobby()
    new.claim(3)
    box.phones.settle_move(3, False)
    box.phones.settle_move(3, True)
    assert new.expect("unseated", "seated")["reason"] == "denied"
    assert new.resume(new.token)["type"] == "unseated"
    assert old.catch_up() == []


def test_a_claim_stays_the_one_that_was_announced_while_its_phone_sleeps(box):
    box.seat(3)
    sleeper = box.lobby()
    sleeper.claim(3)
    sleeper.close()
    assert box.lobby().claim(3)["reason"] == "move_pending"
    assert box.connect().resume(sleeper.token)["type"] == "waiting"
    box.phones.settle_move(3, True)
    assert box.connect().resume(sleeper.token)["type"] == "seated"


def test_moves_cannot_pester_the_table(box):
    box.seat(3)
    pest = box.lobby()
    for _ in range(limits.MOVES_PER_ADDRESS.at_once):
        assert pest.claim(3)["type"] == "waiting"
        box.phones.settle_move(3, False)
        pest.expect("unseated")
        pest.enter(box.phones.room_code)
    assert pest.claim(3)["reason"] == "slow_down"
    assert len(box.events()) == limits.MOVES_PER_ADDRESS.at_once


def test_once_locked_a_free_seat_needs_the_tables_word_too(box):
    box.phones.lock_seats()
    box.phones.remember(4, OwnSecrets(ROLE))
    phone = box.lobby()
    assert phone.claim(4)["type"] == "waiting"
    assert phone.catch_up() == []
    assert box.events() == [MoveWanted(4)]
    box.phones.settle_move(4, True)
    assert phone.expect("secrets")["role"]["text"] == ROLE.text
    box.phones.forget_seats()
    assert box.lobby().claim(5)["type"] == "seated"


def test_a_new_game_forgets_phones_claims_and_secrets(box):
    stale, claimant = box.seat(3), box.lobby()
    claimant.claim(3)
    box.phones.remember(4, OwnSecrets(RoleCard("role", "Last week's role.", "")))
    box.phones.forget_seats()
    assert box.phones.present() == frozenset()
    box.phones.settle_move(3, True)
    box.phones.remember(3, OwnSecrets(ROLE))
    for phone in (stale, claimant):
        assert phone.catch_up()[-1] == {"type": "unseated", "reason": "new_game"}
    assert "Last week" not in box.connect().join(box.phones.room_code, 4).transcript()
    box.restart()
    assert box.connect().resume(stale.token)["type"] == "unseated"


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\0", b"[]", b'{"code": "12", "seats": {}}', b'{"code": "1234"', b"[" * 5000],
    ids=range(6),
)
def test_damaged_credentials_are_replaced(credentials_file, content):
    credentials_file.write_bytes(content)
    code = Credentials(credentials_file).code
    assert len(code) == 4
    assert Credentials(credentials_file).code == code


def test_keys_that_cannot_be_written_do_not_stop_a_game(tmp_path):
    (tmp_path / "file").touch()
    with closing(PhoneServer(tmp_path / "file" / "phones.json")) as box:
        assert box.connect().resume(box.seat(1).token)["seat"] == 1


def test_a_full_disk_brings_no_forgotten_phone_back(credentials_file, monkeypatch):
    def full(*_):
        raise OSError("no space left")

    kept = Credentials(credentials_file)
    kept.give(3, "token")
    outdated = credentials_file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(credentials, "write_whole", full)
        kept.reseat({})
    assert Credentials(credentials_file).seat_of("token") is None
    credentials_file.write_bytes(outdated)  # as if it could not even be deleted
    monkeypatch.setattr(credentials, "write_whole", full)
    assert Credentials(credentials_file).seat_of("token") is None


def test_the_code_may_be_typed_with_spaces_or_wide_digits(credentials_file):
    credentials_file.write_text('{"code": "4071", "seats": {}}')
    typed = [" 40 71 ", "４０７１", "4072", "", "四"]
    assert [Credentials(credentials_file).is_code(each) for each in typed] == [
        True,
        True,
        False,
        False,
        False,
    ]
