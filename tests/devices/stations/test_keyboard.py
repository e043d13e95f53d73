import pytest

from narrator.common.keys import CLEAR, OK
from narrator.devices.stations.terminal.keyboard import MAX_LINE_KEYS, MAX_PASTE_KEYS, Keyboard
from narrator.devices.stations.terminal.text import width, wrap


def keys(*reads, piped=False):
    keyboard = Keyboard(piped=piped)
    return [key for received in reads for key in keyboard.keys(received)]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("Player 9\r", [*"Player 9", OK]),
        ("\ufeff９＃＊三\u3000", ["9", OK, CLEAR, "三", " "]),
        ("1\r\n\n#\r\r", ["1", *[OK] * 5]),
        ("\x7f\b*\x1b[3~", [CLEAR] * 4),
        ("\x1b[A\x1b[1;5C\x1bOP\x1b[15~\x1b[[A\x1bx\x00\x07\u202e7", ["7"]),
        ("\x1b]11;rgb:00/11/22\x1b\\\x1b[200~7\x1b[201~", ["7"]),
        ("\x1bOp\x1bOy\x1b[E\x1bOM", ["0", "9", "5", OK]),
        ("\x1b\x1b7", ["7"]),
    ],
)
def test_what_is_typed_however_it_is_split_between_reads(sent, meant):
    assert keys(sent) == meant
    assert keys(*sent) == meant


def test_a_lone_escape_does_not_swallow_the_next_key():
    keyboard = Keyboard(piped=False)
    assert list(keyboard.keys("\x1b")) == []
    keyboard.pause()
    assert list(keyboard.keys("y")) == ["y"]


@pytest.mark.parametrize("piped", [False, True])
def test_a_huge_line_is_cut_and_keeps_its_enter(piped):
    assert keys(*["7" * 4096] * 20, "\n3\n", piped=piped) == [*"7" * MAX_LINE_KEYS, OK, "3", OK]


def test_a_paste_of_megabytes_is_cut_until_the_next_pause():
    keyboard = Keyboard(piped=False)
    assert sum(len(list(keyboard.keys("7\n" * 2048))) for _ in range(500)) == MAX_PASTE_KEYS
    keyboard.pause()
    assert list(keyboard.keys("3")) == ["3"]


@pytest.mark.parametrize("text", ["天黑请闭眼。" * 9, "a few short words " * 9, "x" * 99])
def test_wrapping_fits_and_loses_nothing(text):
    rows = wrap(text, 21)
    assert max(map(width, rows)) <= 21
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")
    assert not any(row.startswith("。") for row in rows)
