import json
import os
from pathlib import Path

import pytest

from narrator.common import paths
from narrator.settings.layers import from_assignments, load_config, remember

RELEASED = Path(__file__).parents[1] / "fixtures" / "remembered-v1.json"
LONG_AGO, FAR_AHEAD = 1, 4_000_000_000


@pytest.fixture(params=[LONG_AGO, FAR_AHEAD])
def save(request):
    """Saves the settings file, dated before or after the clock."""

    def saved(text, name="config.toml"):
        paths.home().mkdir(exist_ok=True)
        (file := paths.home() / name).write_text(text)
        os.utime(file, (request.param, request.param))
        return file

    return saved


def from_the_menu(file=None, **changes):
    remember(load_config(file=file), **changes)


def test_the_menu_beats_the_file_and_a_flag_beats_the_menu(save):
    save("volume = 0.9")
    from_the_menu(volume=0.5)
    assert load_config().volume == 0.5
    assert load_config(from_assignments(("volume=0.2",))).volume == 0.2


def test_an_edit_beats_the_menu_for_that_setting_only(save):
    save("volume = 0.9\nrate = 2")
    from_the_menu(volume=0.5, rate=1.5, blind=True)
    save("# Friday\nvolume = 0.7\nRate = 2\nblind = false")
    config = load_config()
    assert (config.volume, config.rate, config.blind) == (0.7, 1.5, False)


def test_an_edit_that_is_taken_back_does_not_bring_the_menu_back(save):
    save("volume = 0.9")
    from_the_menu(volume=0.5)
    save("volume = 0.7")
    assert load_config().volume == 0.7
    save("volume = 0.9")
    assert load_config().volume == 0.9


def test_the_menu_beats_an_edit_made_earlier_in_the_same_evening(save):
    save("volume = 0.9")
    config = load_config()
    save("volume = 0.7")
    remember(config, volume=0.5)
    assert load_config().volume == 0.5


def test_a_first_file_beats_the_menu(save):
    from_the_menu(volume=0.5)
    save("volume = 0.9")
    assert load_config().volume == 0.9


def test_another_file_only_sets_the_menu_aside(save):
    club, party = save("volume = 0.9", "club.toml"), save("volume = 1", "party.toml")
    from_the_menu(club, volume=0.5)
    assert [load_config(file=file).volume for file in (club, party, club)] == [0.5, 1, 0.5]


def test_what_the_release_remembered_is_read_whole_until_the_file_changes(save):
    save("volume = 0.9\nblind = false")
    (paths.home() / "remembered.json").write_bytes(RELEASED.read_bytes())
    released = json.loads(RELEASED.read_bytes())
    assert load_config().model_dump(include=set(released)) == released
    save("volume = 0.7\nblind = false")
    assert load_config().model_dump(include=set(released)) == released | {"volume": 0.7}


def test_the_file_still_holds_only_settings_as_the_release_needs(save):
    save("volume = 0.9")
    from_the_menu(volume=0.5, blind=True)
    written = json.loads((paths.home() / "remembered.json").read_bytes())
    assert written == {"volume": 0.5, "blind": True}


@pytest.mark.parametrize("damage", ["", "[1]", '{"volume": 7}', "[" * 5000], ids=range(4))
@pytest.mark.parametrize(
    ("name", "volume"), [("remembered.json", 0.9), ("remembered-over.json", 0.5)]
)
def test_a_damaged_file_stops_nothing(save, name, volume, damage):
    save("volume = 0.9")
    from_the_menu(volume=0.5)
    (paths.home() / name).write_text(damage)
    assert load_config().volume == volume
