"""Setting up decks that have spare cards, or several of a role, or secrets that need words."""

from collections import Counter

import pytest

from narrator.bots.player import Bot
from narrator.game.rules import RULE_SETS
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.settings.dealer import rematch_settings
from narrator.settings.schema import Config
from narrator.table.events import DeckSet, PlayersSet
from tests.support.hosted import HostedTable
from tests.support.needs import ROOT
from tests.support.table import Table
from tests.table.test_long_menus import changing

THIEF = "werewolf,thief,seer,villager,villager,villager"


def dealt():
    return peek(latest_game()).setup


@pytest.mark.parametrize(("role", "spare"), [("thief", 2), ("treasure master", 3)])
def test_a_role_with_spare_cards_adds_cards_and_no_seats(role, spare):
    table = changing(4, f"add the {role}", 0, players=9).play()
    assert (table.room.players, len(dealt().roles), len(dealt().spare)) == (9, 9, spare)
    assert (table.said.count("opening.spare"), table.said.count("setup.count_off")) == (1, 1)


def test_the_spare_cards_leave_with_their_role_and_the_boards_rules_stay():
    changing(5, "treasure master", "masked man", 0, board="盗宝大师").play()
    assert (len(dealt().roles), dealt().spare) == (12, ())
    assert dealt().rules == RULE_SETS["club"].changed({"first_night_kill": False})


def test_a_boards_rules_go_when_another_board_is_picked_after_a_change():
    table = changing(5, "masked man", 0, 6, 7, board="盗宝大师").on("setup.ready", "0#").play()
    assert "The wolves kill on the first night: no." in table.text
    assert dealt().rules == RULE_SETS["classic"]


@pytest.mark.parametrize(
    ("steps", "roles", "line"),
    [
        ((4, "treasure master"), "wolf_king,seer", "deck.cannot_spare"),
        ((5, "thief"), "werewolf,thief,seer,witch,guard,hunter", "deck.spare_goes_too"),
        ((4, "mason"), "werewolf,seer,witch", "deck.full"),
    ],
)
def test_a_change_that_leaves_no_deal_is_refused_with_its_reason(steps, roles, line):
    assert line in changing(*steps, 0, players=4, roles=roles).play().said
    assert set(dealt().cards) - {"villager"} == set(roles.split(","))


@pytest.mark.parametrize(
    ("steps", "roles", "counts"),
    [
        ((4, "mason"), "werewolf", {"mason": 2}),
        ((4, "mason", "mason", "hunter", "hunter"), "werewolf", {"mason": 3, "hunter": 2}),
        ((5, "mason", "idiot"), "werewolf,3 mason,2 idiot", {"mason": 2, "idiot": 1}),
        ((5, "mason"), "werewolf,2 mason,2 old_rogue", {"mason": 0, "old_rogue": 2}),
    ],
)
def test_roles_that_repeat_come_and_go_within_their_limits(steps, roles, counts):
    changing(*steps, 0, players=9, roles=roles).play()
    assert {role: dealt().roles.count(role) for role in counts} == counts


def test_the_hosts_page_counts_seats_and_not_cards():
    table, forms = HostedTable(players=6), []
    masons, thief = DeckSet(("werewolf", "mason")), DeckSet(("werewolf", "werewolf", "thief"))
    look = lambda: forms.append(table.phones.host_view.form)  # noqa: E731
    table.at("setup.ready", masons, thief, PlayersSet(8), look).until("deal.box").play()
    assert table.phones.notices == ["A deck has 2 to 3 Mason cards, or none."]
    assert (forms[0].players, forms[0].filler.count, forms[0].spare_cards["thief"]) == (8, 7, 2)
    assert (len(dealt().roles), len(dealt().spare)) == (8, 2)


def test_set_up_is_the_same_whichever_cards_are_spare():
    def shown(spare):
        table = HostedTable(board="thief_cupid", spare=spare)
        forms = []
        table.at("setup.ready", lambda: forms.append(table.phones.host_view))
        table.until("deal.box").play()
        return table.heard, forms, table.phones.record, table.phones.views

    assert shown("seer,werewolf") == shown("villager,idiot")


def test_a_fixed_deal_does_not_give_its_spare_cards_away_by_their_order():
    def heard(deal, spare):
        return Table(deal=deal, spare=spare).until("deal.box").play().heard

    assert heard(THIEF, "witch,guard") == heard(THIEF.replace("seer", "guard"), "seer,witch")


@pytest.mark.parametrize(
    "deck", [{"deal": THIEF}, {"roles": THIEF}, {"board": "thief_cupid"}], ids=str
)
def test_fixed_spare_cards_go_back_into_the_deck_for_a_rematch(deck):
    table, first = Table(Bot(1).answer, spare="witch,hunter", **deck), []
    table.on("setup.after", lambda: (first.append(dealt()), table.press("2#")))
    table.until("deal.box", 2).play()
    assert table.room.config.spare == () and first[0].spare == ("witch", "hunter")
    assert Counter(dealt().cards) == Counter(first[0].cards)
    assert (len(dealt().roles), dealt().rules) == (len(first[0].roles), first[0].rules)


def test_a_practice_night_is_played_with_spare_cards():
    table = changing(1, deal=THIEF, spare="witch,hunter").on("practice.offer", "1#")
    table.until("practice.over").play()
    assert {"thief.wake", "practice.reveal"} < {*table.said}
    assert table.said.count("opening.spare") == 1


@pytest.mark.parametrize(
    ("board", "words"),
    [("thief_cupid", "hold back the Thief"), ("盗宝大师", "one Werewolf and one")],
)
def test_a_table_with_real_cards_is_told_how_to_set_the_spare_ones_aside(board, words):
    table = Table(board=board, deal="cards").until("deal.cards").play()
    assert words in table.text.splitlines()[-2]


def test_the_rematch_of_a_tournament_game_of_the_first_release_has_no_house_rule():
    journals = (ROOT / "tests/fixtures/journals-v1").glob("*.jsonl")
    tournament = RULE_SETS["tournament"].changed({"thief_must_take_wolf": "both"})
    old = [setup for path in journals if (setup := peek(path).setup).rules == tournament]
    settings = rematch_settings(Config(), old[0])
    assert (settings["rules"], settings["house"]) == ("tournament", {})


IN_WORDS = (
    *("thief", "treasure_master", "mechanical_wolf", "psychic", "pure_maiden", "wolf_witch"),
    *("pied_piper", "minion"),
)
BY_COIN = (
    *("dreamweaver", "half_blood", "nightmare", "demon_hunter", "blood_moon", "order_prince"),
    *("eclipse_consort", "dancer", "masque", "cursed_fox", "poisoner", "village_elder"),
    *("scapegoat", "white_werewolf", "tanner", "2 mason", "doctor", "lycan", "invisible_wolf"),
    "masked_man",
)


def refused(role, outputs, **settings):
    """The sentence that names the roles which this station cannot carry, if there is one."""
    deck = {"players": 9, "roles": f"2 werewolf,seer,{role}"}
    table = Table(outputs=outputs, console=False, **deck, **settings)
    table.on("setup.needs_output", lambda: table.until("setup.ready", 2)).until("deal.cards").play()
    return "".join(entry[3] for entry in table.heard if entry[1:3] == ("say", "setup.cannot_tell"))


@pytest.mark.parametrize("role", [*IN_WORDS, *BY_COIN])
def test_set_up_names_a_role_whose_secrets_the_station_cannot_carry(role):
    with_coin, with_motor = refused(role, ()), refused(role, ("pulses",))
    assert (bool(with_coin), bool(with_motor)) == (role in IN_WORDS,) * 2
    if with_coin:
        assert with_coin.lower().endswith(f"secrets of the {role.replace('_', ' ')}.")


def test_the_invisible_wolf_needs_words_when_he_stays_apart():
    assert refused("invisible_wolf", ("pulses",), rules="club").endswith("of the Invisible Wolf.")
