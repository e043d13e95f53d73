"""The host's page runs an evening at a box that has no keys."""

import random
from collections import deque

import pytest

from narrator.bots.player import Bot
from narrator.game.cues import AskKind
from narrator.roles.boards import BOARDS
from narrator.saving.folder import saved_games
from narrator.saving.session import peek
from narrator.table.events import (
    DeckSet,
    HostAnswered,
    HostWanted,
    Left,
    MoveWanted,
    Named,
    NameSet,
    PauseWanted,
    PlayersSet,
    RequestDropped,
    SeatFreed,
    SeatMoved,
    SeatRemoved,
    SettingSet,
    VolumeSet,
)
from narrator.table.page_views import OwnSecrets
from tests.support.hosted import HostedTable
from tests.support.table import scripted

SIX = "werewolf,seer,villager,villager,villager,villager"
NAMES = "Anna,Ben,Cleo,Dan,Eve,Finn"


def short_game(**settings):
    """The wolf takes player 6, and is exiled."""
    policy = scripted(wolves_kill=6, exile_vote=1)
    return HostedTable(policy, **{"deal": SIX, "sheriff": False, **settings})


def form_of(table):
    return table.phones.host_view.form


# Claiming the page


def claimed(*steps, can_hear=True):
    table = HostedTable()
    table.ears.working, table.phones.is_hosted = can_hear, False
    table.on("setup.players", HostWanted()).at("phones.host", *steps)
    return table.until("setup.players", 2).play()


@pytest.mark.parametrize(("keys", "allowed"), [("1#", True), ("0#", False)])
def test_the_box_decides_who_is_host(keys, allowed):
    table = claimed(keys)
    assert table.phones.settled == [("host", allowed)]
    assert "choose: I am the host" in table.text


def test_the_host_can_be_confirmed_aloud():
    table = HostedTable()
    table.ears.working, table.phones.is_hosted = True, False
    table.on("setup.players", HostWanted()).on("phones.host", lambda: table.speak("yes"))
    assert table.until("phones.hosted").play().phones.settled == [("host", True)]


def test_a_box_that_nobody_can_answer_takes_silence_for_a_yes():
    table = claimed(can_hear=False)
    assert table.phones.settled == [("host", True)]
    assert table.time_of("phones.hosted") - table.time_of("phones.host_unless") > 8


def test_a_request_that_is_taken_back_is_not_granted_to_the_next_phone():
    table = short_game()
    table.silent = {6}
    swap = RequestDropped(MoveWanted(3)), MoveWanted(3)
    table.at("ask.last_words", MoveWanted(3))
    table.at("phones.move", lambda: [table.clock.post(event) for event in swap])
    table.at("phones.move", "no").until("phones.stays").play()
    assert table.said.count("phones.move") == 2
    assert table.phones.settled == [(3, False)]


# Set-up


def test_the_host_sets_up_a_game_from_nothing():
    table = HostedTable()
    deck = DeckSet(("werewolf", "werewolf", "seer", "knight"))
    edits = NameSet(2, "Bo=bow"), deck, SettingSet("sheriff", "false"), SettingSet("speeches", "45")
    table.at("setup.players", PlayersSet(7)).at("setup.ready", *edits, VolumeSet(0.5))
    table.until("night.first").play()
    assert sorted(table.session.game.setup.roles) == sorted([*deck.cards, *["villager"] * 3])
    assert not table.state.rules.sheriff
    assert (table.room.config.speech_seconds, table.loudspeaker.settings[0]) == (45, 0.5)
    assert table.room.roster.names.entries[1] == "Bo=bow"
    assert table.said.count("setup.plan") == 2, "a run of changes is announced once"
    assert form_of(table) is None
    assert not [line for line in table.said if line.startswith(("tour.", "hint."))]


def test_the_form_shows_the_set_up_as_it_stands():
    table, forms = HostedTable(players=9), []
    look = lambda: forms.append(form_of(table))  # noqa: E731
    table.at("setup.ready", look, SettingSet("board", "seer_witch_hunter"), look)
    table.until("setup.plan", 2).play()
    before, after = forms
    assert [option.answer for option in before.board.options] == [
        *("usual deal", "for beginners", "for regulars", "for club"),
        *("seer_witch_hunter", "seer_witch_idiot", "bear_witch_hunter"),
    ]
    assert (before.board.value, after.board.value) == ("usual deal", "seer_witch_hunter")
    in_deck = {role.id: role.count for role in (*after.roles, after.filler) if role.count}
    assert in_deck == {"werewolf": 3, "seer": 1, "witch": 1, "hunter": 1, "villager": 3}
    assert "witch_self_save" in [rule.key for rule in after.house_rules]
    assert "guard_wakes" not in [rule.key for rule in after.house_rules]


def test_every_option_of_the_form_can_be_picked():
    table = HostedTable(players=12, night_turns="quick", speech_seconds=50)

    def try_all():
        form = form_of(table)
        for setting in (form.board, *form.settings, *form.house_rules):
            for option in setting.options:
                if option.answer != "quick":
                    table.room.host.change(SettingSet(setting.key, option.answer))
                now = form_of(table)
                shown = {
                    each.key: each.value for each in (now.board, *now.settings, *now.house_rules)
                }
                assert option.answer in ("quick", shown.get(setting.key, option.answer))

    table.at("setup.ready", try_all).until("deal.box").play()
    assert table.phones.notices == []


@pytest.mark.parametrize(
    ("edit", "notice"),
    [
        (DeckSet(("seer",)), "at least one wolf"),
        (DeckSet(("werewolf",) * 3), "too many wolves"),
        (DeckSet(("elder_wolf",)), "as a pair"),
        (DeckSet(("werewolf",) * 7), "no Villager left"),
        (NameSet(2, "anna"), "that name already"),
    ],
)
def test_a_change_that_cannot_be_played_is_refused_with_its_reason(edit, notice):
    table = short_game(names=NAMES).at("setup.ready", edit).until("deal.box").play()
    [told] = table.phones.notices
    assert notice in told
    assert table.session.game.setup.roles == tuple(SIX.split(","))


def test_start_just_after_a_change_plays_the_changed_game():
    table = HostedTable(players=6)
    deck = DeckSet(("werewolf", "hunter"))
    table.at("setup.ready", lambda: (table.clock.post(deck), table.host_answers("done")))
    table.until("deal.box").play()
    assert "hunter" in table.session.game.setup.roles
    assert (table.said.count("setup.ready"), table.said.count("setup.plan")) == (1, 2)


def test_names_phones_and_pads_go_with_players_who_are_moved_or_leave():
    table = HostedTable(names=NAMES)
    give_pad = lambda: table.room.authority.pad_seats.update({"pad:a": 3})  # noqa: E731
    table.at("setup.ready", give_pad, SeatMoved(5, 1), SeatRemoved(3)).until("deal.box").play()
    assert table.room.roster.names.entries == ("Eve", "Anna", "Cleo", "Dan", "Finn")
    assert table.phones.players == {1: 5, 2: 1, 3: 3, 4: 4, 5: 6}
    assert table.room.authority.pad_seats == {"pad:a": 3}
    assert (table.said.count("phones.new_order"), table.said.count("phones.join")) == (1, 1)


def test_a_game_does_not_start_while_a_seat_has_no_way_to_learn_its_role():
    table = short_game().at("setup.ready", SeatFreed(4), "done")
    table.on("phones.not_all", table.sit_down).until("deal.box").play()
    assert "Player 4 has no phone yet" in table.text
    assert not table.session.notes["coin"]


def test_a_phone_that_is_asleep_at_the_start_does_not_make_it_a_game_with_cards():
    table = short_game().at("setup.ready", lambda: table.phones.asleep.add(4))
    assert not table.until("deal.box").play().session.view.own_cards


def test_a_player_who_leaves_a_wrong_seat_takes_his_name_along():
    table = short_game().at("setup.ready", NameSet(1, "Anna"), Named(2, "Ben"), Left(1), Left(2))
    table.until("deal.box").play()
    assert table.room.roster.names.entries[:2] == ("Anna", "2")


# A rematch


def rematch(*edits, **settings):
    table = short_game(**settings)
    table.evening_ends = deque(["rematch"])
    return table.at("setup.ready").at("setup.ready", *edits)


def test_the_set_up_of_a_rematch_shows_nothing_of_the_last_game_but_its_winner():
    table = rematch().until("setup.ready", 2).play()
    phones = table.phones
    assert set(phones.secrets.values()) == {OwnSecrets()}
    assert {(seat.alive, seat.role) for seat in phones.views[-1].seats} == {(True, "")}
    assert (phones.record.votes, phones.record.story, phones.is_locked) == ((), (), False)
    assert phones.record.winner == "The good side wins"
    assert rematch().until("deal.box", 2).play().phones.record.winner == ""


@pytest.mark.parametrize("names", [{}, {"names": NAMES}])
def test_with_fewer_players_every_phone_picks_its_seat_again(names):
    table = rematch(PlayersSet(5), **names).at("names.who_left", "6")
    assert table.until("phones.join", 2).play().phones.players == {}


def test_with_more_players_the_others_keep_their_seats():
    table = rematch(PlayersSet(7)).until("phones.join", 2).play()
    assert (len(table.phones.players), table.phones.is_locked) == (6, False)
    assert "The new player sits after seat 6." in table.text


# In play


def test_more_time_a_pause_and_a_skip_in_one_speech():
    table = short_game()
    table.silent = {6}
    table.at("ask.last_words", "more_time", lambda: None, lambda: None, lambda: None, PauseWanted())
    table.until("ask.speech").play()
    said = table.said[table.said.index("ask.last_words") :]
    assert said[:5] == [
        "ask.last_words",
        "timer.more",
        "speech.go_on",
        "command.paused",
        "speech.go_on",
    ]
    assert "timer.up" not in said


def test_a_pause_at_night_is_ended_on_the_hosts_page():
    table = short_game().on("seer.wake", PauseWanted()).play()
    assert table.said.count("command.paused") == 1
    assert table.state.winner == "good"


def test_undo_and_removing_a_player():
    table = short_game()
    table.silent = {1, 2, 3, 4, 5}
    table.at("ask.speech", "done").at("ask.speech", "undo").at("ask.speech", "remove 4")
    table.until("discipline.left").play()
    assert "command.undone" in table.said
    assert "Player 4 has left the game." in table.text


def test_the_host_stops_the_evening():
    table = short_game(box=True)
    table.silent = {6}
    assert table.at("ask.last_words", "quit").play().stopped.power_off


def test_a_late_tap_of_the_host_does_not_end_the_next_speech():
    table, late = short_game(), []
    table.silent = {1, 2, 3, 4, 5}
    table.at("ask.speech", lambda: late.append(table.phones.host_prompt.prompt.id), "done")
    table.at("ask.speech", lambda: table.clock.post(HostAnswered(late[0], "done")))
    table.until("ask.speech", 3).play()
    assert table.time_of("ask.speech", 3) - table.time_of("ask.speech", 2) > 30


@pytest.mark.parametrize(("asleep", "seats"), [(set(), ()), ({6}, (1, 2, 3, 4, 5))])
def test_the_host_chooses_for_a_player_only_if_his_phone_is_away(asleep, seats):
    table, asked = short_game(deal=SIX.removesuffix("villager") + "hunter"), []
    table.silent = {6}
    table.on("dawn.wake", lambda: table.phones.asleep.update(asleep))
    table.at("ask.death.shoot", lambda: asked.append(table.phones.host_prompt.prompt))
    table.until("death.no_shot").play()
    assert asked[0].seats == seats
    assert "The host answers for player 6." in table.text


class RestlessTable(HostedTable):
    """Phones drop out, players wander off, and the host presses whatever he is offered."""

    def __init__(self, seed, **settings):
        super().__init__(Bot(seed).answer, seed=seed, **settings)
        self.random = random.Random(seed)
        self.evening_ends = deque(["story", "rematch", "done"])
        self.press = None  # There are no keys.

    def by_day(self, seat, prompt, game):
        if self.random.random() < 0.02:
            self.phones.asleep.add(seat)
            self.clock.post(lambda: self.phones.asleep.discard(seat), self.random.uniform(0, 900))
            return None
        if game.ask.kind is AskKind.BALLOT:
            return str(self.random.choice(prompt.seats))
        return super().by_day(seat, prompt, game)

    def hear(self, kind, *what):
        if kind == "say" and self.phones.host_view.can_pause and self.random.random() < 0.01:
            self.clock.post(PauseWanted(), self.random.uniform(0, 9))
        super().hear(kind, *what)

    def _hosts_answer(self, asked):
        commands = [command for command in asked.commands if command not in ("quit", "remove")]
        if commands and self.random.random() < 0.2:
            return self.random.choice(commands)
        return super()._hosts_answer(asked)


def restless_evening(seed):
    chance = random.Random(seed)
    settings = {
        "board": chance.choice(list(BOARDS)),
        "rules": chance.choice(["classic", "extended", "tournament"]),
        "night": chance.choice(["called", "together"]),
        "discussion": chance.choice(["round", "open"]),
        "language": chance.choice(["en", "zh"]),
        "dead_follow": chance.choice([True, False]),
    }
    return RestlessTable(seed, **settings).play()


@pytest.mark.parametrize("seed", range(4))
def test_no_evening_needs_a_key(seed):
    table = restless_evening(seed)
    assert [bool(peek(game).game().state.winner) for game in saved_games()] == [True, True]
    assert table.said[-1] == "stop.goodbye"
