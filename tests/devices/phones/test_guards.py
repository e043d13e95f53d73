import http.client
import socket
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from narrator.devices.phones import limits
from narrator.script.lines import PublicLine
from narrator.table.page_views import Option, Prompt
from tests.support.phone_client import TIMEOUT_SECONDS, wait_until

DONE = Prompt("speech", "Speak.", (Option("done", "Done"),))


def get(box, path="/", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", box.port, TIMEOUT_SECONDS)) as client:
        client.request("GET", path, headers=headers)
        response = client.getresponse()
        response.read()
        return response


def plain_connection(box):
    return socket.create_connection(("127.0.0.1", box.port), TIMEOUT_SECONDS)


def still_plays(box, phone, seat):
    box.phones.ask(seat, DONE)
    return phone.answer("done") == "accepted"


def test_only_the_pages_are_served_and_they_are_fenced_in(box):
    for path in ("/", "/host", "/table", "/seat.js", "/base.css"):
        response = get(box, path)
        assert response.status == 200
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none';")
        assert "unsafe" not in policy
    assert {get(box, path).status for path in ("/../credentials.py", "/seating.py", "/static")} == {
        404
    }


def test_other_sites_and_rebound_names_are_refused(box):
    for host in ("other.example", f"127.0.0.1.other.example:{box.port}", "localhost;x", ""):
        assert get(box, Host=host).status == 403
    for host in (f"localhost:{box.port}", f"{socket.gethostname().partition('.')[0]}.local"):
        assert get(box, Host=host).status == 200
    assert get(box, Origin="http://other.example").status == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null", None):
        with pytest.raises(InvalidStatus, match="403"):
            box.connect(origin=origin)
    rebound = f"other.example:{box.port}"
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Sec-WebSocket-Version": "13",
    }
    assert get(box, "/socket", Host=rebound, Origin=f"http://{rebound}", **upgrade).status == 403


def test_a_page_that_talks_nonsense_is_dropped_quietly(box, capfd, caplog):
    phone = box.seat(1)
    nonsense = ["", "{", "[" * 1000, "null", b"\0", '{"type": "fly"}', '{"type": "claim"}']
    nonsense += ['{"type": "claim", "seat": true}', '{"type": "resume", "token": "\\ud800"}']
    for message in nonsense:
        stranger = box.connect()
        stranger.socket.send(message)
        assert stranger.read_to_the_end() == 1008, message
    stranger = box.connect()
    stranger.send("enter", code="1" * limits.MESSAGE_BYTES)
    assert stranger.read_to_the_end() == 1009
    with plain_connection(box) as raw:
        raw.sendall(b"nonsense\r\n\r\n")
        assert b"400" in raw.recv(100)
    assert still_plays(box, phone, 1)
    assert (capfd.readouterr().err, caplog.text) == ("", "")


def test_a_flood_is_cut_off(box):
    phone, flooder = box.seat(1), box.seat(2)
    with pytest.raises(ConnectionClosed):
        for _ in range(50 * limits.MESSAGES.at_once):
            flooder.catch_up()
    assert box.phones.present() == {1}
    assert still_plays(box, phone, 1)


def test_a_guesser_is_stopped_and_locks_out_no_seated_phone(box):
    phone = box.seat(1)
    tries = limits.GUESSES_PER_ADDRESS.at_once
    reasons = [box.connect().watch(f"000{guess}")["reason"] for guess in range(tries + 1)]
    assert reasons == ["wrong_code"] * tries + ["slow_down"]
    assert box.connect().enter(box.phones.room_code)["reason"] == "slow_down"
    reloaded = box.connect()
    assert reloaded.resume(phone.token)["type"] == "seated"
    assert still_plays(box, reloaded, 1)


def test_a_throttle_holds_one_address_then_all_and_lets_go_in_time(monkeypatch):
    class FakeTime:
        monotonic = staticmethod(lambda: now)

    now = 0
    monkeypatch.setattr(limits, "time", FakeTime)
    throttle = limits.Throttle(limits.Rate(1, 10), limits.Rate(3, 2))
    throttle.spend("a")
    assert (throttle.used_up("a"), throttle.used_up("b")) == (True, False)
    throttle.spend("b")
    throttle.spend("c")
    assert throttle.used_up("d")
    now = 2
    assert (throttle.used_up("a"), throttle.used_up("d")) == (True, False)
    now = 11
    assert not throttle.used_up("a")


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_ADDRESS"])
def test_connections_are_counted_even_when_silent(box, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 4)
    phone = box.seat(1)
    with ExitStack() as stack:
        *_, last = [stack.enter_context(plain_connection(box)) for _ in range(4)]
        assert last.recv(1) == b""
        with pytest.raises(ConnectionError):
            get(box)
        assert still_plays(box, phone, 1)


def test_a_silent_connection_is_ended_but_not_a_phones(box, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 1)
    phone = box.seat(1)
    with plain_connection(box) as silent:
        assert silent.recv(1) == b""
    assert still_plays(box, phone, 1)


def test_the_oldest_of_a_seats_pages_makes_way(box):
    first = box.seat(1)
    for _ in range(limits.PAGES_PER_SEAT):
        newest = box.connect()
        newest.resume(first.token)
    assert first.read_to_the_end() == 1008
    assert still_plays(box, newest, 1)


def test_a_phone_that_stops_reading_holds_up_nobody(box):
    healthy = box.seat(1)
    stalled = box.connect(max_queue=1).join(box.phones.room_code, 2)
    long_line = PublicLine("long", "a" * 500_000)
    for _ in range(60):  # more than the backlog and the sockets' buffers hold
        box.phones.caption(long_line)
        assert healthy.expect("caption")["text"] == long_line.text
    wait_until(lambda: box.phones.present() == {1})
    assert still_plays(box, healthy, 1)
    stalled.read_to_the_end()
