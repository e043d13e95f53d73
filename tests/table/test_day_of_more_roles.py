"""The day's rarer questions, the club's election and the other endings, at a table."""

import pytest

from narrator.table.events import Tapped
from tests.support.day import after, day, dusk, says, types
from tests.support.hosted import HostedTable
from tests.support.table import Table, scripted

BAN, WITHDRAW = "ask.scapegoat.ban", "ask.sheriff.withdraw"


def deal(fifth, first="werewolf,werewolf,werewolf"):
    return f"{first},seer,{fifth},villager,villager,villager,villager,villager"


# The Scapegoat


def tied(**settings):
    """Seats 1 and 2 tie, so seat 5 is exiled."""
    table = day(scripted(wolves_kill=[10], exile_vote=7), deal("scapegoat"), **settings)
    return table.on("vote.result", "0102#")


def split_vote(game):
    """Day 1 is a tie, and on day 2 all vote for seat 7."""
    if game.ask.id != "exile.vote":
        return scripted(scapegoat_ban="3 4")(game)
    return scripted(exile_vote=7 if game.state.night > 1 else 1 + game.ask.to[0] % 2)(game)


@pytest.mark.parametrize(
    ("language", "sentence", "banned"),
    [
        ("en", "three and four can't vote tomorrow", "players 3 and 4"),
        ("en", "just three", "player 3"),
        ("en", "nobody", None),
        ("en", "everyone can vote", None),
        ("en", "nobody can vote", "players 1, 2, 3, 4, 6, 7, 8 and 9"),
        ("zh", "三号和四号不能投票", "三号和四号"),
        ("zh", "大家都可以投票", None),
    ],
)
def test_the_ban_is_taken_in_a_sentence_and_read_back(language, sentence, banned):
    table = tied(language=language)
    dusk(table.on(BAN, *says(table, sentence)))
    read_back, result = ("seats", "banned") if banned else ("pass", "banned_nobody")
    assert after(table, BAN, 2) == [f"read_back.scapegoat.ban.{read_back}", f"scapegoat.{result}"]
    assert (banned or "") in table.text.splitlines()[-2]


def test_a_keyed_ban_refuses_the_dead_and_can_be_corrected():
    table = tied().on(BAN, "0310#").on("refused.dead", "0304#")
    dusk(table.on("read_back.scapegoat.ban.seats", *says(table, "no, six and seven")))
    assert "Tomorrow, players 6 and 7 cannot vote" in table.text


def test_with_everybody_barred_there_is_no_vote():
    table = tied()
    table.on(BAN, *types(table, "everyone")).until("night.later", 2).play()
    assert after(table, "scapegoat.barred", 2) == ["vote.impossible", "exile.nobody"]


def test_a_roll_call_leaves_out_the_barred_and_the_record_tells_of_the_tie():
    table = day(split_vote, deal("scapegoat"), voting="roll_call")
    table.on(BAN, *says(table, "moderator, how did the vote go?"))
    table.until("exile.chosen", 2).play()
    assert "It was a tie, and player 5 took the blame." in table.text
    assert sorted(table.state.ballots) == [1, 2, 6, 7, 8, 9, 10]


def test_on_phones_the_dead_scapegoat_picks_seats_and_the_barred_get_no_ballot():
    class Voters(HostedTable):
        def by_day(self, seat, prompt, game):
            if prompt.id != "exile.vote":
                return super().by_day(seat, prompt, game)
            asked.add((game.state.night, seat))
            return str(7 if game.state.night > 1 else 1 + seat % 2)

    asked = set()
    table = Voters(split_vote, deal=deal("scapegoat"), sheriff=False)
    table.until("night.later", 2).play()
    assert {seat for night, seat in asked if night == 2} == {1, 2, 6, 7, 8, 9, 10}
    assert table.phones.last_asked[5].most == 9
    assert "players 3 and 4 cannot vote today" in table.text


# Other fates by day


@pytest.mark.parametrize(("sentence", "lives"), [("I'll stay", True), ("I accept", False)])
def test_the_treasure_master_says_whether_he_survives(sentence, lives):
    cards = "treasure_master,seer,hunter,villager,villager,villager,villager"
    policy = scripted(treasure_master_card="masked_man", exile_vote=1)
    table = day(policy, cards, spare="werewolf,masked_man,villager")
    table.on("ask.treasure_master.survive", *says(table, sentence))
    dusk(table)
    assert (1 in table.state.alive) == lives


@pytest.mark.parametrize(("talk", "line"), [("round", "ask.speech"), ("open", "ask.discussion")])
def test_the_masked_man_dies_as_his_talk_ends_and_has_no_vote(talk, line):
    policy = scripted(wolves_kill=[5], exile_vote=7)
    table = dusk(day(policy, deal("masked_man"), discussion=talk, voting="roll_call"))
    before = [said for said in table.said if not said.startswith(("hint.", "timer."))]
    assert before[before.index("death.wounded") - 1] == line
    assert after(table, "death.wounded", 1) == ["death.dies"]
    assert table.said.count("ask.exile.vote") == 9


def test_an_immune_idiot_has_last_words_and_cannot_be_pointed_at_again():
    policy = scripted(exile_vote=[5, 5])
    table = day(policy, deal("idiot"), spared_idiot="immune").on("refused.spared", "7#")
    table.until("night.later", 2).play()
    assert after(table, "exile.spared", 1) == ["ask.last_words"]
    assert "refused.spared" in table.said
    assert 7 not in table.state.alive


def test_the_blood_moon_seals_the_night_as_he_self_destructs():
    table = day(deal=deal("witch", "blood_moon,werewolf,werewolf"))
    dusk(table.on("ask.speech", *says(table, "moderator, player one self destructs")))
    assert after(table, "explode.done", 3)[-1] == "blood_moon.seals"


# The club's election


def club(kind=Table, **settings):
    """Seats 4, 5 and 6 run."""
    policy = scripted(sheriff_candidates="4 5 6", sheriff_vote=4)
    return kind(policy, deal=deal("knight"), rules="club", **settings)


@pytest.mark.parametrize("way", ["voice", "typed", "menu"])
def test_a_wolf_self_destructs_at_the_withdrawals_of_a_postponed_election(way):
    table = club()
    table.on("ask.sheriff.speech", *types(table, "explode 1"))
    if way == "menu":
        table.on(WITHDRAW, "*").on("menu.list", "13#").on("menu.which_seat", "2#")
    else:
        given = says if way == "voice" else types
        table.on(WITHDRAW, *given(table, "moderator, player two self destructs"))
    table.until("night.later", 2).play()
    assert after(table, "election.resumes_at_withdrawals", 1) == [WITHDRAW]
    assert table.said.count("claim.explode") == table.said.count("explode.done") == 2
    assert "election.lost" in table.said


def test_a_claim_that_is_not_confirmed_keeps_the_withdrawals_so_far():
    table = club().on(WITHDRAW, "5#").on("claim.explode", "0#")
    table.on("list.more", *types(table, "explode 2")).until("election.withdrew").play()
    assert after(table, "claim.explode", 2) == ["list.so_far", WITHDRAW]
    assert table.text.endswith("Player 5 withdraws.")


def test_every_living_phone_can_self_destruct_at_the_withdrawals():
    table, seen = club(HostedTable), {}
    table.silent = {1, 2, 3, 7, 8, 9, 10}
    table.on("ask.sheriff.candidates", lambda: table.silent.clear())
    table.on("election.candidates", lambda: table.silent.update({1, 2, 3, 5, 7, 8, 9, 10}))

    def look():
        seen.update({s: [o.answer for o in p.options] for s, p in table.phones.asking.items() if p})

    table.at(WITHDRAW, look, Tapped(2, "sheriff.withdraw", "explode 2"))
    table.until("explode.done").play()
    assert seen[5] == ["5", "pass", "explode 5"]
    assert all(seen[seat] == [f"explode {seat}"] for seat in (1, 2, 4, 7, 10))
    assert table.text.endswith("Player 2 is a wolf, and self-destructs!")


def test_nobody_duels_in_the_clubs_election():
    table = club()
    table.on("ask.sheriff.speech", *types(table, "duel 5")).until("refused.no_duel").play()
    assert table.said[-1] == "refused.no_duel"


# Endings


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("ending", "cards", "answers", "settings"),
    [
        ("tanner", "werewolf,seer,tanner,villager", {"exile_vote": 3}, {}),
        ("cursed_fox", "werewolf,seer,cursed_fox,villager", {"exile_vote": 1}, {}),
        (
            "pied_piper",
            "werewolf,seer,pied_piper,villager",
            {"pied_piper_charm": ["1 2", "4"]},
            {},
        ),
        ("no_deaths", "werewolf,seer,villager,villager", {}, {"draw_after": 1}),
    ],
)
def test_another_ending_has_its_scene_and_its_score(language, ending, cards, answers, settings):
    table = day(scripted(**answers), cards, language=language, **settings).play()
    assert after(table, f"scene.end.{ending}", 1) == [f"end.{ending}"]
    assert after(table, "scores.totals", 1) == ["scores.neither"]
    assert ("end.winners" in table.said) == (ending != "no_deaths")


def test_the_half_blood_reads_his_result_on_his_phone_alone():
    policy = scripted(half_blood_model=1, exile_vote=1)
    table = HostedTable(policy, deal="werewolf,seer,half_blood,villager,villager", sheriff=False)
    kept = {}
    table.on("setup.after", lambda: kept.update(table.phones.secrets)).play()
    told = [seat for seat, secrets in kept.items() if "side lost" in str(secrets.nights)]
    assert told == [3]
    assert "side lost" not in table.text
    assert "The winners are players 2, 4 and 5." in table.text


def test_spare_cards_and_the_thiefs_change_are_told_at_the_end():
    policy = scripted(thief_take="hunter", exile_vote=1)
    table = day(policy, "werewolf,seer,thief,villager,villager", spare="hunter,villager")
    table.on("ask.speech", *says(table, "moderator, roles")).play()
    assert table.said.count("opening.spare") == 2
    assert "Player 3 was the Hunter." in table.text
    assert after(table, "end.dealt_as", 1) == ["end.spare"]


def test_a_check_that_shows_a_wolfs_card_counts_for_the_sharpest_eye():
    policy = scripted(psychic_check=1, exile_vote=1)
    table = day(policy, "werewolf,psychic,villager,villager").play()
    assert "The sharpest eye, with one wolf found: Player 2." in table.text
