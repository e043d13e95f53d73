import os
import sys
import threading
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from importlib import util
from pathlib import Path
from types import SimpleNamespace

import pytest

from narrator.game.engine import Game, Setup
from narrator.game.rules import RULE_SETS, SETTINGS, spelt
from narrator.protocol import JsonModerator
from narrator.roles import REGISTRY, ROLES
from narrator.script.pack import languages
from tests.support.random_games import to_next_ask
from tests.support.scenarios import Wrong, open_session, play, read_scenarios, script_in
from tests.support.shared_scenarios import SHARED_SCENARIOS, shared_scenarios
from tests.support.table import scripted

FILES = {
    path.stem: list(read_scenarios(path))
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.txt"))
}
SCENARIOS = [scenario for scenarios in FILES.values() for scenario in scenarios]


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def unworded(lines):
    return [{key: value for key, value in line.items() if key != "text"} for line in lines]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.title)
def test_scenario_plays_alike_in_every_language(scenario):
    first, *others = (unworded(play(scenario, language)) for language in languages())
    assert all(other == first for other in others)


def test_every_role_has_scenarios():
    files = [FILES[name] for name in FILES if name.startswith(("village", "wolves", "third"))]
    assert {scenario.title.partition(":")[0] for file in files for scenario in file} == set(ROLES)


VALUES = [(key, spelt(value)) for key in SETTINGS for value in SETTINGS[key]]
BY_LOT = ("campaign_order", "random")  # In one game, it is bound to pass as another value.


def test_the_lot_has_candidates_speak_in_either_direction():
    def speakers(seed):
        rules = RULE_SETS["classic"].changed({"campaign_order": "random"})
        game, order = Game(REGISTRY, Setup(("werewolf", *["villager"] * 7), rules, seed)), []
        policy = scripted(sheriff_candidates="2 4 6")
        while to_next_ask(game).ask.id != "sheriff.withdraw":
            order += game.ask.to if game.ask.id == "sheriff.speech" else ()
            game.answer(policy(game))
        return tuple(order)

    assert set(map(speakers, range(12))) == {(2, 4, 6), (6, 4, 2)}


@pytest.mark.parametrize(("key", "value"), [value for value in VALUES if value != BY_LOT])
def test_each_value_of_each_setting_has_a_scenario_that_no_other_value_passes(key, value):
    own = [s for s in SCENARIOS if s.title.partition(":")[0] == f"{key}={value}"]
    assert own
    for scenario in own:
        for other in {other for name, other in {*VALUES} - {BY_LOT} if name == key} - {value}:
            with pytest.raises(Wrong):
                play(replace(scenario, house=scenario.house | {key: other}))


@pytest.mark.parametrize(
    "steps",
    [
        ("wolves.kill > 9",),
        ("wolves.kill ! 2",),
        ("wolves.kill > 2", "dawn = 3"),
        ("seer.check > 1",),
        ("no speech", "night"),
        ("unsaid dawn.wake", "night"),
        ("night", "dead 2"),
        ("exile.vote order 1 2",),
        ("wolves.kill offers 2 pass",),
        ("wakes wolves seer",),
        ("exile.vote >> 1", "night"),
    ],
)
def test_a_wrong_scenario_fails(steps):
    with pytest.raises(Wrong):
        play(replace(SCENARIOS[0], deal=("werewolf", *["villager"] * 5), house={}, steps=steps))


@pytest.fixture(scope="module")
def shared_player():
    """The shared scenarios' own player, talking to a thread instead of a process."""
    spec = util.spec_from_file_location("shared_play", SHARED_SCENARIOS / "play.py")
    player = sys.modules["shared_play"] = util.module_from_spec(spec)
    spec.loader.exec_module(player)

    def moderate(scenario, into, out):
        rules, house = scenario.get("rules", "classic"), scenario.get("set", {})
        with (
            suppress(BrokenPipeError),
            closing(open_session(scenario["deal"], rules, house)) as session,
            os.fdopen(into, "rb") as reader,
            os.fdopen(out, "wb") as writer,
        ):
            JsonModerator(session, script_in("en"), reader, writer).run()

    @contextmanager
    def running(scenario):
        (into, answers), (lines, out) = os.pipe(), os.pipe()
        thread = threading.Thread(target=moderate, args=(scenario, into, out))
        thread.start()
        with os.fdopen(answers, "w") as stdin, os.fdopen(lines, encoding="utf-8") as stdout:
            yield player.Moderator(SimpleNamespace(stdin=stdin, stdout=stdout))
        thread.join()

    player.command_for, player.running = lambda _, scenario, __: scenario, running
    return player


@pytest.mark.parametrize("scenario", shared_scenarios())
def test_shared_scenario(shared_player, scenario):
    assert shared_player.play("", scenario)[-1]["id"] in ("night", "end")
