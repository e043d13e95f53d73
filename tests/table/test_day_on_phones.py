"""Votes, claims and the record of a game as phones show them, and what outlasts a restart."""

import pytest

from narrator.common.errors import UserError
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.table.events import Tapped
from tests.support.hosted import HostedPhones, HostedTable
from tests.support.table import Table, scripted

EIGHT = "werewolf,werewolf,seer,knight,crow,villager,villager,villager"
EVERYONE = set(range(1, 9))


def by_voter(ballots, **answers):
    others = scripted(**answers)

    def policy(game):
        if game.ask.id.startswith("exile."):
            return ballots[table.voter]
        return others(game)

    class Voters(HostedTable):
        def by_day(self, seat, prompt, game):
            self.voter = seat
            return super().by_day(seat, prompt, game)

    table = Voters(policy, deal=EIGHT)
    return table


def restarted(first, **settings):
    """A new box with the same phones, after the first has lost its power."""
    first.session.close()
    table = HostedTable(first.policy, **settings)
    table.phones.players = first.phones.players
    return table


# The record


def totals(vote):
    return [(tally.target, tally.total, tally.voters) for tally in vote.tallies]


def test_a_vote_is_ordered_by_its_totals_with_the_sheriffs_half_and_the_crows_vote():
    ballots = {1: 2, 2: 7, 3: 7, 4: 7, 5: 2, 6: "pass", 7: 8, 8: 2}
    table = by_voter(ballots, sheriff_candidates=8, crow_curse=[1]).until("vote.tally").play()
    [vote] = table.phones.record.votes
    assert totals(vote) == [
        (2, "3.5 votes", (1, 5, 8)),
        (7, "3 votes", (2, 3, 4)),
        (1, "1 vote", ()),
        (8, "1 vote", (7,)),
    ]
    assert (vote.title, vote.abstainers) == ("Day 1: exile", (6,))
    assert vote.result == "Player 2 had the most votes."
    later = restarted(table).until("night.later")
    later.resume(table.session.journal.path)
    again = restarted(later).until("wolves.wake").resume(table.session.journal.path)
    assert again.phones.record.votes == later.phones.record.votes == (vote,)


def test_every_vote_so_far_is_kept_and_an_open_one_is_not_shown():
    table = by_voter({seat: 7 + seat % 2 for seat in EVERYONE})
    table.until("vote.own_stations", 3).play()
    assert [vote.title for vote in table.phones.record.votes] == [
        "Day 1: exile",
        "Day 1: exile, runoff",
    ]


def test_a_show_of_hands_is_on_the_pages_when_its_result_is_said():
    phones = HostedPhones(HostedTable())
    phones.is_hosted = False
    table = Table(scripted(exile_vote=3), phones=phones, deal=EIGHT, sheriff=False)
    table.until("exile.chosen").play()
    assert [(vote.tallies, vote.result) for vote in phones.record.votes] == [
        ((), "Player 3 had the most votes.")
    ]


def test_the_roles_in_play_are_explained_from_set_up_on():
    record = HostedTable(deal=EIGHT).until("setup.ready").play().phones.record
    assert [(card.id, card.count) for card in record.deck if card.count > 1] == [
        ("werewolf", 2),
        ("villager", 3),
    ]
    assert "may duel once" in next(card.text for card in record.deck if card.id == "knight")
    assert len(record.ways_to_win) == 2


# Votes


def vote_without(*seats, **settings):
    table = HostedTable(scripted(exile_vote=1), deal=EIGHT, sheriff=False, **settings)
    return table.on("dawn.wake", lambda: table.phones.asleep.update(seats))


def test_a_vote_names_the_dead_phone_and_takes_that_ballot_at_the_box():
    table = vote_without(4).at("vote.away", "2#").until("exile.chosen").play()
    assert "We are waiting for player 4, whose phone is away." in table.text
    assert (4,) in [view.waiting_for for view in table.phones.views]
    assert "I have the vote of player 4." in table.text
    assert "read_back.vote.tally" in table.said, "a ballot from the box is checked with the table"
    assert table.state.ballots == dict.fromkeys(EVERYONE, 1) | {4: 2}
    assert table.phones.views[-1].waiting_for == ()


def test_with_two_dead_phones_a_keyed_ballot_leads_to_calling_each():
    table = vote_without(4, 6).at("vote.away", "2#").at("ask.exile.vote", "3#")
    table.until("exile.chosen").play()
    assert table.state.ballots == dict.fromkeys(EVERYONE, 1) | {4: 3, 6: None}


def test_nobody_can_key_a_ballot_for_a_player_whose_phone_is_there():
    table = vote_without()
    table.silent = {4}
    table.at("vote.waiting", "2#").until("refused.whose_ballot").play()
    assert "We are waiting for player 4." in table.text
    assert "4" not in table.session.notes["ballots 1 exile.vote"]


@pytest.mark.parametrize(("language", "word"), [("en", "Abstain"), ("zh", "弃票")])
def test_a_ballot_can_be_an_abstention(language, word):
    table = vote_without(4, language=language).until("vote.heard_abstain").play()
    assert [option.label for option in table.phones.last_asked[1].options] == [word]


# Claims


def test_a_claim_that_may_be_false_warns_of_its_cost():
    table = HostedTable(deal=EIGHT, rules="tournament", sheriff=False).until("ask.speech").play()
    options = {o.answer.split()[0]: o for p in table.phones.last_asked.values() for o in p.options}
    assert options["done"].warning == ""
    assert all("puts you out" in options[claim].warning for claim in ("explode", "duel"))


# A restart


def test_raised_hands_outlast_a_restart():
    first = HostedTable(deal=EIGHT)
    first.silent = EVERYONE
    hands = [Tapped(s, "sheriff.candidates", a) for s, a in ((3, "3"), (4, "pass"), (6, "6"))]
    first.at("ask.sheriff.candidates", *hands, "repeat").until("ask.sheriff.candidates", 2).play()
    table = restarted(first)
    table.silent = {3, 4, 6}
    table.until("ask.sheriff.speech").resume(first.session.journal.path)
    assert "So far, I have players 3 and 6." in table.text
    assert table.state.standing == (3, 6)
    assert "read_back.sheriff.candidates.seats" not in table.said, "nobody was asked twice"


@pytest.mark.parametrize(
    ("discussion", "line"), [("round", "ask.speech"), ("open", "ask.discussion")]
)
def test_a_timer_goes_on_where_it_was_after_a_restart(discussion, line):
    settings = {"speech_seconds": 120, "discussion_seconds": 120}
    first = HostedTable(deal=EIGHT, sheriff=False, discussion=discussion, **settings)
    first.silent, first.phones.is_hosted = EVERYONE, True
    first.at(line, *[lambda: None] * 54, "quit").until("stop.program")
    first.at("timer.minutes", *[lambda: None] * 52, "quit").play()
    table = restarted(first)
    table.silent = EVERYONE
    table.until("timer.up").host_is_busy = True
    table.resume(first.session.journal.path)
    assert 65 <= next(view.timer_seconds for view in table.phones.views if view.timer_seconds) <= 75


def test_the_next_speech_has_its_whole_time_after_a_restart():
    first = HostedTable(deal=EIGHT, sheriff=False)
    first.silent = EVERYONE
    first.until("ask.speech", 2).play()
    table = restarted(first).until("timer.up")
    table.silent, table.host_is_busy = EVERYONE, True
    table.resume(first.session.journal.path)
    assert next(view.timer_seconds for view in table.phones.views if view.timer_seconds) == 90


def resumed_without_flags(start_phones):
    table = Table()
    table.devices.start_phones = lambda host, port: start_phones(table, host, port)
    return table.until("wolves.wake").resume(latest_game())


def game_with_phones_from_the_menu():
    table = Table(players=12, host="127.0.0.1", port=0).on("setup.offer_phones", "1#")

    def start(host, port):
        table.devices.phones = HostedPhones(HostedTable())
        table.devices.phones.address = "http://127.0.0.1:40123"

    table.devices.start_phones = start
    table.until("wolves.wake").play().session.close()


def test_a_plain_resume_serves_the_phones_where_they_were():
    game_with_phones_from_the_menu()
    started = []

    def start(table, host, port):
        started.append((host, port))
        table.devices.phones = HostedPhones(HostedTable())

    table = resumed_without_flags(start)
    assert started == [("127.0.0.1", 40123)]
    assert table.devices.phones.is_locked


def test_a_port_that_is_taken_does_not_keep_a_game_from_resuming():
    game_with_phones_from_the_menu()

    def refuse(table, host, port):
        raise UserError(f"port {port} is in use")

    assert "port 40123 is in use" in resumed_without_flags(refuse).text
    assert peek(latest_game()).notes["settings"]["phones"], "the next resume tries again"
