"""Whatever is pressed, said or unplugged, the game is played to its end."""

import random
from typing import get_args

import pytest

from narrator.bots.player import Bot
from narrator.roles.boards import BOARDS
from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.table.events import Fault, Heard, Mended, Part, Unclear
from tests.support.night import NEWER_DECKS
from tests.support.table import Table

MISCHIEF = 250
MOST_SITTINGS = 10


class Monkeys(Table):
    def __init__(self, seed, **settings):
        super().__init__(Bot(seed).answer, ("screen", "pulses"), seed=seed, **settings)
        self.dice, self.left = random.Random(seed), MISCHIEF
        self.on("stop.program", *["0#"] * MISCHIEF)

    def _react(self):
        line = self._unanswered
        in_game = self.evening.session and line not in (None, "stop.program")
        if in_game and self.left and self.dice.random() < 0.5:
            self.left -= 1
            self._misbehave()
        super()._react()
        if not self.clock.due:  # somebody who has lost track backs out, or says yes, or asks again
            self.press(self.dice.choice(["0#", "#", "1#", "a"]), after=45)

    def _misbehave(self):
        dice, grammar = self.dice, self.ears.grammar
        match dice.randrange(5):
            case 0 if grammar:
                kinds = {}
                for answer in (*grammar.answers.values(), *grammar.addressed.values()):
                    kinds.setdefault(answer.split()[0], []).append(answer)
                self.clock.post(Heard(dice.choice(dice.choice(list(kinds.values())))))
            case 1:
                self.clock.post(dice.choice([Unclear(), Heard("3", "4"), Heard("yes", "no")]))
            case 2:
                part = dice.choice(get_args(Part))
                self.clock.post(Fault(part))
                self.clock.post(Mended(part), dice.uniform(0, 30))
            case 3:
                self.press(f"*{dice.randrange(18)}#{dice.randrange(9)}#")
            case _:
                self.press(dice.choices("0123456789##**abcd", k=dice.randrange(1, 6)))

    def _usual_keys(self, line):
        return (
            super()._usual_keys(line)
            if not line.startswith("ask.") or self.session.game.ask
            else None
        )


@pytest.mark.parametrize("seed", range(12))
def test_a_game_survives_its_players(seed):
    rules = ("classic", "extended", "tournament")[seed % 3]
    voting = ("point", "roll_call")[seed % 2]
    settings = {"board": list(BOARDS)[seed * 5 % 14], "rules": rules, "voting": voting}
    settings["station"] = "round" if seed % 4 == 3 else "centre"
    settings["discussion"] = ("round", "open", "both")[seed // 4 % 3]
    play_to_the_end(seed, settings)


@pytest.mark.parametrize(
    ("deck", "station"), list(zip(NEWER_DECKS, ["centre", "round"] * 2, strict=True))
)
def test_a_game_with_the_newer_roles_survives_its_players(deck, station):
    seed = 2 * list(NEWER_DECKS).index(deck) + (station == "round")
    play_to_the_end(seed, {"rules": "club", "station": station, **NEWER_DECKS[deck]})


def play_to_the_end(seed, settings):
    table = Monkeys(seed, **settings)
    table.until("setup.after").play()
    assert table.left < MISCHIEF
    for sitting in range(1, MOST_SITTINGS):
        if table.stopped:  # Stray keys chose "stop" in the menu and confirmed it.
            assert table.said[-1] == "stop.goodbye"
            table = Monkeys(seed + 100 * sitting).until("setup.after").resume(latest_game())
    assert table.said[-1] == "setup.after"
    assert peek(latest_game()).is_over


class SetupMonkeys(Table):
    """They key and type at random before the game, and then try to get to the deal."""

    TEXTS = ("Anna", "Ben, Cleo", "anna", "Ten=tenn", "{seat}", "names", "no", "menu", "王", "=")

    def __init__(self, seed):
        super().__init__(Bot(seed).answer, seed=seed, language=("en", "zh")[seed % 2])
        self.dice, self.left = random.Random(seed), MISCHIEF

    def _react(self):
        if self.evening.session:  # This is a practice night.
            super()._react()
        elif not self.clock.due:
            self._unanswered, self.left = None, self.left - 1
            self.press(self._keys_for(self.room.screens.hint), "terminal", after=1)

    def _keys_for(self, hint):
        if self.left < 0 or "stop.program" in self.said[-2:]:
            return {"players": "9#", "begin": "#"}.get(hint, "0#")
        if hint == "begin":
            return self.dice.choice(["0#", "0#", "*"])
        return self.dice.choice([*self.TEXTS, *map(str, range(18)), *"000123345", ""]) + "#"


@pytest.mark.parametrize("seed", range(12))
def test_the_set_up_survives_its_host(seed):
    table = SetupMonkeys(seed).until("opening.rules").play()
    saved = peek(latest_game())
    assert len(saved.notes["settings"]["names"]) in (0, len(saved.setup.roles))
    assert table.said.count("menu.list") > 20
