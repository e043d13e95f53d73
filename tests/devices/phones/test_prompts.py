import pytest

from narrator.bench.phones import measure
from narrator.devices.phones import public_channel
from narrator.devices.phones.seat_channel import allows
from narrator.script.lines import PrivateLine, PublicLine
from narrator.table.events import Tapped
from narrator.table.page_views import Option, OwnSecrets, Prompt, RoleCard
from tests.support.phone_client import table_of, wait_until

VOTE = Prompt("vote", "Whom?", (Option("pass", "Abstain"),), seats=(1, 2, 5))
PAIR = Prompt("pair", "Which two?", seats=(1, 2, 5), fewest=2, most=2)
ANY = Prompt("any", "Which?", seats=(1, 2, 5), fewest=0, most=2)
GIFT = Prompt("gift", "Who?", seats=(1, 2), extras=(Option("gun", ""), Option("seer eye", "")))
YES = Prompt("yes", "Well?", (Option("yes", "Yes"),), fewest=0)


@pytest.mark.parametrize(
    ("prompt", "legal", "illegal"),
    [
        (VOTE, ["1", "5", "pass"], ["", "3", "01", " 1", "1 2", "１", "1 pass", "Abstain"]),
        (PAIR, ["1 2", "5 1"], ["1", "1 1", "1 2 5", "1  2", "1 3"]),
        (ANY, ["", "2", "1 2"], [" ", "1 2 5"]),
        (GIFT, ["1 gun", "2 seer eye"], ["1", "gun", "gun 1", "1 2 gun", "5 gun", "1 eye"]),
        (YES, ["yes"], ["", "no", "1"]),
    ],
)
def test_which_answers_a_prompt_allows(prompt, legal, illegal):
    assert [answer for answer in legal + illegal if allows(prompt, answer)] == legal


def test_a_prompt_takes_one_legal_answer_from_its_own_seat(box):
    phone, other = box.seat(3), box.seat(4)
    box.phones.ask(3, VOTE)
    box.phones.ask(4, VOTE)
    assert phone.answer("4") == "not_a_choice"
    nonce = phone.prompt_token
    assert other.answer("1", nonce) == "too_late"
    assert box.connect().answer("1", nonce) == "too_late"
    assert phone.answer("5") == "accepted"
    assert phone.answer("5", nonce) == "too_late"
    box.phones.ask(3, VOTE)
    assert phone.answer("5", nonce) == "too_late"
    assert box.events() == [Tapped(3, "vote", "5")]
    assert phone.answer("2") == "accepted"


def test_a_tap_is_late_after_a_close_a_new_prompt_or_a_restart(box):
    phone = box.seat(3)
    for successor in (None, ANY):
        box.phones.ask(3, VOTE)
        nonce = phone.catch_up()[-1]["token"]
        box.phones.ask(3, successor)
        assert phone.answer("1", nonce) == "too_late"
    box.restart()
    box.phones.ask(3, ANY)
    again = box.connect()
    again.resume(phone.token)
    assert again.answer("1", phone.prompt_token) == "too_late"
    assert box.events() == []


def test_calls_that_change_nothing_send_nothing(box):
    phone = box.seat(3)
    for sent in (2, 0):
        box.phones.ask(3, VOTE)
        box.phones.remember(3, OwnSecrets(RoleCard("role", "Seer", "")))
        box.phones.clear(3)
        box.phones.update(table_of(6))
        assert len(phone.catch_up()) == sent


def test_a_passing_line_replaces_its_like_and_clear_takes_all(box):
    phone = box.seat(3)
    box.phones.show(3, PrivateLine("tally", "One for 5.", passing=True))
    box.phones.show(3, PrivateLine("news", "A."))
    box.phones.show(3, PrivateLine("news", "B."))
    box.phones.show(3, PrivateLine("tally", "Two for 5.", passing=True))
    assert phone.catch_up()[-1]["lines"] == ["A.", "B.", "Two for 5."]
    box.phones.clear(3)
    assert phone.catch_up() == [{"type": "remarks", "lines": []}]


def test_a_secret_cannot_be_captioned(box):
    with pytest.raises(TypeError):
        box.phones.caption(PrivateLine("role", "Seer"))


def test_a_late_page_counts_down_from_where_the_others_are(box, monkeypatch):
    class Clock:
        monotonic = staticmethod(lambda: now)

    now = 100
    monkeypatch.setattr(public_channel, "time", Clock)
    box.phones.update(table_of(6, timer_seconds=60))
    box.connect().catch_up()
    for now, left in ((125, 35), (500, 0)):  # noqa: B007
        watcher = box.connect()
        watcher.watch(box.phones.room_code)
        assert watcher.expect("view")["timer_seconds"] == left


def night_as_received(box, wolf, picks):
    box.restart()  # The table and the host are shown the address and the room code.
    box.phones.forget_seats()
    box.phones.update(table_of(6))
    box.events()
    phones = {seat: box.seat(seat) for seat in (1, 2, 3)}
    table, host = box.connect(), box.host()
    table.watch(box.phones.room_code)
    for seat in phones:
        role = "Werewolf" if seat == wolf else "Villager"
        box.phones.remember(seat, OwnSecrets(RoleCard("role", role, "")))
    box.phones.update(table_of(6, night=True))
    phones[5 - wolf].close()  # Whoever has no turn lets his phone sleep.
    wait_until(lambda: 5 - wolf not in box.phones.present())
    for pick in picks:
        box.phones.ask(wolf, VOTE)
        phones[wolf].answer(pick)
        box.phones.show(wolf, PrivateLine("tally", pick, passing=True))
    box.phones.caption(PublicLine("dawn", "Nobody died."))
    box.phones.ask(1, VOTE)
    phones[1].answer("2")
    reloaded = box.connect()
    reloaded.resume(phones[1].token)
    pages = {"villager": phones[1], "reloaded": reloaded, "table": table, "host": host}
    pages["wolf"] = phones[wolf]
    for page in pages.values():
        page.catch_up()
    return {name: page.transcript() for name, page in pages.items()}


def test_hidden_facts_move_no_byte_for_a_villager_the_host_or_the_table(box):
    one = night_as_received(box, wolf=2, picks=["1"])
    other = night_as_received(box, wolf=3, picks=["5", "pass", "2"] * 4)
    assert [name for name in one if one[name] != other[name]] == ["wolf"]
    assert "Nobody died." in one["table"]
    assert "Villager" in one["villager"]
    assert "Villager" not in one["table"] + one["host"]


def test_forty_phones_vote_at_once_and_no_ballot_is_lost():
    figures = measure(rounds=2)
    assert (figures.phones, figures.ballots, figures.ballots_lost) == (40, 162, 0)
