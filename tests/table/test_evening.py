import pytest

from narrator.bots.player import Bot
from narrator.game.rules import RULE_SETS
from narrator.roles.boards import BOARDS
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.settings.layers import load_config
from tests.support.table import Table, scripted

SIX = "werewolf,werewolf,seer,villager,villager,villager"
BOMBS = {"exile_vote": [3], "death_bomb": "yes"}
WOLVES_WIN = {"wolves_kill": 4, "exile_vote": 5}


@pytest.mark.parametrize("outputs", [("screen",), ("speech",)])
def test_nine_new_players_reach_nightfall_within_three_minutes(outputs):
    table = Table(outputs=outputs, console=outputs == ("screen",)).on("setup.players", "9#")
    assert table.until("night.first").play().time_of("night.first") <= 180


@pytest.mark.parametrize("outputs", [("screen",), ("speech",), ("speech", "screen", "pulses")])
def test_a_later_classic_night_of_twelve_takes_at_most_two_minutes(outputs):
    table = Table(scripted(), outputs, players=12).until("dawn.wake", 2).play()
    assert table.time_of("dawn.wake", 2) - table.time_of("night.later") <= 120


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("seed", "board"), list(enumerate(BOARDS)))
def test_every_board_can_be_played_to_its_end_on_a_keypad(seed, board, language):
    rules = ("classic", "extended", "tournament")[seed % 3]
    settings = {"board": board, "rules": rules, "seed": seed, "language": language}
    table = Table(Bot(seed).answer, ("speech",), False, voting="roll_call", **settings).play()
    assert table.state.winner
    assert not [line for line in table.said if line.startswith("refused.")]
    assert table.state.secrets


@pytest.mark.parametrize("role", ["bomb_man", "old_rogue"])
def test_the_roles_on_no_board_can_be_played_too(role):
    deal = f"werewolf,werewolf,{role},witch,villager,villager,villager,villager,villager"
    policy = scripted(**{"bomb_man": BOMBS, "old_rogue": {"witch_poison": [3]}}[role])
    table = Table(policy, deal=deal, rules="extended").until("night.later").play()
    assert {"death.bombed", "death.fading"} & set(table.said)


def test_the_number_of_players_is_read_back_when_spoken():
    table = Table()
    table.on("setup.players", lambda: table.speak("three"))
    table.on("refused.players", lambda: table.speak("thirteen")).on("setup.so_many", "1#")
    assert len(table.until("night.first").play().state.cards) == 13


def test_a_board_and_house_rules_are_picked_from_the_menu():
    table = Table().on("setup.players", "*")
    table.on("menu.list", "2#", "7#", "3#", "2#", "4#", "1#", "3#", "0#").until(
        "night.first"
    ).play()
    setup = peek(latest_game()).setup
    assert "wolf_king" in setup.roles
    assert (setup.rules.win, setup.rules.reveal_roles) == ("all", False)


def test_sound_and_language_are_changed_from_the_keypad_and_remembered():
    table = Table(outputs=("speech",), players=6).on("setup.ready", "*")
    table.on("menu.list", "8#", "2#", *["5#"] * 7, "3#", "7#", "*", "9#", "2#", "*")
    table.until("night.first").play()
    config = load_config()
    assert table.loudspeaker.settings == (config.volume, config.rate) == (0.7, 1.25)
    assert table.outputs["speech"].settings[1] == config.earpiece_rate == 2.5
    assert (config.verbosity, config.language) == ("brief", "zh")
    assert "天黑请闭眼" in table.text


def test_own_cards_are_keyed_again_if_they_do_not_add_up():
    policy = scripted(deal_seats=["2 5", 5, "2 5", 6])
    table = Table(policy, players=6, deal="cards").until("wolves.wake").play()
    assert table.said.count("deal.mismatch") == 1
    assert [table.state.roles[seat].id for seat in (2, 5, 6)] == ["werewolf", "werewolf", "seer"]


@pytest.mark.parametrize("outputs", [(), ("pulses",)])
def test_a_board_that_needs_words_is_refused_without_an_earpiece(outputs):
    table = Table(outputs=outputs, console=False, board="gargoyle_keeper")
    assert "Plug in an earpiece" in table.until("setup.ready", 2).play().text
    assert latest_game() is None


def test_a_box_offers_to_resume_after_a_power_cut():
    Table(scripted(**WOLVES_WIN), deal=SIX, language="zh").until("ask.speech", 2).play()
    table = Table(scripted(**WOLVES_WIN), box=True, players=9).on("setup.resume", "1#")
    table.until("setup.after").play()
    assert table.said.count("ask.speech") == 4
    assert table.room.script.language == "zh"
    assert table.state.winner == "wolves"


def test_a_damaged_game_is_left_alone_and_another_is_started():
    Table(deal=SIX).until("night.first").play()
    damaged = latest_game()
    damaged.write_bytes(content := damaged.read_bytes().replace(b"seer", b"seen", 1))
    table = Table().on("setup.players", "6#").until("night.first").play()
    assert "setup.damaged" in table.said
    assert damaged.read_bytes() == content
    assert latest_game() != damaged


def test_the_story_and_a_rematch_follow_the_end():
    table = Table(scripted(**WOLVES_WIN), deal=SIX, tie="nobody")
    table.on("setup.after", "1#", "2#").until("night.first", 2).play()
    assert "The wolves attacked player 4." in table.text
    assert table.said.count("setup.count_off") == 1
    setup = peek(latest_game()).setup
    assert latest_game().name == "game-0002.jsonl"
    assert (sorted(setup.roles), setup.rules.tie) == (sorted(SIX.split(",")), "nobody")
    assert setup.seed != 1


def test_a_box_is_shut_down_from_the_keypad():
    table = Table(deal=SIX, box=True).on("ask.speech", "*").on("menu.list", "15#")
    assert table.on("stop.box", "1#").play().stopped.power_off


def rules_after_choosing_extended_for_a_rematch(table):
    def rematch():
        table.on("setup.ready", "*").on("menu.list", "3#", "2#", "0#")
        table.until("deal.box", table.said.count("deal.box") + 1).press("2#")

    table.on("setup.after", rematch).play()
    assert "Set to: extended." in table.text
    return peek(latest_game()).setup.rules


def test_a_rematch_of_a_fixed_deal_plays_the_rule_set_that_the_menu_chose():
    table = Table(scripted(**WOLVES_WIN), deal=SIX, tie="nobody")
    rules = rules_after_choosing_extended_for_a_rematch(table)
    assert rules == RULE_SETS["extended"].changed({"tie": "nobody"})


@pytest.mark.parametrize("before", ["classic", "tournament"])
def test_a_rematch_of_a_resumed_game_plays_the_rule_set_that_the_menu_chose(before):
    Table(deal=SIX, rules=before, tie="nobody").until("night.first").play()
    table = Table().on("setup.resume", "1#")
    rules = rules_after_choosing_extended_for_a_rematch(table)
    assert rules == RULE_SETS["extended"].changed({"tie": "nobody"})


def test_a_rematch_of_a_resumed_game_keeps_its_rules_if_the_menu_is_left_alone():
    Table(deal=SIX, rules="tournament", tie="nobody").until("night.first").play()
    table = Table(win="all").on("setup.resume", "1#").on("setup.after", "2#")
    table.until("deal.box").play()
    assert latest_game().name == "game-0002.jsonl"
    assert peek(latest_game()).setup.rules == RULE_SETS["tournament"].changed({"tie": "nobody"})


def by_command(table):
    return table.resume(latest_game())


def by_offer(table):
    return table.on("setup.resume", "1#").play()


@pytest.mark.parametrize("resume", [by_command, by_offer])
def test_a_flag_beats_a_saved_setting_however_the_game_is_resumed(resume):
    Table(deal=SIX, blind=False, speech_seconds=45).until("night.first").play()
    config = resume(Table(blind=True).until("dawn.wake")).room.config
    assert (config.blind, config.speech_seconds) == (True, 45)


@pytest.mark.parametrize("resume", [by_command, by_offer])
@pytest.mark.parametrize("language", ["en", "zh", "fr"])
@pytest.mark.parametrize("mishap", ["moved", "broken"])
def test_a_game_whose_pack_is_lost_goes_on_in_the_usual_words(resume, language, mishap, tmp_path):
    (pack := tmp_path / "mine").mkdir()
    (pack / "pack.toml").write_text(f'[pack]\nlanguage = "{language}"\n')
    Table(deal=SIX, pack=pack, language=language).until("night.first").play()
    if mishap == "moved":
        pack.rename(tmp_path / "elsewhere")
    else:
        (pack / "pack.toml").write_text("[")
    table = resume(Table(box=True).until("setup.after"))
    assert "setup.pack_lost" in table.said
    assert table.state.winner and latest_game().name == "game-0001.jsonl"
    assert table.room.script.language == ("zh" if language == "zh" else "en")
