"""Whole stretches of a game, played from phones."""

import re
from functools import partial

import pytest

from tests.devices.phones.phone_table import PhoneTable
from tests.support.table import scripted

DEAL = "werewolf,werewolf,seer,witch,knight,villager,villager,villager"
EVERYONE = range(1, 9)


@pytest.fixture
def seated(bare_box):
    def seated(seats=EVERYONE, policy=None, deal=DEAL, **settings):
        return PhoneTable(bare_box, seats, policy, deal=deal, **settings)

    return seated


def ballots(table):
    vote = table.television.latest("record")["votes"][-1]
    cast = {voter: row["target"] for row in vote["tallies"] for voter in row["voters"]}
    return cast | dict.fromkeys(vote["abstainers"])


def called(table):
    """The seats that were asked for their ballot by name."""
    return [int(seat) for seat in re.findall(r"Player (\d+), whom\?", table.text)]


# Seats


def test_joins_are_announced_and_only_seats_without_a_phone_are_called_to_the_box(seated):
    table = seated([1, 3, 4, 5, 6, 7]).until("night.first").play()
    assert (
        "Player 1 has joined by phone.\nPlayers 3, 4, 5, 6 and 7 have joined by phone."
        in table.text
    )
    assert [table.role(seat) for seat in (1, 3, 6)] == ["Werewolf", "Seer", "Villager"]
    at_the_box = [line.sign.word for line in table.outputs["screen"].lines if line.id == "role"]
    assert at_the_box == ["Werewolf", "Villager"]


@pytest.mark.parametrize(("key", "line"), [("1", "phones.moved"), ("0", "phones.stays")])
@pytest.mark.parametrize("seats", [[3], [4]], ids=["from a phone", "from the keypad"])
def test_a_move_is_announced_and_settled_at_the_box(seated, bare_box, seats, key, line):
    table, new = seated(seats), bare_box.connect()

    def ask_for_the_seers_seat():
        new.enter(bare_box.phones.room_code)
        assert new.claim(3)["type"] == "waiting"
        table.pass_on()

    def see_that_nothing_is_shown():
        assert new.received("secrets") == []

    table.at("ask.speech", ask_for_the_seers_seat)
    table.at("phones.move", see_that_nothing_is_shown, f"{key}#").until(line).play()
    roles = [secrets["role"]["name"] for secrets in new.received("secrets")]
    assert roles == (["Seer"] if key == "1" else [])
    shut_out = [message["reason"] for message in table.phones[seats[0]].received("unseated")]
    assert shut_out == (["moved"] if key == "1" and seats == [3] else [])


# The night


def test_the_wolves_see_each_others_picks_and_may_change_their_own(seated):
    table, seen = seated(), []

    def look():
        seen.append({s: table.phones[s].latest("remarks")["lines"][-1:] for s in (1, 2, 3)})

    table.at("wolves.kill", (1, 6), look, (2, 7), look, (1, 7), look).until("death.role").play()
    tallies = [
        "Player 1 picked player 6.",
        "Player 1 picked player 6. Player 2 picked player 7. By lot: Player 7.",
        "Players 1 and 2 picked player 7.",
    ]
    assert seen == [{1: [f"Picks so far. {t}"], 2: [f"Picks so far. {t}"], 3: []} for t in tallies]
    assert "Player 7 died in the night" in table.text
    assert table.phones[1].latest("remarks")["lines"] == []


def test_a_seer_whose_phone_drops_out_checks_at_the_box_and_finds_the_result_later(seated):
    table = seated()
    table.at("seer.check", partial(table.drop, 3), "02#").until("dawn.peaceful").play()
    table.reconnect(3)
    assert table.secrets(3) == ["Night 1. You checked player 2.", "Night 1. Player 2 is a wolf."]


def test_a_witch_who_reloads_is_shown_the_victim_and_the_question_again(seated):
    table = seated(policy=scripted(wolves_kill=6))

    def see_the_victim():
        assert table.phones[4].latest("remarks")["lines"] == ["Player 6 was attacked."]

    reload = partial(table.drop, 4), partial(table.reconnect, 4)
    table.at("witch.save", *reload, see_the_victim, (4, "yes")).until("election.opens").play()
    assert "dawn.peaceful" in table.said


def test_cupid_and_the_merchant_reach_only_the_phones_that_they_choose(seated):
    table = seated(deal=DEAL.replace("witch,knight", "cupid,merchant"))
    table.at("cupid.lovers", (4, "7 3")).at("merchant.gift", (5, "6 gun"))
    table.until("election.opens").play()
    love = ["Night 1. You are in love. The lovers are players 3 and 7."]
    assert [table.secrets(seat)[:1] for seat in (3, 7, 8)] == [love, love, []]
    assert table.secrets(6) == ["Night 1. You have a gift: a gun, loaded from tomorrow night."]


def test_a_hint_never_takes_the_place_of_the_question(seated):
    table = seated().until("wolves.sleep").play()
    captions = {each["text"]: each["aside"] for each in table.television.received("caption")}
    assert captions["Choose your victim."] is False
    assert captions["Each of you may pick a player. The most picks win."] is True


# Votes


def test_ballots_are_hidden_until_all_are_in(seated):
    table = seated(sheriff=False)

    def see_that_only_the_wait_was_sent():
        for page in (table.television, table.phones[8]):
            sent = page.catch_up()
            assert sent == [sent[0] | {"waiting_for": list(range(s, 9))} for s in range(2, 9)]

    def catch_up():
        for page in (table.television, table.phones[8]):
            page.catch_up()

    early = [(seat, 1) for seat in range(2, 8)]
    steps = catch_up, (1, "pass"), *early, see_that_only_the_wait_was_sent, (8, 2)
    table.at("vote.own_stations", *steps).until("exile.chosen").play()
    assert ballots(table) == {1: None, **dict(early), 8: 2}
    assert called(table) == []


def test_phones_a_number_pad_and_the_box_share_one_vote(seated):
    table = seated(range(1, 7), scripted(exile_vote=[3]), sheriff=False)
    table.on("setup.count_off", lambda: table.room.authority.pad_seats.update({"pad:a": 7}))
    on_the_pad = partial(table.press, "2#", "pad:a")
    table.on("station.call", partial(table.press, "7#", "pad:a", 1))
    table.at("vote.own_stations", on_the_pad, *[(seat, 1) for seat in range(1, 7)])
    table.until("exile.chosen").play()
    assert ballots(table) == {**dict.fromkeys(range(1, 7), 1), 7: 2, 8: 3}
    assert called(table) == [8]


def test_a_phone_that_drops_out_of_a_vote_keeps_its_ballot_or_is_called_by_name(seated):
    table = seated(policy=scripted(exile_vote=[3]), sheriff=False)
    drops = partial(table.drop, 1), partial(table.drop, 8)
    table.at("vote.own_stations", (1, 2), *drops, *[(seat, 1) for seat in range(2, 8)])
    table.at("vote.away", "#").until("exile.chosen").play()
    assert ballots(table) == {1: 2, **dict.fromkeys(range(2, 8), 1), 8: 3}
    assert called(table) == [8]


def test_ballots_outlast_a_restart_however_slowly_the_phones_come_back(seated, bare_box):
    first = seated(sheriff=False)
    pause = partial(first.press, "pause#", "terminal")
    first.at("vote.own_stations", (1, 2), (2, 3), pause).until("command.paused").play()
    bare_box.restart()
    table = seated(sheriff=False)
    table.phones = first.phones
    steps = [step for s in range(3, 9) for step in (partial(table.reconnect, s), (s, 1))]
    table.at("vote.own_stations", *steps).until("exile.chosen")
    table.resume(first.session.journal.path)
    assert table.state.ballots == {1: 2, 2: 3, **dict.fromkeys(range(3, 9), 1)}
    assert called(table) == []


def test_phones_are_not_asked_while_the_game_is_paused(seated):
    table, offered = seated(sheriff=False), []
    pause = partial(table.press, "pause#", "terminal")
    table.at("vote.own_stations", (1, 2), pause)
    table.at("command.paused", lambda: offered.append(table.prompt(2)), "#")
    table.at("vote.own_stations", *[(seat, 1) for seat in range(2, 9)]).until("exile.chosen").play()
    assert offered == [None]
    assert ballots(table) == {1: 2, **dict.fromkeys(range(2, 9), 1)}


def test_no_phone_can_annul_a_count(seated):
    table, offered = seated(range(1, 8), sheriff=False), []
    table.at("vote.own_stations", *[(seat, 1) for seat in range(1, 8)])
    table.at("read_back.vote.tally", lambda: offered.append(table.prompt(1)), "1#")
    table.until("exile.chosen").play()
    assert offered == [None]


# The day


def test_running_for_sheriff_and_withdrawing(seated):
    table = seated()

    def raise_hands():
        for seat in (3, 5, 6):
            table.tap(seat, seat)

    # The first to decline closes the list for nobody else, and the last answer closes it.
    table.at("ask.sheriff.candidates", (1, "pass"), raise_hands, "#")
    table.at("ask.sheriff.withdraw", (5, 5), (3, "pass"), (6, "pass"))
    table.at("vote.own_stations", *[(seat, 6) for seat in EVERYONE])
    table.until("discussion.clockwise").play()
    assert "Players 3, 5 and 6 are running." in table.text
    assert "Player 5 withdraws." in table.text
    assert [s["seat"] for s in table.television.latest("view")["seats"] if s["badge"]] == [6]


def speaker(table):
    return next(s["seat"] for s in table.television.latest("view")["seats"] if s["speaking"])


def test_only_the_speaker_can_end_a_speech(seated):
    table, can_end = seated(sheriff=False, self_destruct=True), []

    def finish():
        can_end.append([s for s in EVERYONE if "Done" in table.buttons(s)] == [speaker(table)])
        table.tap(speaker(table), "done")

    table.at("ask.speech", finish).until("ask.speech", 2).play()
    assert can_end == [True]
    assert "timer.up" not in table.said


def test_a_done_that_comes_with_the_bell_does_not_end_the_next_speech(seated):
    table = seated(sheriff=False, self_destruct=True, speech_seconds=1)

    def tap_during_the_bell():
        late = speaker(table)
        table.clock.post(lambda: table.tap(late, "done"), 1.2)

    table.on("ask.speech", tap_during_the_bell, lambda: None).until("ask.speech", 3).play()
    assert table.said.count("timer.up") == 2


def test_a_duel(seated):
    table = seated(sheriff=False, out_of_turn_abilities=True)
    table.at("ask.speech", (5, "duel 5")).at("ask.duel.target", (5, 2)).until("duel.won").play()
    assert "Player 2 is a wolf, and falls to the Knight." in table.text
    assert not [line for line in table.said if line.startswith(("claim.", "read_back."))]


@pytest.mark.parametrize(("seat", "line"), [(2, "explode.done"), (7, "discipline.false_claim")])
def test_everybody_is_offered_a_self_destruct(seated, seat, line):
    table = seated(sheriff=False, self_destruct=True)
    table.at("ask.speech", (seat, f"explode {seat}")).until("death.role").play()
    assert line in table.said
    assert f"Player {seat} was a" in table.text


def test_an_irreversible_word_is_confirmed_on_the_phone(seated):
    table = seated(policy=scripted(wolves_kill=5), deal=DEAL.replace("knight", "hunter"))
    table.at("ask.death.shoot", (5, "pass")).until("death.no_shot").play()
    *_, prompt = [each["prompt"] for each in table.phones[5].received("prompt") if each["prompt"]]
    assert [(option["answer"], option["grave"]) for option in prompt["options"]] == [("pass", True)]


# The end, and another language


def short_game(seated, **settings):
    policy = scripted(wolves_kill=6, seer_check=1)
    table = seated(range(1, 7), policy, "werewolf,seer" + ",villager" * 4, **settings)
    return table.at("vote.own_stations", *[(seat, 1) for seat in range(1, 6)])


def test_the_story_and_the_roles_reach_the_tables_page_only_at_the_end(seated):
    table = short_game(seated).play()
    *earlier, last = table.television.received("view")
    assert [seat["role"] for seat in last["seats"]] == ["Werewolf", "Seer", *["Villager"] * 4]
    assert {view["seats"][1]["role"] for view in earlier[1:] if view["stage"] != "over"} == {""}
    *records, ending = table.television.received("record")
    assert "The Seer checked player 1." in ending["story"][0]["lines"]
    assert [(part["title"], *part["lines"]) for part in ending["outline"]] == [
        ("Day 1", "Player 6 was killed by the wolves.", "Player 1 was exiled."),
    ]
    assert not any(each["story"] or each["outline"] or each["winner"] for each in records)


def test_a_rematch_keeps_the_phones_and_forgets_the_last_games_secrets(seated):
    table = short_game(seated).on("setup.after", "2#").until("night.first", 2).play()
    assert table.said.count("phones.all_seated") == 1
    dealt = {seat: role.id for seat, role in table.state.roles.items()}
    assert {seat: table.role(seat).lower() for seat in table.phones} == dealt
    told = {seat: table.secrets(seat) for seat in table.phones if table.secrets(seat)}
    [wolf] = table.state.holders("werewolf")
    assert told == {wolf: [f"The deal. You, player {wolf}, are the whole pack."]}
    view = table.television.latest("view")
    record = table.television.latest("record")
    assert record["story"] == record["votes"] == []
    assert {(seat["alive"], seat["role"]) for seat in view["seats"]} == {(True, "")}


def test_a_mandarin_game_shows_no_english(seated):
    table = short_game(seated, language="zh").play()
    seer = table.phones[2]
    labels = seer.latest("labels")
    prompts = [each["prompt"] for each in seer.received("prompt") if each["prompt"]]
    view = table.television.latest("view")
    words = [
        *labels["labels"].values(),
        *[prompt["text"] for prompt in prompts],
        *[option["label"] for prompt in prompts for option in prompt["options"]],
        *[caption["text"] for caption in seer.received("caption")],
        *(table.role(2), *table.secrets(2), view["title"]),
        *[line for part in table.television.latest("record")["story"] for line in part["lines"]],
    ]
    assert (labels["language"], table.role(2)) == ("zh", "预言家")
    assert [text for text in words if re.search("[A-Za-z]{3}", re.sub(r"{\w+}", "", text))] == []
