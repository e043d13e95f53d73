"""Names at a table: giving them, keeping them, and players who come and go."""

import pytest

from narrator.common import paths
from narrator.saving.folder import latest_game
from narrator.table.events import Named
from tests.support.table import Table, scripted
from tests.support.together import together

NAMES = "Anna,Boris,Cleo,David,Emily,Frank"
SIX = "werewolf,werewolf,seer,villager,villager,villager"


def names_of(table):
    return ",".join(table.room.config.names)


def typing(table, *lines):
    for line in lines:
        table.on("names.ask", lambda line=line: table.type(line))
    return table.on("setup.ready", lambda: table.type("names"))


def test_names_are_typed_one_by_one_or_several_at_once():
    table = typing(Table(players=6), "Anna", "anna", "", "Cleo, Davix*d", "x" * 30, "0")
    table.until("night.first").play()
    assert names_of(table) == "Anna,2,Cleo,David,5,6"
    assert [line for line in table.said if line.startswith("refused.")] == [
        "refused.name_taken",
        "refused.name_long",
    ]
    assert "Anna, seat 1.\nPlayer 2.\nCleo, seat 3." in table.text


def test_typing_a_later_players_name_moves_him_with_his_sound():
    table = Table(names=NAMES.replace("Frank", "Siobhan=shiv on"))
    table.on("setup.ready", lambda: table.type("names"))
    table.on("names.ask_again", lambda: table.type("Siobhan"), "0#").until("deal.box").play()
    assert names_of(table) == "Siobhan=shiv on,Boris,Cleo,David,Emily,Anna"


def test_the_voice_and_the_earpiece_get_the_sound_and_a_screen_the_spelling():
    table = Table(scripted(), ("screen", "speech"), deal=SIX, names="Siobhan=shiv on,2,3,4,5,6")
    table.until("night.first").play()
    assert "shiv on, seat 1." in table.text and "Siobhan" not in table.text
    assert not any("Siobhan" in line.text for line in table.loudspeaker.prepared)
    packs = {m: output.lines[1].text for m, output in table.outputs.items()}
    assert packs == {
        "screen": "The pack is Siobhan, seat 1, and player 2.",
        "speech": "The pack is shiv on, seat 1, and player 2.",
    }
    assert table.console.view.seats[0].name == "Siobhan"


@pytest.mark.parametrize(("keys", "names"), [("#", NAMES), ("1#", NAMES), ("0#", "")])
def test_names_are_offered_on_the_next_evening(keys, names):
    Table(names=NAMES).until("deal.box").play()
    table = Table(players=6).on("names.keep", keys).until("deal.box").play()
    assert names_of(table) == names
    assert (paths.home() / "last-names").exists() == bool(names)


def test_names_are_forgotten_from_the_menu_or_by_giving_none():
    Table(names=NAMES).on("setup.ready", "0#").on("menu.list", "12#").until("deal.box").play()
    assert "names.keep" not in Table(players=6).until("deal.box").play().said
    Table(names=NAMES).until("deal.box").play()
    assert "names.keep" not in Table(players=6, names="").until("deal.box").play().said
    assert not (paths.home() / "last-names").exists()


def test_a_damaged_file_of_names_is_ignored():
    paths.home().mkdir()
    (paths.home() / "last-names").write_bytes(b"Anna\nAnna\n\xff")
    assert "names.keep" not in Table(players=6).until("deal.box").play().said


def rematch_with(players, **settings):
    table = Table(names=NAMES, **settings).on("setup.after", "2#")
    table.on("setup.ready", None, "0#").on("menu.list", "3#").on("setup.players", f"{players}#")
    return table.until("deal.box", 2)


def test_a_newcomer_takes_the_last_seat():
    table = rematch_with(7)
    table.on("names.ask", lambda: table.type("Grace")).play()
    assert names_of(table) == f"{NAMES},Grace"


def test_on_a_box_a_newcomer_goes_by_his_number():
    assert names_of(rematch_with(7, console=False).play()) == f"{NAMES},7"


@pytest.mark.parametrize("way", ["voice", "keys"])
def test_those_after_a_player_who_leaves_move_up(way):
    table = rematch_with(4)
    spoken = lambda: table.speak("boris and david")  # noqa: E731
    table.on("names.who_left", "02#").on("refused.how_many", spoken if way == "voice" else "0204#")
    assert names_of(table.play()) == "Anna,Cleo,Emily,Frank"


def test_phones_pick_their_seats_again_after_the_seats_have_moved():
    table, forgotten = together(scripted(wolves_kill=4, exile_vote=5), SIX, names=NAMES), []
    table.phones.forget_seats = lambda: forgotten.append(table.said[-1])
    table.on("setup.after", "2#").on("setup.ready", None, "0#").on("menu.list", "3#")
    table.on("setup.players", "5#").on("names.who_left", "1#").until("phones.join", 2).play()
    assert forgotten == ["setup.welcome", "names.seating"]


def test_a_phone_gives_a_name_before_the_deal_and_not_after():
    table = together(scripted(), SIX).on("setup.ready", Named(2, "Boris"))
    table.on("phones.named", "#").on("deal.box", Named(3, "Cleo")).until("dawn.wake").play()
    assert "Welcome, Boris, seat 2." in table.text
    assert names_of(table) == "1,Boris,3,4,5,6"


def test_a_name_that_is_a_keyword_is_warned_of_once():
    table = Table(names=NAMES.replace("Cleo", "Pass").replace("Emily", "Ten"))
    table.on("setup.ready", "0#").on("menu.list", "0#").until("deal.box").play()
    assert table.said.count("names.is_a_word") == 2
    assert "The name Ten means something else to me, so say seat 5." in table.text


def test_a_day_is_answered_by_name_and_resumed_with_names():
    table = Table(scripted(wolves_kill=4), deal=SIX, names=NAMES, sheriff=False)
    table.on("vote.result", lambda: table.speak("boris has the most")).until("night.later").play()
    assert "Boris. Is that right?" in table.text and "Player" not in table.text
    resumed = Table(scripted()).until("ask.speech").resume(latest_game())
    assert "4 are alive: Anna, seat 1, Cleo, seat 3," in resumed.text


@pytest.mark.parametrize(("listening", "warnings"), [(True, 2), (False, 1)])
def test_names_that_sound_alike_are_warned_of_even_without_a_microphone(listening, warnings):
    table = Table(names="John,Jon,Cleo,David,小明")
    table.ears.working = listening
    said = table.until("setup.ready").play().said
    assert said[-2 - warnings : -2] == ["names.like_name", "names.unknown"][:warnings]
