"""What a phone keeps under "Your role" and "Your secrets"."""

from pathlib import Path

import pytest

from narrator.bots.player import Bot
from narrator.game.abilities import Holding, Lends
from narrator.game.cues import Ask, Whisper
from narrator.game.engine import repeats_group
from narrator.game.own_record import own_records, steps_so_far
from narrator.roles import REGISTRY, ROLES
from narrator.saving.folder import latest_game
from narrator.script.pack import load_script
from tests.support.night_phones import MOVED, NINE, RecordedTable
from tests.support.random_games import Referee
from tests.support.table import idle, scripted

KINDS = ["called", "together"]
MERCHANT = NINE.replace("guard", "merchant")


def played(nights=1, deal=NINE, night="called", settings=None, **answers):
    table = RecordedTable(scripted(**answers), deal, night=night, sheriff=False, **settings or {})
    return table.until("dawn.wake", nights).play()


@pytest.mark.parametrize("night", KINDS)
def test_each_night_keeps_its_own_secrets_and_choices(night):
    answers = {"guard_protect": [3, 6, 3], "witch_poison": ["pass", 8], "seer_check": [1, 1]}
    table = played(3, night=night, wolves_kill=[3, 6, 3], **answers)
    assert table.nights_of(4) == {
        "Night 1": ["Player 3 was attacked.", "You passed."],
        "Night 2": ["Player 6 was attacked.", "You used your poison on player 8."],
        "Night 3": ["Player 3 was attacked.", "You passed."],
    }
    assert table.nights_of(3)["Night 2"] == ["You checked player 1.", "Player 1 is a wolf."]
    assert table.nights_of(2) == {
        "The deal": ["The pack is players 1 and 2."],
        **{f"Night {n}": [f"The pack chose player {s}."] for n, s in enumerate((3, 6, 3), 1)},
    }
    assert table.phones.kept[4].holdings == ("You still have your antidote.",)
    assert (table.phones.kept[4].role.id, table.phones.kept[4].role.name) == ("witch", "Witch")
    assert table.nights_of(9) == {}


def test_only_a_group_that_has_not_changed_is_left_out():
    two, three = Whisper("pack", (1, 2), (1, 2)), Whisper("pack", (1, 2, 5), (1, 2, 5))
    victim = Whisper("victim", (4,), 3)
    assert repeats_group(two, [two, victim])
    assert not repeats_group(two, [two, three])
    assert not repeats_group(victim, [victim])


def test_a_wave_adds_its_own_secrets_and_none_of_a_later_wave():
    policy = scripted(wolves_kill=9, seer_check=1)
    table = RecordedTable(policy, night="together").until("together.next").play()
    resumed = RecordedTable(policy, night="together")
    table.session.close()
    resumed.until("together.first").resume(latest_game())
    for each in (table, resumed):
        assert each.nights_of(3) == {"Night 1": ["You checked player 1.", "Player 1 is a wolf."]}
        assert each.nights_of(4) == {}


def test_in_waves_a_gift_is_kept_only_once_its_news_has_been_told():
    table = RecordedTable(scripted(merchant_gift="gun 9"), MERCHANT, night="together")
    seen = []
    table.on("together.next", lambda: seen.append(table.phones.kept[9])).until("dawn.wake").play()
    assert (seen[0].nights, seen[0].holdings) == ((), ())
    assert table.phones.kept[9].holdings == (
        "Your gift: a gun, loaded from the night after it came.",
    )


def test_a_gift_of_poison_is_held_until_it_is_used():
    table = played(2, MERCHANT, merchant_gift="poison 9", gift_poison=8)
    assert any("one poison" in "".join(kept.holdings) for kept in table.given("remember", 9))
    assert table.phones.kept[9].holdings == table.phones.kept[5].holdings == ()
    assert table.nights_of(9)["Night 2"] == ["With your gift, you poisoned player 8."]


@pytest.mark.parametrize("night", KINDS)
def test_a_merchant_cannot_tell_that_he_met_a_wolf(night):
    other = MERCHANT.replace("werewolf,seer", "seer,werewolf")
    met, missed = (played(1, deal, night, merchant_gift="gun 2") for deal in (MERCHANT, other))
    assert met.nights_of(5) == {"Night 1": ["You offered a gun to player 2."]}
    assert met.sent_to(5) == missed.sent_to(5)


def test_a_swapped_act_is_kept_by_the_seat_that_was_named():
    deal = NINE.replace("hunter", "magician")
    answers = {"guard_protect": 8, "wolves_kill": 8, "seer_check": 8, "witch_save": "yes"}
    swapped, plain = (played(1, deal, magician_swap=swap, **answers) for swap in ("8 9", "pass"))
    assert swapped.nights_of(6) == {"Night 1": ["You swapped players 8 and 9."]}
    for seat in (1, 3, 4, 5):
        assert swapped.sent_to(seat) == plain.sent_to(seat)


def test_a_poisoned_hunters_phone_is_as_any_hunters():
    poisoned, spared = (played(witch_poison=seat) for seat in (6, 7))
    assert poisoned.phones.kept[6].holdings
    assert poisoned.sent_to(6) == spared.sent_to(6)


def test_a_feral_child_learns_of_his_turning_only_in_his_turn():
    def game(deal):
        policy = scripted(feral_child_model=2, witch_poison=[2])
        house = {"reveal_roles": False, "feral_child_turns": "wolf_model", "sheriff": False}
        return RecordedTable(policy, deal, **house).until("feral_child.status").play()

    deal = "werewolf,werewolf,seer,witch,werewolf,feral_child,villager,villager,villager,villager"
    turned, loyal = game(deal), game(deal.replace("werewolf,seer", "seer,werewolf"))
    assert (turned.state.turned, loyal.state.turned) == ({6}, set())
    assert turned.sent_to(6) == loyal.sent_to(6)


@pytest.mark.parametrize("night", KINDS)
def test_a_villagers_phone_gets_the_same_in_twin_games(night):
    hidden = {"rules": "extended", "dead_follow": True}
    one = played(3, NINE, night, hidden, wolves_kill=[4, 7], seer_check=1, witch_poison=[8])
    two = played(3, MOVED, night, hidden, wolves_kill=[8, 7], witch_poison=[4], guard_protect=[1])
    assert one.sent_to(9) == two.sent_to(9)
    assert one.heard == two.heard


@pytest.mark.parametrize("night", KINDS)
def test_the_dead_follow_from_the_next_nightfall_and_nobody_else_notices(night):
    answers = {"wolves_kill": [6, 7], "death_shoot": 8, "seer_check": [1, 2]}
    on, off = (played(2, NINE, night, {"dead_follow": is_on}, **answers) for is_on in (True, False))
    first = next(call[0] for call in on.calls if call[1] == "remember" and call[3].followed)
    assert first > on.time_of("exile.nobody")
    followed = {section.title: section.lines for section in on.phones.kept[6].followed}
    assert list(followed) == ["Who is who", "Night 1", "Day 1", "Night 2"]
    assert "The Seer checked player 2." in followed["Night 2"]
    assert on.phones.kept[8].followed == on.phones.kept[6].followed
    assert not any(kept.followed for kept in off.given("remember", 6))
    for seat in (1, 2, 3, 4, 5, 7, 9):
        assert on.sent_to(seat) == off.sent_to(seat)
    assert on.heard == off.heard


def test_no_role_is_kept_before_the_deal():
    table = RecordedTable(scripted()).until("deal.box").play()
    assert {kept.role for kept in table.phones.kept.values()} == {None}


@pytest.mark.parametrize("cards", [list(ROLES)[:30], ["werewolf", "mason", *list(ROLES)[30:]]])
@pytest.mark.parametrize(("language", "night"), [("en", "called"), ("zh", "together")])
def test_every_role_has_its_card_and_its_nights_worded(language, night, cards):
    deal, bot = [*cards, *["villager"] * 6], Bot(3)
    spare = "villager,villager" if "thief" in cards else "werewolf,hunter,villager"

    def policy(game):
        return bot.answer(game) if game.ask.secret else idle(game)

    settings = {"language": language, "night": night, "sheriff": False, "dead_follow": True}
    table = RecordedTable(policy, ",".join(deal), **settings, spare=spare)
    table.until("dawn.wake", 2).play()
    deal = ["villager" if card == "thief" else card for card in deal]
    assert [table.phones.kept[seat].role.id for seat in sorted(table.phones.kept)] == deal


def test_every_choice_and_holding_of_random_games_has_its_line_and_is_its_owners():
    lines = set()
    for seed in range(150):
        referee, asked = Referee(seed, interruptions=0), {}
        while (cue := (game := referee.game).next()) is not None:
            if isinstance(cue, Ask):
                game.answer(answer := referee.choose(cue))
                asked.setdefault((game.state.night, cue.to), []).append(answer)
        for seat, record in own_records(game, steps_so_far(game)).items():
            for night, entries in enumerate(record.nights):
                for entry in entries:
                    assert seat in (entry.to if isinstance(entry, Whisper) else entry.by)
                    if not isinstance(entry, Whisper) and entry.action:
                        lines.add(f"own.{entry.action}")
                        given = [tuple(sorted(answer.seats)) for answer in asked[night, entry.by]]
                        assert entry.named in given or entry.action == "save"
    by_day = {"shoot", "duel", "ban", "survive", "seal_night", "cancel_exile", "linger"}
    at_night = {a.id for a in REGISTRY.actions.values() if not a.seems} - by_day
    lines |= {"own.shield", "own.second_attack", "own.double_attack"}  # These seldom come up.
    assert lines == {f"own.{action}" for action in at_night}
    lent = [each.ability for _, each in ROLES.abilities(Lends)]
    held = [*(each for _, each in ROLES.abilities(Holding)), *lent]
    lines |= {f"holding.{each.id}" for each in held if isinstance(each, Holding)}
    for language in ("en", "zh"):
        assert lines <= load_script(language).source.tables["private"].keys()


@pytest.mark.parametrize(
    ("language", "harsh"),
    [
        ("en", "attack poison gun bomb duel revenge destruct curse"),
        ("zh", "刀 毒 枪 炸 斗 仇 爆 咒"),
    ],
)
def test_the_gentle_pack_has_no_harsh_word_for_them(language, harsh):
    lines = load_script(language, Path("gentle")).source.tables["private"]
    texts = "".join(lines[key][0] for key in lines if key.startswith(("own", "holding", "tally")))
    assert [word for word in harsh.split() if word in texts] == []
