"""The real inbox, on clocks that the test winds."""

import time

import pytest

from narrator.devices import inbox as module
from narrator.devices.inbox import WallClockInbox
from narrator.table.events import Closed, Suspended


@pytest.fixture
def clocks(monkeypatch):
    clocks = {"steady": 100.0, "with_sleep": 500.0}
    monkeypatch.setattr(module, "_seconds_with_sleep", lambda: clocks["with_sleep"])
    monkeypatch.setattr(time, "monotonic", lambda: clocks["steady"])
    return clocks


def wind(clocks, steady, with_sleep):
    clocks["steady"] += steady
    clocks["with_sleep"] += with_sleep


def events(inbox):
    inbox.now()
    inbox.post(Closed())
    return list(iter(lambda: inbox.next(None), Closed()))


@pytest.mark.parametrize(("steady", "with_sleep"), [(30, 30), (0, 30)], ids=["stopped", "asleep"])
def test_a_suspension_is_reported_and_takes_no_time(clocks, steady, with_sleep):
    inbox = WallClockInbox()
    assert events(inbox) == []
    wind(clocks, steady, with_sleep)
    assert (inbox.now(), events(inbox)) == (100, [Suspended()])
    wind(clocks, 1, 1)
    assert (inbox.now(), events(inbox)) == (101, [])


def test_a_slow_start_is_no_suspension(clocks):
    inbox = WallClockInbox()
    inbox.now()
    wind(clocks, 30, 30)
    assert (inbox.now(), events(inbox)) == (130, [])
