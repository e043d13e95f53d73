"""Choosing a spare card, choosing three seats, and waking to no question."""

from itertools import permutations

import pytest

from narrator.devices.stations.glyphs import draw
from narrator.devices.stations.picture import _SECRET
from narrator.game.cues import Whisper
from narrator.roles import ROLES
from narrator.saving.folder import latest_game
from narrator.script.lines import Sign
from narrator.script.pack import load_script
from tests.support.night import dawn, night, on_phone, shown
from tests.support.night_phones import RecordedTable
from tests.support.table import Paused, Table, scripted

THIEF = "thief,werewolf,witch,villager,villager,villager"
MASTER = "treasure_master,werewolf,werewolf,wolf_king,witch" + ",villager" * 4
FEAR = "nightmare,werewolf,seer,graveyard_keeper,villager,villager,villager"
SEER = "You are the Seer. Each night you learn whether one player is a wolf."
NO_CHOICE = "You have no choice to make now."


def thief(*keys, spare="seer,guard", **settings):
    return night("thief.take", *keys, deal=THIEF, spare=spare, **settings)


@pytest.mark.parametrize(
    ("keys", "card"),
    [
        *(("1#", "seer"), ("02#", "guard"), ("２#", "guard"), ("0#", "villager")),
        *(("2", "guard"), ("2*", "villager"), ("3#", "villager"), ("7#2#", "guard")),
        ("", "villager"),
    ],
)
def test_a_card_is_taken_by_its_number(keys, card):
    assert thief(keys).state.roles[1].id == card


@pytest.mark.parametrize(("language", "typed"), [("en", " Guard "), ("zh", "守卫")])
def test_a_card_may_be_typed_by_name(language, typed):
    table = Table(scripted(), deal=THIEF, spare="seer,guard", language=language)
    assert dawn(table.on("thief.take", lambda: table.type(typed))).state.roles[1].id == "guard"


def test_he_is_told_the_keys_and_then_his_new_role_and_has_its_turn():
    lines = shown(thief("1#", policy=scripted(seer_check=2)))
    assert lines[lines.index("The spare cards are the Seer and the Guard.") + 1 :][:4] == [
        "Key 1 for the Seer, 2 for the Guard, or 0 to pass, then OK.",
        *("Seer. Press OK.", "Confirmed: Seer.", SEER),
    ]
    assert "Player 2 is a wolf." in lines


def test_a_card_that_he_may_not_take_keeps_its_number_and_is_refused():
    table = thief("1#0#", spare="seer,werewolf", thief_must_take_wolf="any")
    assert "Key 2 for a Werewolf, then OK." in shown(table)
    assert shown(table).count("Choose one of the cards that you may take.") == 2
    assert table.state.roles[1].id == "werewolf"


def test_two_cards_of_a_kind_are_one_choice():
    assert "Key 1 for a Villager, or 0 to pass, then OK." in shown(
        thief("", spare="villager,villager")
    )


def test_silence_draws_a_lot_where_he_may_not_pass():
    tables = [thief("", spare="werewolf,wolf_king", seed=seed) for seed in range(6)]
    assert {table.state.roles[1].id for table in tables} == {"werewolf", "wolf_king"}


def test_last_nights_card_is_left_out_and_the_others_keep_their_keys():
    table = Table(scripted(), deal=MASTER, spare="werewolf,seer,villager")
    lines = shown(table.on("treasure_master.card", "2#", "").until("dawn.wake", 2).play())
    assert "Key 1 for a Werewolf, 3 for a Villager, then OK." in lines
    assert {"By lot: Werewolf.", "By lot: Villager."} & set(lines)
    assert SEER not in lines


@pytest.mark.parametrize("kind", ["called", "together"])
def test_a_phone_has_a_button_for_each_card_and_then_holds_the_new_role(kind):
    policy = scripted(thief_take="seer", seer_check=2)
    table = dawn(RecordedTable(policy, THIEF, spare="seer,guard", night=kind))
    options = next(filter(None, table.given("ask", 1))).options
    assert [(each.answer, each.label, each.role_id) for each in options] == [
        *(("seer", "Seer", "seer"), ("guard", "Guard", "guard"), ("pass", "Pass", ""))
    ]
    assert SEER in on_phone(table, 1)
    sent = [given for _, name, _, given in table.sent_to(1) if name in ("ask", "remember")]
    check = next(at for at, each in enumerate(sent) if getattr(each, "id", "") == "seer.check")
    assert [each.role.text for each in sent[:check] if getattr(each, "role", None)][-1] == SEER
    assert table.nights_of(1)["Night 1"][1:] == [
        *("You became the Seer.", "You checked player 2.", "Player 2 is a wolf.")
    ]


def test_a_station_that_goes_round_tells_the_new_role():
    table = dawn(
        Table(scripted(thief_take="seer"), deal=THIEF, spare="seer,guard", station="round")
    )
    assert [seat for seat, line in table.shown_to if line.text == SEER] == [1]


def test_after_a_restart_the_card_stands_and_is_told_again():
    def cut_power():
        raise Paused

    first = Table(scripted(), deal=THIEF, spare="seer,guard")
    first.on("thief.take", lambda: first.press("1#", after=1) or first.clock.post(cut_power, 5))
    assert first.play().said[-1] == "hint.night.thief.take"
    table = Table(scripted(thief_take="guard")).until("dawn.wake").resume(latest_game())
    assert table.state.roles[1].id == "seer"
    assert SEER in shown(table)


def test_hearing_his_secrets_again_gives_the_new_role_and_takes_as_long_for_anybody():
    def reminded(seat):
        table = Table(scripted(thief_take="seer"), deal=THIEF, spare="seer,guard", sheriff=False)
        table.on("dawn.wake", lambda: table.outputs["screen"].lines.clear())
        table.on("ask.speech", "*").on("menu.list", "11#").on("menu.which_seat", f"{seat}#")
        return table.until("night.later").play()

    assert shown(table := reminded(1))[:3] == [
        *(SEER, "Night 1.", "The spare cards are the Seer and the Guard.")
    ]
    assert table.clock.time == reminded(4).clock.time


def test_the_display_can_spell_the_longest_cards_with_their_keys():
    script, unknown = load_script("en"), draw(Sign(word="?"), _SECRET)
    longest = sorted(ROLES, key=lambda role: len(script.term(f"role.{role}")))[-4:]
    for cards in permutations(longest, 3):
        sign = script.secret(Whisper("treasure_master.cards", (1,), cards)).sign
        assert sign.word.startswith("1 ")
        assert draw(sign, _SECRET) != unknown


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("020305#", "Confirmed: Players 2, 3 and 5."),
        ("020305", "Counted: Players 2, 3 and 5."),
        ("0203#", "I need 3 seats."),
        ("00#", "Confirmed: Pass."),
    ],
)
def test_three_seats_are_keyed_together(keys, told):
    table = Table(scripted(), deal="werewolf,dancer" + ",villager" * 4, night_turns="fixed")
    lines = shown(table.on("dancer.dance", keys).until("dawn.wake", 2).play())
    assert {"Key 3 seats, two digits each, or 00 to pass, then OK.", told} <= set(lines)


def test_the_piper_names_one_seat_when_only_one_is_left():
    policy = scripted(pied_piper_charm=["1 3", "4 5", 6])
    table = Table(policy, deal="werewolf,pied_piper" + ",villager" * 4).until("setup.after").play()
    assert table.state.winner == "pied_piper"
    assert shown(table).count("The charmed are players 1, 3, 4, 5 and 6.") == 5


def test_a_feared_player_is_told_that_he_has_nothing_to_do():
    assert NO_CHOICE in shown(dawn(Table(scripted(nightmare_fear=3), deal=FEAR)))
    assert NO_CHOICE not in shown(dawn(Table(scripted(nightmare_fear=5), deal=FEAR)))
    table = RecordedTable(scripted(nightmare_fear=[3, 4]), FEAR).until("dawn.wake", 2).play()
    assert NO_CHOICE in on_phone(table, 3)
    assert on_phone(table, 4) == ["Nothing for you now."]
    assert NO_CHOICE not in shown(table)


def test_a_pack_with_a_feared_member_meets_and_is_asked_nothing():
    table = dawn(RecordedTable(scripted(nightmare_fear=2), FEAR))
    assert on_phone(table, 2) == ["The pack is players 1 and 2.", NO_CHOICE]
    assert not any(table.given("ask", 2))


def test_in_a_wave_a_feared_player_cannot_take_the_look_alike_for_his_own_question():
    table = dawn(RecordedTable(scripted(nightmare_fear=3), FEAR, night="together"))
    assert [seat for seat, prompt in table.prompts if NO_CHOICE in prompt.text] == [3]


@pytest.mark.parametrize(
    ("deal", "told"),
    [
        (FEAR, "The pack is players 1 and 2."),
        ("mason,mason,werewolf,villager,villager,villager", "The Masons are players 1 and 2."),
    ],
)
def test_blind_players_who_first_meet_at_night_are_each_told_by_ear(deal, told):
    table = Table(scripted(), ("speech",), False, deal=deal, blind=True)
    table.until("dawn.wake", 2).play()
    assert table.said.count("station.meet_by_ear") == 1
    assert [seat for seat, line in table.shown_to if line.text == told][:2] == [1, 2]
