"""The same choices give the same night in waves as in order, through a resume at any point."""

from dataclasses import replace
from random import Random

import pytest

from narrator.game.cues import Answer
from narrator.game.facts import NightEnded
from narrator.saving.session import Session, peek
from narrator.script.pack import load_script
from narrator.table.night.cards import role_secrets
from tests.support.random_games import random_setup
from tests.support.table import Paused, Table, idle
from tests.support.together import TableWithPhones

NIGHTS, POWER_CUTS = 3, 6
SEEDS = [seed for seed in range(1, 71) if seed % 7]  # The others deal up to forty players.


def choices(game):
    """Each answer follows from its question alone, whenever and however often that is put."""
    ask, state = game.ask, game.state
    if state.night == NIGHTS and not state.dark:
        raise Paused
    random = Random(f"{state.seed} {state.night} {ask.id} {ask.to}")
    if not ask.secret or not state.dark:
        return idle(game)
    if ask.words and (not ask.seats or random.random() < 0.2):
        return Answer(random.choice(ask.words))
    return Answer(random.choice(ask.gifts or ("",)), tuple(random.sample(ask.seats, ask.most)))


def cut_power(table, random):
    """It goes at one of the moderator's waits at night, and any of them may be the one."""
    wait, left = table.clock.next, random.randrange(1, 40 * random.choice((1, 6)))

    def fragile_wait(until):
        nonlocal left
        left -= bool(table.evening.session and table.room.privacy.keys_are_secret)
        if not left:
            raise Paused
        return wait(until)

    table.clock.next = fragile_wait


def play(setup, journal, seat_table, cuts=0):
    """Returns the facts up to the last dawn, and each secret that a seat was shown at night."""
    Session.start(setup, journal, {}).close()
    random, shown = Random(setup.seed), set()
    for sitting in range(cuts + 1):
        table = seat_table().until("setup.after")
        if sitting < cuts:
            cut_power(table, random)
        table.resume(journal)
        lasting = [(seat, line) for seat, line in table.shown_to if not line.passing]
        shown |= {(seat, line.text) for seat, line in lasting if line.id != "nothing"}
    facts = list(peek(journal).game().facts())
    last_dawn = max(place for place, fact in enumerate(facts) if isinstance(fact, NightEnded))
    return facts[: last_dawn + 1], shown


@pytest.mark.parametrize("seed", SEEDS)
def test_a_night_in_waves_is_the_night_in_order(seed, tmp_path):
    setup = replace(random_setup(seed), own_cards=False)
    players = len(setup.roles)
    settings = {"voting": "roll_call", "night_turns": ("brisk", "fixed")[seed % 2]}
    in_waves = (
        lambda: Table(choices, station="round", **settings),
        lambda: TableWithPhones(choices, range(1, players + 1), night="together", **settings),
        lambda: TableWithPhones(choices, range(1, players, 2), station="round", **settings),
    )[seed % 3]
    ordered, _ = play(setup, tmp_path / "called", lambda: Table(choices, **settings))
    facts, shown = play(setup, tmp_path / "waves", in_waves, POWER_CUTS)
    assert facts == ordered

    state, script = peek(tmp_path / "called").game().state, load_script("en")
    told = [told for told, night in zip(state.secrets, state.secret_nights, strict=True) if night]
    told = [each for each in told if each.id != "half_blood.won"]  # It comes after the end.
    told += role_secrets(state.roles, tuple(state.dealt_as))
    assert shown == {(seat, script.secret(whisper).text) for whisper in told for seat in whisper.to}
