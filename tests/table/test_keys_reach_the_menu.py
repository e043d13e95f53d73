"""Wherever the moderator waits, the same few keys lead to a menu, from which a table can stop."""

from itertools import cycle
from random import Random

import pytest

from narrator.bots.player import Bot
from narrator.roles.boards import BOARDS
from narrator.table.events import Fault, Key, Mended, MoveWanted, Tapped
from narrator.table.night.pause import NightPause
from tests.support.together import TableWithPhones

# These are keyed in turn without listening: pause, menu, and no.
KEYS, SECONDS_APART, MOST_TRIES = ("99#", "*", "0#"), 12, 9
TABLES = [
    {},
    {"rules": "tournament", "voting": "roll_call", "discussion": "both"},
    {"deal": "cards", "rules": "extended"},
    {"outputs": (), "board": "wolf_king_guard"},
    {"outputs": ("pulses",), "console": False, "station": "round", "board": "feral_child"},
    {"outputs": ("speech",), "console": False, "blind": True, "night_turns": "quick"},
    {"seats": range(1, 13), "night": "together", "board": "seer_witch_hunter_cupid"},
    {"seats": (1, 2), "station": "round", "board": "wolf_brothers"},
    {"seats": (3,), "board": "seer_witch_hunter_cupid"},
]
# A speaker or keys that are broken leave nothing to test.
PARTS = ("microphone", "earpiece", "display", "motor", "number_pad", "stuck_key")


class LostTable(TableWithPhones):
    """At each kind of wait that is new to them, the players forget the game and try the keys."""

    def __init__(self, seed, seats=(), **settings):
        settings = {"board": list(BOARDS)[seed % len(BOARDS)], **settings}
        super().__init__(Bot(seed).answer, seats, seed=seed, **settings)
        self.devices.phones = self.phones if seats else None
        self.dice, self.tried = Random(seed), set()
        self._lost_at = None

    def _react(self):
        line, said = self._unanswered, self.said
        if self._lost_at is not None:
            if "menu.list" not in said[self._lost_at :]:
                return
            self._lost_at, self._unanswered = None, None
            self.clock.withdraw(type(self._try_keys))
            self.press("0#")
        elif line and line not in self.tried and line not in ("menu.list", "setup.after"):
            self.tried.add(line)
            self._lost_at, self._tries, self._keys = len(said), 0, cycle(KEYS)
            for kind in (Key, Tapped):
                self.clock.withdraw(kind)
            self._try_keys()
        else:
            self._meet_trouble()
            super()._react()
            if not self.clock.due and self.room.screens.hint:
                self.press(self.dice.choice(["0#", "#", "a"]), after=45)

    def _try_keys(self):
        assert self._tries < MOST_TRIES, f"no menu after {self.said[self._lost_at - 1]}"
        self._tries += 1
        self.press(next(self._keys))
        self.clock.post(self._try_keys, SECONDS_APART)

    def _meet_trouble(self):
        if not (self._unanswered and self.evening.session and self.dice.random() < 0.06):
            return
        if self.devices.phones and self.dice.random() < 0.5:
            self.clock.post(MoveWanted(self.dice.choice(sorted(self.phones.seats))))
        elif "speech" in self.outputs:
            self.pull("speech", "earpiece", 200)
        else:
            self.clock.post(Fault(part := self.dice.choice(PARTS)))
            self.clock.post(Mended(part), 60)

    def _usual_keys(self, line):
        ask = self.session and self.session.game.ask
        if line.startswith("ask.") and not (ask and not ask.secret):
            return None
        return "0" if line == "phones.move" else super()._usual_keys(line)


@pytest.mark.parametrize("seed", range(2 * len(TABLES)))
def test_keys_alone_reach_a_menu_from_every_wait(seed):
    table = LostTable(seed, **TABLES[seed % len(TABLES)]).until("setup.after").play()
    assert table.said[-1] == "setup.after"
    assert table.said.count("menu.list") >= len(table.tried) > 10


def test_a_night_with_no_way_out_is_noticed(monkeypatch):
    def no_pause(pause, _eyes_closed):
        pause._room.say("pause.asked")

    monkeypatch.setattr(NightPause, "_pause", no_pause)
    with pytest.raises(AssertionError, match="no menu after"):
        LostTable(0).until("setup.after").play()
