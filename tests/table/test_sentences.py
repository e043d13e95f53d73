"""A day in sentences: corrections, lists, misses, and questions about the game."""

import pytest

from narrator.saving.folder import latest_game
from narrator.table.events import Heard, Noted, Unclear
from tests.support.day import DEAL, after, day, dusk, says, types
from tests.support.table import Table, scripted


def speaking(table, **lines):
    """What is said at each line, which is named with `__` for a dot."""
    for line, phrases in lines.items():
        table.on(line.replace("__", "."), *says(table, *phrases))
    return table


def election(**answers):
    return day(scripted(wolves_kill=[10], **answers), sheriff=True)


def test_a_read_back_is_corrected_in_one_step_and_the_correction_is_read_back():
    table = speaking(
        day(),
        vote__result=["I think it's six"],
        read_back__vote__leader=["no, seven", "that's right"],
    )
    assert sorted(dusk(table).state.causes) == [7, 10]
    assert after(table, "vote.result", 3) == [*["read_back.vote.leader"] * 2, "exile.chosen"]


@pytest.mark.parametrize(
    ("correction", "read_back"),
    [
        ("no, it's a tie between two and five", "A tie between players 2 and 5. Is that right?"),
        ("no, nobody", "Nobody has a vote. Is that right?"),
        ("no, one", "Player 1. Is that right?"),
    ],
)
def test_a_correction_may_be_any_answer(correction, read_back):
    table = speaking(day(), vote__result=["six"], read_back__vote__leader=[correction])
    assert "Player 6. Is that right?\n" in dusk(table).text
    assert read_back in table.text


def test_a_correction_that_cannot_be_is_refused_and_the_question_put_again():
    table = day().on("vote.result", "6#", "2#").on("read_back.vote.leader", "no 10#")
    assert after(dusk(table), "read_back.vote.leader", 2) == ["refused.dead", "vote.result"]
    assert sorted(table.state.causes) == [2, 10]


def test_the_number_of_players_is_said_and_corrected_in_sentences():
    table = speaking(
        Table(),
        setup__players=["there are seven of us"],
        setup__so_many=["no, eight", "okay"],
        setup__ready=["we're ready"],
    )
    assert "from 1 to 8" in table.until("opening.rules").play().text


def test_candidates_are_named_in_one_breath():
    table = speaking(
        election(), ask__sheriff__candidates=["three, five, three and eight are running"]
    )
    assert "Players 3, 5 and 8 are running." in dusk(table).text
    assert "list.more" not in table.said


def test_a_list_taken_one_at_a_time_can_be_corrected():
    table = speaking(
        election(),
        ask__sheriff__candidates=["three"],
        list__more=["six", "no, seven", "that's all"],
    )
    assert "Players 3 and 7 are running." in dusk(table).text


def test_a_volunteer_who_names_no_seat_is_asked_for_it():
    table = day(sheriff=True, language="zh").on("ask.sheriff.candidates", "上警#")
    table.on("refused.which_seat", "只有三号#")
    assert dusk(table).state.sheriff == 3


def test_a_guess_is_checked_even_where_a_sure_answer_is_not():
    table = speaking(
        election(sheriff_candidates=[4]),
        ask__sheriff__start=["let's bother five"],
        hearing__check=["no, six", "yes"],
    )
    assert "Player 5?\n" in dusk(table).text
    assert "We speak clockwise.\nPlayer 6, please." in table.text


def test_every_miss_gets_a_reply_and_voice_still_works_after_the_keys_are_suggested():
    table = day(verbosity="brief")

    def keep_trying():
        for nth, phrase in enumerate(("banana", "who voted for two?", "not seven", "uh, two")):
            table.clock.post(lambda phrase=phrase: table.speak(phrase), 20 * nth)

    said = dusk(table.on("vote.result", keep_trying)).said
    assert said[said.index("vote.result") + 1 : said.index("read_back.vote.leader")] == [
        *("refused.not_heard", "hint.result.voice"),
        *("refused.not_heard", "hearing.use_keys", "hint.result.keys"),
        *("refused.not_heard", "hint.result.voice"),
    ]
    assert 2 in table.state.causes


def test_typing_that_is_not_understood_is_told_what_to_key():
    table = day(verbosity="brief")

    def keep_trying():
        table.press("banana#", "terminal", 1)
        table.press("vote 2#", "terminal", 20)

    said = dusk(table.on("vote.result", keep_trying)).said
    assert said[said.index("vote.result") + 1 : said.index("read_back.vote.leader")] == [
        "refused.not_understood",
        "hint.result.keys",
    ]


@pytest.mark.parametrize(("heard", "tones"), [("6", 1), ("7", 2)])
def test_the_tone_is_sounded_as_soon_as_a_word_is_noted_and_again_only_if_it_changes(heard, tones):
    table = day()
    table.on(
        "vote.result", lambda: (table.clock.post(Noted("6"), 1), table.clock.post(Heard(heard), 2))
    )
    table.until("read_back.vote.leader").play()
    since = table.time_of("vote.result")
    times = [
        entry[0] for entry in table.heard if entry[1:] == ("sound", "accepted") and entry[0] > since
    ]
    assert len(times) == tones
    assert times[0] == pytest.approx(table.time_of("read_back.vote.leader") - 1)


def test_a_speech_ends_without_the_moderators_name():
    table = speaking(day(), ask__speech=["I trust four, and that's all"])
    assert after(table.until("ask.speech", 2).play(), "ask.speech", 1) == ["ask.speech"]
    assert table.time_of("ask.speech", 2) - table.time_of("ask.speech") < 15


def test_a_call_that_is_not_understood_is_answered_and_the_speech_goes_on():
    table = day().on("ask.speech", Unclear()).until("ask.speech", 2).play()
    assert after(table, "ask.speech", 3) == [
        "refused.not_heard",
        "hearing.say.speech",
        "timer.warning",
    ]


# Each question has its words, its keys in the menu of questions, and its answer on the second day.
QUESTIONS = [
    ("who is alive?", ["1#"], "7 are alive: players 1, 3, 4, 5, 6, 7 and 8."),
    ("who's the sheriff?", ["2#"], "Player 4 is the Sheriff."),
    ("whose turn is it?", ["3#"], "Player 1 has the floor."),
    ("how long do I have?", ["4#"], " seconds left."),
    (
        "how did the last vote go?",
        ["5#"],
        "On day 1, we voted on an exile.\nPlayers 1, 2, 3 and 4 voted for player 2.\n"
        "Players 5 and 6 voted for player 7.\nPlayers 7, 8 and 9 abstained.\n"
        "Player 2 had the most votes.",
    ),
    ("what were the votes on day one?", ["6#", "1#"], "On day 1, we voted for a Sheriff."),
    ("what does the seer do?", ["7#", "seer#"], "The Seer checks one other player"),
    ("how do we win?", ["8#"], "The wolves win when they are as many as the rest."),
]


def second_day(deal=DEAL, **settings):
    ballots = [2, 2, 2, 2, 7, 7]
    policy = scripted(
        wolves_kill=[10, 9], sheriff_candidates=["4 5"], sheriff_vote=[4], exile_vote=ballots
    )
    table = day(policy, deal, sheriff=True, voting="roll_call", **settings)
    return table.on("ask.speech", *[None] * 9).until("ask.speech", 11)


@pytest.mark.parametrize("by_voice", [True, False])
@pytest.mark.parametrize(("words", "keys", "answer"), QUESTIONS, ids=lambda value: str(value)[:20])
def test_a_question_about_the_game_is_answered_by_voice_and_by_key(words, keys, answer, by_voice):
    table = second_day()
    if by_voice:
        speaking(table, ask__speech=[f"moderator, {words}"])
    else:
        table.on("ask.speech", "*").on("menu.list", "16#", *keys)
    assert answer in table.play().text.rpartition("We speak ")[2]
    assert "speech.go_on" in table.said


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_answers_do_not_depend_on_who_holds_which_card(language):
    def heard(deal):
        table = second_day(deal, language=language, reveal_roles=False)
        asked = ["who_sheriff", "whose_turn", "last_vote", "how_to_win", "yesterdays_vote"]
        table.on("ask.speech", "c").on("speech.go_on", *types(table, *asked)).play()
        assert {"win.good", "votes.ballots", "whose_turn.speaker"} <= set(table.said)
        return table.heard

    assert heard(DEAL) == heard(DEAL.replace("werewolf,seer", "seer,werewolf"))


def test_ballots_are_not_told_while_their_vote_is_open():
    table = day(scripted(wolves_kill=[10], exile_vote=[2] * 9), voting="roll_call")
    table.on("ask.exile.vote", None, None, *types(table, "who voted for two?"))
    assert "votes.none" in dusk(table).said
    assert "votes.ballots" not in table.said


def test_a_show_of_hands_and_its_runoff_are_remembered_through_a_restart():
    day().on("vote.result", "0207#", "7#").until("ask.speech", 10).play()
    again = Table(scripted()).until("speech.go_on")
    again.on("ask.speech", *types(again, "yesterday's vote"))
    assert again.resume(latest_game()).text.splitlines()[-7:-1] == [
        *("On day 1, we voted on an exile.", "It was a show of hands."),
        *("It was a tie between players 2 and 7.", "Then came a runoff."),
        *("It was a show of hands.", "Player 7 had the most votes."),
    ]


def test_a_menu_item_can_be_named():
    table = speaking(
        day(), ask__speech=["moderator, menu"], menu__list=["sound and speed", "go back"]
    )
    assert "Sound. 1, louder." in dusk(table).text


def test_quit_is_confirmed_and_leaves_the_game_saved():
    table = day().on("ask.speech", "quit#").on("stop.program", "y#").play()
    assert table.stopped
    assert "ask.speech" in Table().until("ask.speech").resume(latest_game()).said
