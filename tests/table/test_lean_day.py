"""Each thing is said once, and only what cannot be undone is confirmed."""

import pytest

from tests.support.day import DEAL, after, day, dusk, says
from tests.support.table import scripted
from tests.support.together import TableWithPhones


def election(deal=DEAL, answers=None, **settings):
    answers = {"wolves_kill": [10], "sheriff_candidates": ["3 5 8"], **(answers or {})}
    return day(
        scripted(**{"sheriff_vote": 5, "exile_vote": [7], **answers}),
        deal,
        sheriff=True,
        **settings,
    )


def read_backs(table):
    return [line for line in table.said if line.startswith("read_back.")]


def test_candidates_and_the_sheriff_are_echoed_and_only_the_exile_is_confirmed():
    table = dusk(election())
    assert table.text.count("3, 5 and 8") == 1
    assert read_backs(table) == ["read_back.vote.leader"]
    assert after(table, "read_back.vote.leader", 1) == ["exile.chosen"]
    assert "Player 5 is Sheriff. Please take the badge." in table.text
    assert "Everyone may vote for Sheriff." in table.text


def test_a_shot_and_the_badge_are_confirmed_and_silence_comes_after_them():
    answers = {"exile_vote": 5, "death_shoot": 7, "sheriff_badge": 4}
    table = dusk(election(answers=answers))
    in_order = ("You take player 7 with you. Is", "goes to player 4. Is", "in silence, player 5.")
    places = [table.text.index(words) for words in in_order]
    assert places == sorted(places)
    assert table.said.count("death.no_last_words") == 1


def test_a_misheard_sheriff_is_undone_and_nobody_points_again():
    table = election(answers={"sheriff_vote": [3, 5]}).on("ask.sheriff.direction", "d")
    assert dusk(table).state.sheriff == 5
    assert after(table, "command.undone", 2) == ["vote.result", "election.won"]


@pytest.mark.parametrize(("hears", "way"), [(True, ".voice"), (False, ".keys")])
def test_one_way_of_answering_is_taught_once(hears, way):
    table = election()
    table.ears.working = hears
    if hears:  # This table says everything that the others key.
        table.room.preferences.note_answer = lambda spoken: None
    said = table.until("night.later", 2).play().said
    hints = [line for line in said[said.index("dawn.wake") :] if line.startswith("hint.")]
    by_day = [hint for hint in hints if not hint.startswith("hint.night.")]
    assert by_day and all(hint.endswith(way) for hint in by_day)
    assert len(set(by_day)) == len(by_day)


def test_a_table_that_keys_its_answers_is_taught_keys_though_there_is_a_microphone():
    hints = {line for line in dusk(election()).said if line.startswith("hint.result.")}
    assert hints == {"hint.result.keys"}


def test_silence_means_that_nobody_withdraws():
    table = dusk(election().on("ask.sheriff.withdraw", ""))
    assert after(table, "ask.sheriff.withdraw", 1) == ["sheriff.vote.opens"]


@pytest.mark.parametrize("by_voice", [True, False])
def test_a_candidate_withdraws_during_the_campaign(by_voice):
    table = election()
    if by_voice:
        table.on("ask.sheriff.speech", *says(table, "moderator, player eight withdraws"))
    else:
        table.on("ask.sheriff.speech", "*").on("menu.list", "17#").on("menu.which_seat", "8#")
    assert "Player 8 withdraws." in dusk(table).text
    assert "Player 8, your case." not in table.text


def test_only_a_candidates_phone_offers_to_withdraw():
    table, offered = TableWithPhones(election().policy, range(1, 11), deal=DEAL), {}
    table.phones.ask = lambda seat, prompt: prompt and offered.setdefault((prompt.id, seat), prompt)
    table.until("ask.sheriff.withdraw").play()
    campaign = {seat: p for (ask, seat), p in offered.items() if ask == "sheriff.speech"}
    labels = {seat: [option.label for option in p.options] for seat, p in campaign.items()}
    assert sorted(seat for seat in labels if "I withdraw" in labels[seat]) == [3, 5, 8]


def test_a_muted_candidate_is_told_what_he_may_not_speak_in():
    table = election(DEAL.replace("knight", "mute_elder"), {"mute_elder_mute": 3})
    muted = next(text for text in dusk(table).text.splitlines() if "muted" in text)
    assert "discussion" in muted
    assert "Player 3, your case." in table.text
    assert "Player 3, please." not in table.text
