"""The pause in which an exile can be cancelled, and the vote that follows a cancelled one."""

import pytest

from narrator.saving.folder import latest_game
from narrator.table.day.objection import PAUSE_SECONDS
from narrator.table.events import Tapped, Unclear
from tests.support.day import after, day, dusk, says, types
from tests.support.hosted import HostedTable
from tests.support.table import Table, scripted

DEAL = "werewolf,werewolf,werewolf,seer,order_prince,villager,villager,villager,villager,villager"
PAUSE = "ask.order_prince.cancel"


def exile(policy=None, deal=DEAL, **settings):
    """Seat 7 is chosen, and after a cancellation seat 1. The Prince is seat 5."""
    policy = policy or scripted(wolves_kill=[10], exile_vote=7, exile_revote=1)
    return day(policy, deal, **{"verbosity": "brief", **settings})


def length_of_pause(table):
    return round(table.time_of("exile.chosen") - table.time_of(PAUSE), 1)


@pytest.fixture
def usual_length():
    return length_of_pause(dusk(exile()))


def test_the_pause_ends_by_itself_and_is_longer_for_a_blind_table(usual_length):
    assert PAUSE_SECONDS < usual_length < PAUSE_SECONDS + 5
    assert after(table := dusk(exile(timers=False)), PAUSE, 1) == ["exile.chosen"]
    assert length_of_pause(table) == usual_length
    assert length_of_pause(dusk(exile(blind=True))) >= usual_length + PAUSE_SECONDS / 2


def test_the_room_cannot_tell_whether_the_prince_is_alive_dead_or_spare():
    def heard(fifth, tenth, spare):
        deal = f"werewolf,werewolf,thief,seer,{fifth},villager,villager,villager,villager,{tenth}"
        policy = scripted(wolves_kill=[10], exile_vote=7)
        table = HostedTable(policy, deal=deal, spare=spare, sheriff=False, reveal_roles=False)
        table.until("exile.chosen").play()
        began = table.time_of("exile.pending")
        room = [(round(at - began, 2), *what) for at, *what in table.heard if at >= began]
        prompts = {seat: table.phones.last_asked[seat] for seat in range(1, 10)}
        assert {prompt.id for prompt in prompts.values()} == {"order_prince.cancel"}
        assert len(set(prompts.values())) == 1
        return room, prompts, table.phones.views[-3:]

    alive = heard("order_prince", "villager", "villager,villager")
    assert heard("villager", "order_prince", "villager,villager") == alive
    assert heard("villager", "villager", "order_prince,villager") == alive


@pytest.mark.parametrize("keys", ["#", "0#"])
def test_no_key_shortens_the_pause(usual_length, keys):
    assert length_of_pause(dusk(exile().on(PAUSE, keys))) == usual_length


@pytest.mark.parametrize("talk", ["no", "seven", "player five"])
def test_talk_neither_shortens_the_pause_nor_claims(usual_length, talk):
    table = exile()
    assert length_of_pause(dusk(table.on(PAUSE, *says(table, talk)))) == usual_length


def test_unclear_talk_is_answered_only_once():
    table = exile()
    table.on(PAUSE, lambda: [table.clock.post(Unclear(), at) for at in (1, 12, 14)])
    replies = ["refused.not_heard", "hearing.say.objection", "exile.chosen"]
    assert after(dusk(table), PAUSE, 3) == replies


@pytest.mark.parametrize(
    ("language", "claim", "seat"),
    [
        ("en", "I'm the prince, seat five", None),
        ("en", "moderator, five here, I cancel it", None),
        ("en", "I cancel it", "five"),
        ("en", "I cancel the exile of seven", "I'm the prince, five"),
        ("zh", "五号发动技能", None),
        ("zh", "我是王子", "我是五号"),
        ("zh", "翻牌", "五号"),
    ],
)
def test_a_spoken_claim_is_confirmed_by_key_and_leads_to_a_speech_and_a_vote(language, claim, seat):
    table = exile(language=language)
    dusk(table.on(PAUSE, *says(table, claim)).on("objection.who", *says(table, seat)))
    assert ("objection.who" in table.said) == bool(seat)
    expected = ["order_prince.cancels", "ask.order_prince.speech", "exile.revote.opens"]
    assert after(table, "claim.object", 3) == expected
    assert 7 in table.state.alive
    assert 1 not in table.state.alive
    assert table.said.count(PAUSE) == 1


@pytest.mark.parametrize(
    "talk", ["I'm not the prince", "who is the prince?", "I don't cancel it", "prince"]
)
def test_talk_about_the_prince_is_no_claim(talk):
    table = exile()
    dusk(table.on(PAUSE, *says(table, talk)))
    assert not {"objection.who", "claim.object"} & set(table.said)


def test_a_claim_that_nobody_owns_or_confirms_goes_back_to_the_pause():
    table = exile()
    dusk(table.on(PAUSE, *says(table, "I cancel it"), "6#").on("claim.object", "0#"))
    assert after(table, PAUSE, 5) == ["objection.who", PAUSE, "claim.object", PAUSE, "exile.chosen"]
    assert 6 in table.state.alive


def test_a_false_claim_puts_its_maker_out_and_leaves_the_prince_his_chance():
    table = dusk(exile().on(PAUSE, "6#", "10#", "5#"))
    assert after(table, "claim.object", 1) == ["discipline.false_claim"]
    assert "refused.dead" in table.said
    assert table.state.alive == (2, 3, 4, 5, 7, 8, 9)


def test_a_seat_that_is_being_keyed_as_the_time_runs_out_still_counts():
    table = exile()

    def late():
        table.press("5", after=PAUSE_SECONDS - 1)
        table.press("#", after=PAUSE_SECONDS + 1)

    assert "order_prince.cancels" in dusk(table.on(PAUSE, late)).said


def test_a_pad_claims_only_for_its_own_seat():
    table = exile().give_pads(5)
    table.on(PAUSE, *(lambda pad=pad: table.press("5#", pad, 1) for pad in ("pad:2", "pad:5")))
    table.on("vote.own_stations", "#").on("claim.object", lambda: table.press("1#", "pad:5", 1))
    table.until("order_prince.cancels").play()
    assert after(table, PAUSE, 3) == ["refused.own_pad", PAUSE, "claim.object"]


def test_a_phone_claims_with_its_button_and_the_second_vote_is_on_the_pages():
    policy = scripted(wolves_kill=[10], exile_vote=7, exile_revote=1)
    table = HostedTable(policy, deal=DEAL, sheriff=False, self_destruct=True)
    table.at(PAUSE, Tapped(5, "order_prince.cancel", "object"))
    asked, prompted = [], table.prompted
    table.prompted = lambda *args: (asked.append(args), prompted(*args))
    dusk(table)
    speech = {seat: prompt for seat, prompt in asked if prompt.id == "order_prince.speech"}
    assert after(table, PAUSE, 1) == ["order_prince.cancels"]
    assert list(speech) == [5]
    assert [option.answer for option in speech[5].options] == ["done"]
    assert [(vote.title, vote.tallies[0].target) for vote in table.phones.record.votes] == [
        ("Day 1: exile", 7),
        ("Day 1: exile, second vote", 1),
    ]


def test_the_host_can_pass_on_a_claim_but_cannot_end_the_pause():
    table = HostedTable(scripted(wolves_kill=[10], exile_vote=7), deal=DEAL, sheriff=False)
    seen = []
    table.at(PAUSE, lambda: seen.append(table.phones.host_prompt.prompt), "5")
    table.until("claim.object").play()
    assert (seen[0].options, seen[0].seats) == ((), tuple(range(1, 10)))
    assert table.said[-1] == "claim.object"


def test_nobody_can_self_destruct_in_the_princes_speech():
    table = exile().on(PAUSE, "5#")
    dusk(table.on("ask.order_prince.speech", *types(table, "explode 1")))
    assert after(table, "ask.order_prince.speech", 1) == ["refused.no_explode"]


@pytest.mark.parametrize("voting", ["point", "roll_call"])
def test_the_last_vote_is_told_with_the_one_that_was_cancelled(voting):
    table = exile(voting=voting).on(PAUSE, "5#")
    dusk(table.on("ask.last_words", None, *says(table, "moderator, how did the vote go?")))
    told = [line for line in table.said if line.startswith("votes.")]
    how = "votes.hands" if voting == "point" else "votes.ballots"
    assert told == ["votes.exile", how, "votes.chosen", "votes.revote", how, "votes.chosen"]


def test_undo_in_the_pause_takes_back_the_result():
    table = exile(scripted(wolves_kill=[10], exile_vote=[7, 8]))
    dusk(table.on(PAUSE, *says(table, "moderator undo")))
    assert after(table, PAUSE, 2) == ["command.undone", "vote.result"]
    assert table.state.alive == (1, 2, 3, 4, 5, 6, 7, 9)


def test_a_game_that_is_resumed_in_the_pause_gets_all_of_it(usual_length):
    first = exile().until(PAUSE).play()
    first.session.close()
    table = Table(first.policy, verbosity="brief").until("night.later").resume(latest_game())
    assert length_of_pause(table) == usual_length


def test_a_prince_who_has_lost_his_power_is_told_so_and_stays():
    deal = DEAL.removesuffix("villager") + "village_elder"
    table = exile(scripted(exile_vote=[10, 7]), deal).on(PAUSE, "0#", "5#")
    table.until("night.later", 2).play()
    assert after(table, "claim.object", 2) == ["discipline.powerless", "exile.chosen"]
    assert 5 in table.state.alive
