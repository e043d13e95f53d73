"""A sly player learns no secret, acts for nobody else, and cannot keep a game from its end."""

from collections import Counter

import pytest

from narrator.roles.boards import BOARDS
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.table.room.announcer import Announcer
from narrator.table.room.authority import Authority, TurnAccess
from tests.support.night import NEWER_DECKS
from tests.support.sly_table import MISCHIEF, SlyTable

# Each has the number of pads, the number of phones, and any settings.
STATIONS = [
    (2, 0, {}),
    (3, 3, {}),
    (40, 0, {}),
    (4, 8, {"night_turns": "quick"}),
    (2, 40, {"night": "called"}),
    (2, 40, {"night": "together"}),
    (3, 2, {"station": "round"}),
]
GAMES = 21
PLAIN_BOARDS = 15  # These come first, and have no spare cards.


def played(seed):
    pads, phones, settings = STATIONS[seed % len(STATIONS)]
    board = list(BOARDS)[seed * 4 % PLAIN_BOARDS]
    rules = ("classic", "extended", "tournament")[seed % 3]
    table = SlyTable(seed, board, pads, phones, rules=rules, self_destruct=True, **settings)
    return table.until("setup.after").play()


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_sly_player_gets_away_with_nothing(seed):
    table = played(seed)
    assert table.left < MISCHIEF
    assert table.said[-1] == "setup.after"
    assert peek(latest_game()).is_over
    assert table.onlooker.checked["secret choice"]


@pytest.mark.parametrize("seed", range(len(STATIONS)))
def test_he_gets_away_with_nothing_among_the_newer_roles(seed):
    (pads, phones, settings), decks = STATIONS[seed], list(NEWER_DECKS.values())
    table = SlyTable(seed, None, pads, phones, rules="club", **decks[seed % len(decks)], **settings)
    assert table.until("setup.after").play().said[-1] == "setup.after"
    assert peek(latest_game()).is_over
    assert table.onlooker.checked["secret choice"]


def test_the_games_reach_everything_that_is_checked():
    tables = [played(seed) for seed in range(len(STATIONS))]
    checked = sum((table.onlooker.checked for table in tables), Counter())
    assert checked.keys() == {"phone", "screen", "screen by day", "secret choice", "deed"}
    said = {line for table in tables for line in table.said}
    assert said >= {"hearing.too_soon", "refused.own_pad", "pause.asked", "pause.suspended"}


@pytest.mark.parametrize(
    ("owner", "guard", "stand_in"),
    [
        (TurnAccess, "allows", lambda *_: True),
        (TurnAccess, "uses_shared_outputs", True),
        (Authority, "may_answer_call", lambda *_: True),
        (Authority, "check_public_answer", lambda *_: None),
        (Announcer, "say_in_full", lambda announcer, line: announcer.recite([line]) or []),
    ],
)
def test_the_onlooker_notices_a_missing_guard(monkeypatch, owner, guard, stand_in):
    monkeypatch.setattr(owner, guard, stand_in)
    with pytest.raises(AssertionError) as caught:
        for seed in range(GAMES):
            played(seed)
    assert caught.traceback[-1].path.name == "sly_table.py"
