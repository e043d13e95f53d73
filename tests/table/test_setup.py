"""Set-up as a newcomer meets it."""

from pathlib import Path

import pytest

from narrator.bench import pace
from narrator.bots.player import Bot
from narrator.bots.simulated_devices import SimulatedPhones, speaking_seconds
from narrator.common.errors import UserError
from narrator.game.abilities import OwnWin
from narrator.game.rules import RULE_SETS
from narrator.roles import ROLES
from narrator.saving.folder import latest_game, saved_games
from narrator.saving.session import peek
from narrator.script.pack import load_script
from narrator.settings.dealer import cards_for
from narrator.table.night.length import night_seconds
from narrator.table.setup.teaching import lesson
from tests.support.table import Table, scripted
from tests.support.together import together

SIX = "werewolf,werewolf,seer,villager,villager,villager"
# With no word on what will be played, seat 1 of nine would be called after this long.
SECONDS_TO_THE_DEAL = {"screen": 75.3, "speech": 78}


def changing(*keys, **settings):
    """Answers "Are you ready?" with no, and then keys its way through the menus."""
    table = Table(**settings).on("setup.ready", "0#")
    return table.on("menu.list", *(f"{key}#" for key in keys)).until("deal.box")


def dealt():
    return sorted(role for role in peek(latest_game()).setup.roles if role != "villager")


def menus(table):
    return [entry[3] for entry in table.heard if entry[1:3] == ("say", "menu.list")]


@pytest.mark.parametrize("output", SECONDS_TO_THE_DEAL)
def test_ok_all_the_way_is_no_slower_for_being_told_what_will_be_played(output):
    table = Table(outputs=(output,), console=output == "screen").on("setup.players", "9#")
    table.until("station.call").play()
    assert table.time_of("station.call") <= SECONDS_TO_THE_DEAL[output]
    assert table.said[1:4] == ["setup.players", "setup.plan", "setup.night_length"]
    assert table.said.count("setup.ready") == 1
    assert table.text.count("3 Werewolves, the Seer, the Witch, the Guard and 3 Villagers") == 1


def test_the_plan_gives_every_way_to_win():
    table = Table(board="seer_witch_hunter_cupid", rules="extended").until("setup.ready").play()
    assert "all the Villagers or all with a power, and lovers from both sides" in table.text


@pytest.mark.parametrize("settings", [{"deal": "cards"}, {"outputs": (), "console": False}])
def test_the_deck_is_read_again_for_real_cards(settings):
    said = Table(players=6, **settings).until("deal.cards").play().said
    assert said[-3:] == ["opening.deck", "opening.rules", "deal.cards"]


@pytest.mark.parametrize(
    ("language", "phrase", "line"),
    [
        *(("en", phrase, "menu.list") for phrase in ("no", "not yet", "nope")),
        *(("en", phrase, "lesson.secret") for phrase in ("i've never played", "a lesson")),
        ("en", "names", "names.ask"),
        ("zh", "还 没有", "menu.list"),
        ("zh", "我 没 玩 过", "lesson.secret"),
        ("zh", "报 名字", "names.ask"),
    ],
)
def test_are_you_ready_takes_other_answers_than_yes(language, phrase, line):
    table = Table(players=6, language=language)
    assert table.on("setup.ready", lambda: table.speak(phrase)).until(line).play().said[-1] == line


def test_roles_are_added_by_number_or_by_name():
    table = changing(4, 3, 4, players=7)
    table.on("menu.list", lambda: table.speak("hunter"), "0#").play()
    assert dealt() == ["guard", "hunter", "seer", "werewolf", "werewolf", "witch"]
    assert table.said.count("setup.plan") == 2


def test_roles_are_removed_and_a_pair_goes_together():
    changing(5, 2, 7, 0, board="wolf_brothers").play()
    assert dealt() == ["guard", "seer", "werewolf", "werewolf", "witch"]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ((4, 1, 1), "deck.too_many_wolves"),
        ((5, 1), "deck.needs_wolf"),
        ((4, 3, 4, 4, 1, 4, 2), "deck.full"),
    ],
)
def test_a_change_that_would_spoil_the_deck_is_refused(keys, line):
    assert line in changing(*keys, 0, players=4).play().said
    assert dealt().count("werewolf") == 1


def test_a_hosts_board_keeps_its_rules_when_its_cards_change(tmp_path, monkeypatch):
    (file := tmp_path / "table.toml").write_text(
        '[boards.mine]\nroles = "2 werewolf,seer"\nplayers = 8\nrules = "extended"\ntie = "nobody"'
    )
    monkeypatch.setenv("NARRATOR_CONFIG", str(file))
    changing(4, 3, 4, 0, board="mine").play()
    assert peek(latest_game()).setup.rules == RULE_SETS["extended"].changed({"tie": "nobody"})


@pytest.mark.parametrize(("language", "words"), [("en", "fib"), ("zh", "假话")])
def test_a_pack_is_picked(language, words):
    assert words in changing(8, 2, players=6, language=language).play().text


def test_the_length_of_speeches_is_set():
    config = changing(9, 2, players=6).play().room.config
    assert (config.speech_seconds, config.last_words_seconds) == (45, 45)
    assert not changing(9, 7, players=6).play().room.config.timers


def test_only_the_house_rules_that_matter_are_read():
    def every_group(*groups, **settings):
        keys = [key for group in groups for key in (group, 0)]
        return " ".join(menus(changing(7, *keys, 0, **settings).play())[1:])

    plain = every_group(41, 42, 43, 44, players=6, sheriff=False)
    assert not [word for word in ("Witch", "Guard", "shoots", "election", "45") if word in plain]
    usual = every_group(41, 42, 43, 44, players=9)
    assert "Witch" in usual and "both guarded and saved" in usual and "Ghost" not in usual
    assert "Ghost Rider" in every_group(45, board="ghost_rider")


@pytest.mark.parametrize(
    ("settings", "players", "line", "wolves"),
    [
        ({"board": "seer_witch_hunter"}, 10, "deck.board_kept", 3),
        ({"board": "ghost_rider"}, 7, "deck.board_dropped", 2),
        ({"players": 6}, 9, "deck.usual", 3),
        ({"players": 6, "roles": "werewolf,hunter"}, 9, "deck.roles_kept", 1),
        ({"players": 9, "roles": "4 werewolf"}, 5, "deck.roles_dropped", 1),
    ],
)
def test_a_rematch_for_another_number_says_what_became_of_the_board(
    settings, players, line, wolves
):
    table = Table(**settings).on("setup.after", "2#").on("setup.ready", None, "0#")
    table.on("menu.list", "3#").on("setup.players", f"{players}#").until("deal.box", 2).play()
    assert line in table.said
    assert (table.room.players, dealt().count("werewolf")) == (players, wolves)
    assert (table.said.count("tour.keyboard"), table.said.count("setup.count_off")) == (1, 2)


@pytest.mark.parametrize("players", [4, 5])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_four_or_five_can_play(players, rules):
    table = Table(Bot(players).answer, players=players, rules=rules).play()
    assert table.state.winner and table.state.players == players


@pytest.mark.parametrize(
    "settings",
    [
        {"players": 9},
        {"players": 9, "night_turns": "fixed"},
        {"players": 12, "night_turns": "fixed", "blind": True},
        {"players": 9, "station": "round"},
        {"players": 20, "station": "round", "night_turns": "fixed"},
        {"board": "wolf_brothers", "rules": "extended"},
    ],
    ids=str,
)
def test_the_length_of_a_night_is_foretold(settings):
    room = Table(**settings).room
    foretold = night_seconds(room, cards_for(room.config), coin=False)
    assert foretold == pytest.approx(pace.night_seconds(2, **settings), rel=0.3)


def with_phones_at_hand(keys, **settings):
    table = Table(**settings).on("setup.offer_phones", keys)

    def start(host, port):
        table.devices.phones = SimulatedPhones((), lambda *_: None)

    table.devices.start_phones = start
    return table.until("deal.box")


@pytest.mark.parametrize(
    ("settings", "offered"),
    [
        ({"players": 10}, False),
        ({"players": 11}, True),
        ({"players": 10, "station": "round"}, True),
    ],
)
def test_phones_are_offered_to_a_crowd_or_for_a_long_night(settings, offered):
    table = with_phones_at_hand("1#", **settings).play()
    assert ("setup.offer_phones" in table.said, "phones.join" in table.said) == (offered, offered)


def test_ok_declines_the_phones():
    assert not with_phones_at_hand("#", players=12).play().devices.phones


def test_phones_that_cannot_start_stop_nothing():
    def refuse(host, port):
        raise UserError("port 8080 is taken")

    table = with_phones_at_hand("1#", players=12)
    table.devices.start_phones = refuse
    assert "I cannot start the phones: port 8080 is taken." in table.play().text


@pytest.mark.parametrize("rules", RULE_SETS.values())
@pytest.mark.parametrize("pack", [None, "gentle"])
def test_the_longest_lesson_takes_under_a_minute(rules, pack):
    script = load_script("en", pack and Path(pack))
    lines = [script.line(cue).text for cue in lesson(ROLES, rules)]
    assert len(lines) == 5 + len(ROLES.abilities(OwnWin))
    # No board has more than one role with a win of its own. This allows for any two.
    *_, longer, longest = sorted(map(speaking_seconds, lines[5:]))
    assert sum(map(speaking_seconds, lines[:5])) + longer + longest < 60


def test_a_practice_night_counts_for_nothing():
    table = Table(Bot(2).answer, players=6).on("setup.ready", "0#").on("menu.list", "1#")
    table.on("practice.offer", "1#").until("night.first", 2).play()
    practice = table.said[table.said.index("practice.begins") : table.said.index("practice.over")]
    assert {"wolves.kill", "seer.check", "dawn.dead", "end.role", "story.attack"} < {*practice}
    assert not [line for line in practice if line.startswith(("ask.", "scene.", "end.winners"))]
    assert len(saved_games()) == 1 and len(table.state.alive) == 6


def test_a_practice_does_not_give_a_fixed_deal_away_or_stay_on_the_phones():
    deals = set()
    for _ in range(4):
        table = together(scripted(), SIX).on("setup.ready", "0#").on("menu.list", "1#")
        table.on("practice.offer", "1#").until("practice.over").play()
        deals.add(table.text.partition("its secrets.")[2])
        assert not any(table.phones.secrets.values())
    assert len(deals) > 1
