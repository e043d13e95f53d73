import pytest

from narrator.table.events import Tapped
from tests.support.acts import named_causes
from tests.support.day import DEAL, after, day, dusk, says
from tests.support.table import scripted
from tests.support.together import TableWithPhones


def talk(**settings):
    return day(**{"discussion": "open", "discussion_seconds": 200, **settings})


def test_one_timer_runs_with_warnings_and_then_the_vote_begins():
    table = dusk(talk().on("ask.discussion", ""))
    assert after(table, "ask.discussion", 5) == [
        *("timer.minutes", "timer.minutes", "timer.warning", "timer.up", "exile.vote.opens")
    ]
    assert "3 minutes left.\nOne minute left.\n15 seconds left." in table.text
    assert 200 < table.time_of("timer.up") - table.time_of("ask.discussion") < 215
    assert "ask.speech" not in table.said


def once_talking(table, phrase):
    return table.on("ask.discussion", lambda: table.clock.post(lambda: table.speak(phrase), 30))


@pytest.mark.parametrize(
    ("language", "phrase"), [("en", "moderator, let's vote"), ("zh", "法官，开始投票")]
)
def test_the_table_ends_it_by_voice(language, phrase):
    table = dusk(once_talking(talk(language=language), phrase))
    assert table.time_of("exile.vote.opens") - table.time_of("ask.discussion") < 45


@pytest.mark.parametrize("phrase", ["let's vote", "I trust four, and that's all", "done"])
def test_what_players_say_to_each_other_does_not_end_it(phrase):
    assert "timer.up" in dusk(once_talking(talk(), phrase)).said


def test_more_time_adds_a_minute():
    table = talk().on("ask.discussion", "", "")
    dusk(table.on("timer.warning", *says(table, "moderator more time")))
    assert 260 < table.time_of("timer.up") - table.time_of("ask.discussion") < 290


def test_with_timers_off_it_waits_for_a_key():
    table = talk(timers=False)
    dusk(table.on("ask.discussion", lambda: table.press("#", after=9000)))
    assert not [line for line in table.said if line.startswith("timer.")]


def test_both_has_a_round_and_then_open_talk():
    said = [line for line in dusk(talk(discussion="both")).said if line.startswith("ask.")]
    assert said[-10:] == [*["ask.speech"] * 9, "ask.discussion"]


def test_a_wolf_self_destructs_and_there_is_no_vote():
    table = dusk(once_talking(talk(), "moderator player three self destructs"))
    assert named_causes(table.state.causes)[3] == ("self_destruct",)
    assert "vote.result" not in table.said


def test_after_a_lost_duel_the_talk_goes_on_with_the_time_that_it_had():
    table = once_talking(talk(policy=scripted(wolves_kill=[10], duel_target=7)), "moderator duel")
    dusk(table.on("menu.which_seat", "6#").on("ask.discussion", ""))
    assert 6 in table.state.causes
    assert table.text.count("3 minutes left.") == 1
    assert table.time_of("timer.up") - table.time_of("ask.discussion", 2) < 185


@pytest.mark.parametrize(("ready", "ends_early"), [(4, False), (5, True)])
def test_phones_end_it_once_more_than_half_are_ready(ready, ends_early):
    settings = {"deal": DEAL, "sheriff": False, "discussion": "open"}
    table = TableWithPhones(scripted(wolves_kill=[10]), range(1, 11), **settings)
    taps = [Tapped(seat, "discussion", "pass") for seat in range(1, ready + 1)]
    table.on("ask.discussion", lambda: [table.clock.post(tap, 20) for tap in taps])
    assert ("timer.up" not in table.until("exile.vote.opens").play().said) == ends_early


def test_it_sounds_the_same_whoever_holds_which_card():
    def heard(deal):
        return dusk(talk(deal=deal, reveal_roles=False).on("ask.discussion", "")).heard

    assert heard(DEAL) == heard(
        DEAL.replace("werewolf,seer,hunter,knight", "knight,hunter,seer,werewolf")
    )
