from collections import Counter
from pathlib import Path

import pytest

from narrator.common.errors import UserError
from narrator.game.rules import RULE_SETS
from narrator.roles import ROLES
from narrator.roles.boards import BOARDS
from narrator.script.pack import load_script
from narrator.settings.dealer import cards_for, setup_for
from narrator.settings.layers import from_assignments, load_config, remember
from narrator.settings.own_roles import role_id

SAMPLE = Path(__file__).parents[1] / "fixtures" / "config-v1.toml"


def configured(*assignments, file=None):
    return load_config(from_assignments(assignments), file)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "table.toml"


def test_a_config_of_version_1_gives_its_board_and_rules():
    config = configured(file=SAMPLE)
    setup, house = setup_for(config), {"tie": "nobody", "witch_self_save": "first_night"}
    assert Counter(setup.roles) == Counter(
        werewolf=2, wolf_king=1, seer=1, witch=1, knight=1, villager=4
    )
    assert setup.rules == RULE_SETS["extended"].changed(house) and config.speech_seconds == 60


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        str.upper,
        lambda text: text.replace(" = ", "\u00a0=\u3000").replace("10", '"１０"'),
        lambda text: text.replace("2 werewolf, wolf_king", "2 Werewolves，Wolf King"),
    ],
)
def test_a_file_as_people_save_it_means_the_same(file, resave):
    file.write_bytes(resave(SAMPLE.read_text()).encode())
    assert setup_for(configured("seed=1", file=file)) == setup_for(
        configured("seed=1", file=SAMPLE)
    )


def test_flags_beat_variables_which_beat_the_file(monkeypatch):
    monkeypatch.setenv("NARRATOR_SPEECH_SECONDS", "30")
    assert configured(file=SAMPLE).speech_seconds == 30
    assert configured("speech_seconds=20", file=SAMPLE).speech_seconds == 20


CHOICES = {'board="ghost_rider"': 12, 'roles="werewolf,6 villager"': 7, 'deal="wolf,7 villager"': 8}


@pytest.mark.parametrize("nearer", CHOICES)
@pytest.mark.parametrize("farther", CHOICES)
def test_a_nearer_choice_of_cards_replaces_a_farther_one_and_its_players(file, nearer, farther):
    file.write_text(f"{farther}\nplayers = 30")
    assert len(cards_for(configured(nearer.replace('"', ""), file=file))) == CHOICES[nearer]


def test_the_way_of_dealing_is_no_choice_of_cards(file):
    file.write_text('deal = "cards"')
    assert setup_for(configured("board=ghost_rider", file=file)).own_cards
    assert len(cards_for(configured("deal=cards", file=SAMPLE))) == 10


def test_what_the_menu_changed_is_remembered_unless_a_flag_says_otherwise():
    remember(configured(), volume=0.5)
    remember(configured(), rate=2)
    assert (configured().volume, configured("rate=1.5").rate) == (0.5, 1.5)


def test_a_few_roles_wait_for_the_number_of_players():
    assert cards_for(configured("roles=2 wolves,seer")) is None
    assert cards_for(configured("roles=2 wolves,seer", "players=7")).count("villager") == 4


def test_a_bad_board_does_not_stop_a_saved_game(file):
    file.write_text('board = "gone"')
    assert load_config({}, file, saved={"blind": True}).blind


@pytest.mark.parametrize(
    ("text", "key", "mend"),
    [
        ('wim = "side"', "'wim'", "'win'"),
        ('win = "sid"', "win", "'side'"),
        ("win = side", "line 1", "quotes"),
        ("players = 3", "players", "4"),
        ("version = 2", "version", "upgrade"),
        ('board = "ghost_rider"\nroles = "wolf,seer"', "board and", "keep one"),
        ('board = "ghost_ridr"', "board", "'ghost_rider'"),
        ('roles = "seer,5 villager"', "roles", "at least one wolf"),
        ("boards = 3", "boards", "[boards.friday]"),
        ("[boards.a]\nplayers = 9", "boards.a", "roles ="),
        ('[boards.a]\nrole = "seer"', "boards.a", "'roles'"),
        ('[boards.a]\nroles = "sear"', "boards.a.roles", "'seer'"),
        ('[boards.a]\nroles = "seer"\nrules = "clasic"', "boards.a.rules", "'classic'"),
        ('board = "a"\n[boards.a]\nroles = "wolf,2 seer"\nplayers = 9', "a.roles", "only one"),
        ('board = "a"\n[boards.a]\nroles = "wolf,8 villager"\nplayers = 7', "a.players", "raise"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_mend(file, text, key, mend):
    file.write_text(text)
    with pytest.raises(UserError) as error:
        cards_for(configured(file=file))
    assert all(part in str(error.value) for part in (str(file), key, mend)), error.value


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_another_encoding_is_named_as_the_cause(file, encoding):
    file.write_text('board = "狼王守卫"', encoding)
    with pytest.raises(UserError, match="save it as UTF-8"):
        configured(file=file)


@pytest.mark.parametrize("name", ["wolf_king_guard", "Wolf King and Guard", "狼王守卫"])
def test_a_board_goes_by_each_of_its_names(name):
    assert cards_for(configured(f"board={name}"))[:8] == BOARDS["wolf_king_guard"].specials


@pytest.mark.parametrize(
    ("players", "wolves", "gods"),
    [
        (6, 2, "seer"),
        (7, 2, "seer guard"),
        (8, 2, "seer guard witch"),
        (9, 3, "seer guard witch"),
        (10, 3, "seer guard witch hunter"),
        (40, 13, "seer guard witch hunter"),
    ],
)
def test_the_default_deal(players, wolves, gods):
    cards = Counter(cards_for(configured(f"players={players}")))
    villagers = players - wolves - len(gods.split())
    assert cards == Counter(gods.split(), werewolf=wolves, villager=villagers)


def test_roles_may_be_named_in_chinese():
    config = load_config(from_assignments(("roles=2个狼人，预言家、女巫", "players=8")))
    assert config.roles == ("werewolf", "werewolf", "seer", "witch")


def test_a_role_is_found_by_any_name_that_clubs_have_for_it():
    config = load_config(from_assignments(("roles=梦魇，赤月使徒，孤独少女，村民", "players=9")))
    assert config.roles == ("nightmare", "blood_moon", "half_blood", "villager")


def test_every_role_is_found_by_its_mandarin_name():
    names = {role: load_script("zh").term(f"role.{role}") for role in ROLES}
    assert [role_id(name, ()) for name in names.values()] == list(names)
