"""The clock is simulated and the games are seeded, so these figures are the same on any machine."""

import pytest

from narrator.bench import pace
from narrator.bench.names import NAMES


def test_every_night_is_within_its_target_and_shorter_than_with_fixed_turns():
    figures = list(pace.night_figures())
    assert [figure.name for figure in figures if not figure.met or figure.ratio > 0.6] == []
    assert len(figures) == 6


def test_the_first_day_is_lean():
    words, answers = pace.first_day()
    assert 100 < words <= 190
    assert 15 < answers <= 19


def test_names_keep_the_pace():
    names = (*NAMES, *(f"{name} B" for name in NAMES))
    words, answers = pace.first_day(names=names[:9])
    assert words <= 190 and answers <= 19
    assert pace.night_seconds(2, players=9, names=names[:9]) <= 55
    assert pace.night_seconds(2, players=9, names=names[:9], station="round") <= 195
    assert pace.night_seconds(2, players=20, names=names[:20], station="round") <= 480


def test_a_threshold_tells_a_decoy_from_a_quick_turn_but_hardly_from_a_brisk_one():
    # So few games leave a few points of noise. `narrator bench` plays enough to show 55.
    brisk, quick = (
        pace.decoys_told_apart(style, 150, lambda: None) for style in ("brisk", "quick")
    )
    assert {"seer.check", "witch.save", "witch.poison"} <= brisk.keys()
    assert max(brisk.values()) < 60
    assert min(quick.values()) > 75


@pytest.mark.parametrize(
    ("first", "second", "best"), [([1, 2], [1, 2], 50), ([1, 2], [3], 100), ([2, 3], [1, 2], 75)]
)
def test_the_best_threshold_may_point_either_way(first, second, best):
    assert pace.best_threshold(first, second) == best
