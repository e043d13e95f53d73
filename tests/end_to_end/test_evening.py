"""Two games on the virtual sound card, with names that are spoken and heard."""

import re

import pytest

from tests.support.command import narrator
from tests.support.console import TerminalSession
from tests.support.lines import terse_pack
from tests.support.models import vosk_model
from tests.support.overhearing import overhear
from tests.support.players import NOT_HEARD, Players

pytestmark = pytest.mark.realtime

NAMES = ["Maria", "David", "Emily", "Oliver"]
NEWCOMER = "Sophie"
SPOKEN_SCORE = r"two games (\w+ )?village (\w+ ){1,2}two (\w+ ){1,2}wolves zero"
SETTINGS = {"voice": "espeak", "rate": 1.3, "verbosity": "brief", "night_turns": "quick"}
SETTINGS |= {"sheriff": "false", "discussion": "open"}
# The other lines are cut to a word.
IN_FULL = (
    *(*NOT_HEARD, "setup.ready", "setup.after", "setup.players", "setup.so_many", "names.ask"),
    *("station.call", "wolves.kill", "seer.check", "dawn.dead", "ask.", "vote.result"),
    *("read_back.", "exile.chosen", "end.winners", "scores.totals", "scores.leaders"),
    *("menu.change", "deck.usual", "deal.box", "stop.goodbye"),
)


def play_a_game(console, players, names, vote):
    """The wolf is found at once. Returns the winners."""
    roles = console.take_roles(names)
    by_role = {role: names[seat - 1] for seat, role in roles.items()}
    wolf, victim = by_role["werewolf"], by_role["villager"]
    console.answer("wolves.kill", f"0{names.index(victim) + 1}")
    console.expect("seer.check")
    console.secret("prompt.seat")
    console.type(f"0{names.index(wolf) + 1}\r")
    assert console.secret("seer.result.wolf").startswith(f"{wolf}, seat")
    assert console.expect("dawn.dead").startswith(victim)
    console.answer("ask.last_words", "done")
    console.answer("ask.discussion", "done")
    console.expect("vote.result")
    assert players.say(vote.format(wolf), "read_back.vote.leader")[1].startswith(wolf)
    assert players.say("yes, that's right", "exile.chosen")[1] == f"{wolf} is exiled."
    winners = set(names) - {wolf}
    assert set(re.findall(r"[A-Z]\w+", console.expect("end.winners"))) - {"The"} == winners
    return winners


def test_an_evening_of_two_games_with_a_newcomer_between_them(card, tmp_path):
    speaker = card.record("speaker")
    settings = SETTINGS | {"vosk_model": vosk_model(), "names": ",".join(NAMES)}
    settings["pack"] = terse_pack(tmp_path / "terse", keep=IN_FULL)
    with TerminalSession("play", "--seed=1", env=card.env, **settings) as console:
        players = Players(console, card)
        console.expect("setup.ready")
        players.say("we are ready", "deal.box")
        first = play_a_game(console, players, NAMES, "{} has the most")

        console.expect("setup.after")
        players.say("play again", "setup.ready")
        players.say("not yet", "menu.change")
        console.type("3\r")
        console.answer("setup.players", "5")
        console.expect("deck.usual")
        console.answer("names.ask", NEWCOMER)
        console.expect("setup.ready")
        players.say("we are ready", "deal.box")
        second = play_a_game(console, players, [*NAMES, NEWCOMER], "I think it's {}")

        assert "After 2 games, the village has won 2" in console.expect("scores.totals")
        leaders = console.expect("scores.leaders")
        assert {name for name in NAMES if name in leaders} == first & second
        console.expect("setup.after")
        players.say("we are done", "stop.goodbye")
        assert console.wait() == 0

    table = narrator("scores").out.split("\n\n")[1]
    assert table in "\n".join(row.strip() for row in console.scrollback.splitlines())
    assert [NEWCOMER, "1", str(int(NEWCOMER in second)), "0"] in map(str.split, table.splitlines())
    captions = [row for row in console.scrollback.splitlines() if row.endswith((".", "?", "!"))]
    words, secrets = overhear(speaker.samples(), captions)
    assert all(name.lower() in words for name in (*NAMES, NEWCOMER)), words
    # Vosk often drops the "has" and hears "won" as "one", so the exact words are read above.
    assert re.search(SPOKEN_SCORE, words), words
    assert not secrets, words
