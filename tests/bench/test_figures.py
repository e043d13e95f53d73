"""The benchmark's arithmetic, on numbers that are known."""

import numpy as np
import pytest

from narrator.bench import processes
from narrator.bench.figures import Figure, PartResult, Target, table
from narrator.bench.instruments import Onsets
from narrator.devices.audio.samples import to_pcm

HALF = Target(0.5, of_plain=True)


@pytest.mark.parametrize(
    ("ours", "plain", "target", "met"),
    [
        (10, 1, Target(10), True),
        (10.01, 99, Target(10), False),
        (96, None, Target(96, at_least=True), True),
        (95.9, None, Target(96, at_least=True), False),
        (50, 100, HALF, True),
        (0.4, 0.7, HALF, False),
        (0, 0, HALF, False),
        (1, 2, None, None),
    ],
)
def test_a_target_is_met_or_missed(ours, plain, target, met):
    assert Figure("a", "ms", ours, plain, target).met is met


def test_the_table_shows_misses_and_what_was_left_out():
    figures = [Figure("key", "ms", 612.3, 1000, HALF), Figure("idle", "%", 1.234, None, Target(2))]
    assert list(table([PartResult("reply", figures, ["few"], ["no card"])])) == [
        "        narrator  baseline  target",
        "reply",
        "  key   612 ms    1000 ms   at most 0.5 ×  MISSED (0.61 ×)",
        "  idle  1.23%               at most 2%     met",
        "  Note: few",
        "  Left out: no card",
    ]


def test_a_sound_is_timed_from_its_place_in_the_block_that_the_card_took():
    stream, heard_at = np.zeros(400, np.float32), []
    stream[[30, 31, 70, 250]] = 0.5  # the third follows too closely to be a new sound
    onsets = Onsets(1000, 0.04, heard_at)
    onsets.sent(to_pcm(stream[:50]))
    onsets.sent(to_pcm(stream[50:]))
    for seconds, now in ((0.1, 5.0), (0.2, 5.1), (0.3, 9.0), (0.4, 9.1)):
        onsets.taken(seconds, now)
    assert heard_at == pytest.approx([5.07, 9.09])


def mapping(inode, resident_kb, anonymous_kb):
    return (
        f"7f00-7f10 r-xp 00001000 08:01 {inode}    /lib/a b.so\nSize: 999 kB\n"
        f"Rss: {resident_kb} kB\nPss: 1 kB\nAnonymous: {anonymous_kb} kB\n"
    )


def test_descendants_are_summed_and_a_shared_library_counts_once(tmp_path, monkeypatch):
    monkeypatch.setattr(processes.os, "sysconf", lambda name: 100)
    for pid, parent, smaps in (
        (5, 1, mapping(11, 100, 0) + mapping(0, 10, 10)),
        (6, 5, mapping(11, 300, 0)),
        (7, 6, mapping(12, 50, 10)),
        (8, 1, mapping(13, 7000, 0)),  # an outsider
    ):
        (folder := tmp_path / str(pid)).mkdir()
        (folder / "stat").write_text(f"{pid} (a) b) S {parent} {'9 ' * 9}10 20 30 40 9 9")
        (folder / "status").write_text("VmRSS:\t999 kB\nRssAnon:\t  10 kB\n")
        (folder / "smaps").write_text(smaps)
    members = processes.process_tree(5, tmp_path)
    assert [member.name for member in members] == ["5", "6", "7"]
    members.append(tmp_path / "ended")
    assert processes.processor_seconds(members) == 3
    assert processes.own_bytes(members) == 30 * 1024
    assert processes.file_bytes(members) == 340 * 1024
