"""Whole games with the newer roles on each kind of station: every answer and secret gets there."""

import pytest

from narrator.bots.player import Bot
from narrator.game.cues import Answer
from narrator.game.steps import StepName
from narrator.roles import REGISTRY
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.settings.dealer import rules_for
from narrator.table.carriers import Carrier, carrier_for_deck
from tests.support.night import NEWER_DECKS
from tests.support.table import Table, idle
from tests.support.together import TableWithPhones

# These need no words, so that a motor will do. Without the two Hunters' news, so will the coin.
PLAIN_CARDS = "nightmare,masque,eclipse_consort,dancer,demon_hunter,poisoner,masked_man,half_blood"
WITH_MOTOR = f"{PLAIN_CARDS},mason,mason,hunter,hunter"
WITH_COIN = f"{PLAIN_CARDS},mason,mason,seer,villager"

STATIONS = {
    "terminal": {},
    "earpiece": {"outputs": ("speech",), "console": False, "blind": True, "language": "zh"},
    "display and motor": {"outputs": ("screen", "pulses"), "console": False, "pads": 3},
    "round": {"station": "round", "night_turns": "brisk"},
    "phones": {"phones": 40, "night": "called", "night_turns": "brisk"},
    "together": {"phones": 40, "night": "together", "language": "zh"},
    "round and phones": {"phones": 4, "station": "round"},
}


def policy_with(seed):
    """By day nobody does anything but vote, so that the nights are many."""
    bot = Bot(seed)

    def policy(game):
        is_vote = game.ask.id.startswith("exile.")
        return bot.answer(game) if game.ask.secret or is_vote else idle(game)

    return policy


def play(seed, deal, phones=0, pads=0, **settings):
    settings = {"deal": deal, "rules": "club", "sheriff": False, **settings}
    if phones:
        owners = range(1, min(phones, len(deal.split(","))) + 1)
        table = TableWithPhones(policy_with(seed), owners, seed=seed, **settings)
    else:
        table = Table(policy_with(seed), seed=seed, **settings)
    return (table.give_pads(pads) if pads else table).until("setup.after").play()


def check_answers(table):
    """What each player meant is what the rules were given, and no turn had to run out for it."""
    game = peek(latest_game()).game()
    assert game.state.winner
    turns = [finished for finished in game.history if finished.step.name == StepName.NIGHT_TURN]
    given = [answer for finished in turns for answer in finished.answers]
    meant = [(ask, answer) for (night, ask, _), answer in table.decided.items() if night]
    assert sorted(given) == sorted(each for each in meant if not each[0].startswith("death."))
    assert any(answer != Answer("pass") for _, answer in given)
    return game


@pytest.mark.parametrize("station", STATIONS)
@pytest.mark.parametrize("deck", NEWER_DECKS)
def test_a_game_is_played_to_its_end_with_every_secret_told(deck, station):
    table = play(list(STATIONS).index(station), **NEWER_DECKS[deck], **STATIONS[station])
    state = check_answers(table).state
    shown = {line.text for output in table.outputs.values() for line in output.lines}
    shown |= {line.text for _, line in table.shown_to}
    for night, whisper in zip(state.secret_nights, state.secrets, strict=True):
        if night and whisper.id != "half_blood.won":  # The winners are named aloud instead.
            assert table.room.script.secret(whisper).text in shown


@pytest.mark.parametrize(
    ("cards", "settings"),
    [
        (WITH_MOTOR, {"outputs": ("pulses",)}),
        (WITH_COIN, {"outputs": ()}),
    ],
)
def test_roles_that_need_no_words_are_played_with_a_motor_or_a_coin(cards, settings):
    table = play(2, cards, console=False, **settings)
    check_answers(table)
    assert ("coin.ask.masque.check" in table.said) == (not settings["outputs"])


@pytest.mark.parametrize(
    ("card", "settings", "needed"),
    [
        ("thief,villager,villager", {}, Carrier.WORDS),
        ("pied_piper", {}, Carrier.WORDS),
        ("psychic", {}, Carrier.WORDS),
        ("invisible_wolf", {"rules": "club"}, Carrier.WORDS),
        ("invisible_wolf", {}, Carrier.COIN),
        ("hunter,hunter", {"rules": "club"}, Carrier.MOTOR),
        ("hunter,hunter", {}, Carrier.COIN),
        ("dancer,masque,masked_man", {}, Carrier.COIN),
    ],
)
def test_a_deck_needs_an_output_only_for_the_turns_that_its_rules_call(card, settings, needed):
    cards = ("werewolf", *card.split(","), *["villager"] * 5)
    assert carrier_for_deck(REGISTRY, cards, rules_for(Table(**settings).room.config)) is needed
